/* The largest outcome and the most bits are longest paths. They are found for each component from
 * those of the components after it. */
#include "engine/chain/survey.h"

#include "base/alloc.h"
#include "number/big.h"

#include <stdlib.h>

static const double EDGE_SECONDS = 10e-9;

/* What lies ahead of a state, as in struct survey. */
struct ahead {
    int64_t most;
    double path_bits;
};

static int64_t after_gain(int64_t most, int64_t gain)
{
    return most == NO_LEAST || most == NO_MOST ? most : bounded_sum(most, gain);
}

/* All states of a block have the same outcomes ahead of them, unless an edge within it gains. Play
 * can take such an edge any number of times. */
static struct ahead ahead_of(struct survey *survey, const struct order *order, struct block block,
                             const struct ahead *states)
{
    struct ahead ahead = {NO_LEAST, 0};
    double own_bits = 0;
    bool gains_within = false;
    for (uint32_t i = 0; i < block.size; i++) {
        struct edges edges = edges_at(order, block.first + i);
        double bits = (double)mpz_sizeinbase(edges.total, 2) - 1;
        own_bits += bits;
        survey->step_bits = fmax(survey->step_bits, bits);
        for (uint32_t edge = 0; edge < edges.count; edge++) {
            uint32_t target = edges.to[edge];
            int64_t gain = edges.terms[edge].gain;
            if (!is_state(target)) {
                ahead.most = higher(ahead.most, after_gain(target == TO_END ? 0 : NO_LEAST, gain));
                continue;
            }
            survey->largest_gain = higher(survey->largest_gain, gain);
            if (stays_in(order, block, edges, edge)) {
                gains_within |= gain > 0;
            } else {
                ahead.most = higher(ahead.most, after_gain(states[target].most, gain));
                if (states[target].path_bits > ahead.path_bits)
                    ahead.path_bits = states[target].path_bits;
            }
        }
    }
    return (struct ahead){gains_within && ahead.most != NO_LEAST ? NO_MOST : ahead.most,
                          ahead.path_bits + own_bits};
}

bool survey_graph(struct survey *survey, const struct order *order, struct meter *meter)
{
    uint32_t count = order->graph->count;
    double scratch_bytes = (double)count * sizeof(struct ahead);
    *survey = (struct survey){0};
    if (!meter_spend(meter, edge_count_of(order->graph) * EDGE_SECONDS, scratch_bytes + count))
        return false;
    survey->can_end = allocate(count, sizeof *survey->can_end);
    struct ahead *states = allocate(count, sizeof *states);
    for (uint32_t end = count; end > 0 && !work_stopped(meter->work);) {
        struct block block = block_at(order, end - 1);
        struct ahead ahead = ahead_of(survey, order, block, states);
        for (; end > block.first; end--) {
            states[order->states[end - 1]] = ahead;
            survey->can_end[order->states[end - 1]] = ahead.most != NO_LEAST;
        }
    }
    survey->most = states[0].most;
    survey->path_bits = states[0].path_bits;
    free(states);
    return meter_spend(meter, 0, -scratch_bytes);
}
