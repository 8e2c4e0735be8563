/* Boards: beside matrix solvers, at ten times the size, and beside the plain game. */
#include "base/alloc.h"
#include "bench.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Milton Bradley's Chutes and Ladders. */
static const uint64_t CLASSIC[][2] = {{1, 38},  {4, 14},  {9, 31},  {21, 42},  {28, 84},
                                      {36, 44}, {51, 67}, {71, 91}, {80, 100}, {16, 6},
                                      {47, 26}, {49, 11}, {56, 53}, {62, 19},  {64, 60},
                                      {87, 24}, {93, 73}, {95, 75}, {98, 78}};

enum { MOST_JUMPS = 300 };

struct jumps {
    uint64_t k;
    uint64_t at[MOST_JUMPS][2];
    size_t count;
};

/* One foot in each equal part of the board, on an even square, and an odd head within `reach` of
 * it: below it, or with `ladders` on either side. */
static struct jumps scattered(uint64_t k, size_t count, uint64_t reach, bool ladders)
{
    struct jumps jumps = {k, .count = count};
    gmp_randstate_t random;
    gmp_randinit_default(random);
    for (size_t i = 0; i < count; i++) {
        uint64_t foot = (i * (k / count) + 3 + gmp_urandomm_ui(random, k / count - 3)) / 2 * 2;
        uint64_t low = excess(foot, reach), high = ladders ? lesser(foot + reach, k) : foot;
        jumps.at[i][0] = foot;
        jumps.at[i][1] = (low + gmp_urandomm_ui(random, high - low)) | 1;
    }
    gmp_randclear(random);
    return jumps;
}

static struct asking asking_on(const struct jumps *jumps, const char *verb, const char *rest)
{
    struct text list = {0};
    for (size_t i = 0; i < jumps->count; i++)
        text_printf(&list, "%" PRIu64 ":%" PRIu64 ",", jumps->at[i][0], jumps->at[i][1]);
    struct asking asking = asking_for(0, "%s %" PRIu64 " %s jump={%.*s}", verb, jumps->k, rest,
                                      (int)list.length, list.bytes);
    text_clear(&list);
    return asking;
}

static void beside_matrix_solvers(const struct jumps *jumps, double target)
{
    uint64_t *leads_to = allocate(jumps->k + 1, sizeof *leads_to);
    for (uint64_t square = 0; square <= jumps->k; square++)
        leads_to[square] = square;
    for (size_t i = 0; i < jumps->count; i++)
        leads_to[jumps->at[i][0]] = jumps->at[i][1];
    struct asking asking = asking_on(jumps, "EXACT MEAN", "6 finish=exact of=draws");
    at_least("the better matrix solver over ours", over_matrix_solvers(&asking, jumps->k, leads_to),
             target);
    free(leads_to);
}

static void ten_times_the_squares(const char *what, size_t chutes, const char *rest)
{
    enum { SHORT_CHUTE = 30, TURNS = 3 };
    struct price prices[2] = {PRICE_UNLIMITED, PRICE_UNLIMITED};
    for (size_t i = 0; i < 2 * TURNS; i++) {
        struct jumps jumps = scattered(i % 2 ? 1000000 : 100000, chutes, SHORT_CHUTE, false);
        struct asking asking = asking_on(&jumps, "MEAN", rest);
        prices[i % 2] = (struct price){fmin(prices[i % 2].seconds, seconds_of(asking)),
                                       cost_of(asking.line).bytes};
    }
    printf("%s: %.3g ms on 10^5 squares, %.3g ms on 10^6\n", what, 1e3 * prices[0].seconds,
           1e3 * prices[1].seconds);
    at_most("times the time", prices[1].seconds / prices[0].seconds, 13);
    at_most("times the memory", prices[1].bytes / prices[0].bytes, 13);
}

static void beside_the_plain_game(const char *form)
{
    double unit = seconds_of(asking_for(0, "HIT 1e18 2d6 %s", form));
    printf("HIT 1e18 2d6 %s: %.3g ms\n", form, 1e3 * unit);
    for (size_t count = 0; count <= 10; count += 10) {
        struct jumps jumps = scattered(MAX_TOTAL, count, MAX_TOTAL / 10, true);
        struct asking rest = asking_for(0, "6 finish=restart of=draws %s", form);
        at_most(count ? "with 10 jumps too" : "MEAN 1e18 6 finish=restart of=draws over that",
                seconds_of(asking_on(&jumps, "MEAN", rest.line)) / unit, 100);
    }
}

void bench_boards(void)
{
    struct jumps classic = {100, .count = COUNT_OF(CLASSIC)},
                 large = scattered(1000, 100, 1000, true);
    memcpy(classic.at, CLASSIC, sizeof CLASSIC);
    beside_matrix_solvers(&classic, 5);
    beside_matrix_solvers(&large, 10);
    ten_times_the_squares("300 short chutes", MOST_JUMPS, "6 of=draws");
    ten_times_the_squares("d{-2,-1,1,3} floor=0", 0, "d{-2,-1,1,3} floor=0 of=draws");
    beside_the_plain_game("");
    beside_the_plain_game("mod=998244353");
    at_most("RACE on the classic board over WITHIN 1..1000",
            seconds_of(asking_on(&classic, "RACE", "6 finish=exact")) /
                seconds_of(asking_on(&classic, "WITHIN 1..1000", "6 finish=exact")),
            3);
}
