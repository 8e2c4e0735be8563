/* EXACT, solved and printed, against the time to print its answer, and against method=window. */
#include "bench.h"

#include <inttypes.h>
#include <stdio.h>

#define GAME "EXACT %" PRIu64 " %" PRIu64 " %" PRIu64

static double over_the_reference(const struct asking *answered, double seconds)
{
    struct asking reference = asking_for(0, "%s method=window", answered->line);
    double ratio = best_seconds(ask, &reference) / seconds;
    require(strcmp(reference.reply.bytes, answered->reply.bytes) == 0, reference.line);
    text_clear(&reference.reply);
    return ratio;
}

void bench_floor(void)
{
    double logs[2] = {0, 0};
    double worst[2] = {0, 0};
    double least_gain = INFINITY;
    puts("      k      w   floor ms  over the floor  on one thread  window over ours");
    for (size_t i = 0; i < GRID_KS; i++) {
        for (size_t j = 0; j < GRID_WS; j++) {
            uint64_t k = grid_k[i];
            uint64_t w = grid_w[j];
            struct asking asking = asking_for(spare_threads(), GAME, k + (w - 1) / 2, k, w);
            double seconds[2] = {best_seconds(ask, &asking)};
            double floor = floor_of(&asking);
            asking.spare = 0;
            seconds[1] = best_seconds(ask, &asking);
            for (size_t alone = 0; alone < 2; alone++) {
                logs[alone] += log(seconds[alone] / floor) / (GRID_KS * GRID_WS);
                worst[alone] = fmax(worst[alone], seconds[alone] / floor);
            }
            printf("%7" PRIu64 " %6" PRIu64 " %10.3g %15.2f %14.2f", k, w, 1e3 * floor,
                   seconds[0] / floor, seconds[1] / floor);
            if (i == 0) {
                double gain = over_the_reference(&asking, seconds[0]);
                least_gain = fmin(least_gain, gain);
                printf(" %17.0f", gain);
            }
            putchar('\n');
            text_clear(&asking.reply);
        }
    }
    printf("on one thread: geometric mean %.2f, at worst %.2f\n", exp(logs[1]), worst[1]);
    at_most("EXACT over the floor, geometric mean", exp(logs[0]), 2.5);
    at_most("EXACT over the floor, at worst", worst[0], 5);
    at_least("method=window over EXACT, at least", least_gain, 100);
}
