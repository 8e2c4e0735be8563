/* The shortfall: the chance that a given number of draws add up to less than a threshold. A face 0
 * counts as a draw here. Questions about the number of draws are answered from these chances. */
#ifndef NEW21_ENGINE_RISING_DRAWS_SHORTFALL_H
#define NEW21_ENGINE_RISING_DRAWS_SHORTFALL_H

#include "engine/planner.h"

/* A table of shortfalls. From one row to the next, either the draws or the threshold rises by 1,
 * and the other stays fixed. The threshold is at least 1. Unless the die has a face 0, the draws
 * times the shortest face must be below 2^62. */
struct shortfall {
    const struct distribution *die;
    uint64_t draws, last_draws;
    uint64_t threshold, last_threshold;
};

extern const struct method shortfall_by_convolution, shortfall_by_inclusion_exclusion,
    shortfall_by_miller;
extern const struct method *const shortfall_methods[];

/* Picks the fastest of those methods. */
struct plan shortfall_plan(struct shortfall shortfall, const struct task *task);

static inline uint64_t shortfall_rows(const struct shortfall *shortfall)
{
    return shortfall->last_draws - shortfall->draws + shortfall->last_threshold -
           shortfall->threshold + 1;
}

static inline bool shortfall_draws_vary(const struct shortfall *shortfall)
{
    return shortfall->draws < shortfall->last_draws;
}

/* Each row of the column counts its ways out of all^draws, for that row's number of draws. This
 * scales the rows to the common denominator all^last_draws, and sets it. */
void share_last_denominator(struct column *column, const struct shortfall *shortfall,
                            const struct arithmetic *arith);

/* The price of share_last_denominator(), and of holding and rounding rows of this size. */
struct price exact_rows_price(const struct plan *plan, double bits);

/* The least draw, which may be 0. */
static inline uint64_t least_draw(const struct distribution *die)
{
    return distribution_can_stay(die) ? 0 : die->shortest;
}

#endif
