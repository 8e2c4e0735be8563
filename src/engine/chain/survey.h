/* What a graph shows without any arithmetic. */
#ifndef NEW21_ENGINE_CHAIN_SURVEY_H
#define NEW21_ENGINE_CHAIN_SURVEY_H

#include "engine/chain/order.h"
#include "engine/engine.h"

struct survey {
    bool *can_end; /* For each state, whether some play from it ends. The owner frees this. */
    /* The largest outcome, if no gain on the way is negative. It is NO_MOST if there is no largest,
     * and NO_LEAST if no play ends. An outcome too large for the type counts as NO_MOST - 1. */
    int64_t most;
    /* The most bits that the totals have together along any one play. All the states of each
     * component on its way count once. This is a guess at the length of an exact answer. */
    double path_bits;
    double step_bits;     /* The most bits of one total. */
    int64_t largest_gain; /* That of any edge to a state. */
};

/* The order must follow all edges. Returns false after an error. */
bool survey_graph(struct survey *survey, const struct order *order, struct meter *meter);

/* a + b, or the nearest number to that between NO_LEAST and NO_MOST. */
static inline int64_t bounded_sum(int64_t a, int64_t b)
{
    int128 sum = (int128)a + b;
    return sum >= NO_MOST ? NO_MOST - 1 : sum <= NO_LEAST ? NO_LEAST + 1 : (int64_t)sum;
}

#endif
