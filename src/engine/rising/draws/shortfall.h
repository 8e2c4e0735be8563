/* The second primitive: the chance that a number of draws, a face 0 among them, add up to less
 * than a threshold. */
#ifndef NEW21_ENGINE_RISING_DRAWS_SHORTFALL_H
#define NEW21_ENGINE_RISING_DRAWS_SHORTFALL_H

#include "game/distribution.h"
#include "number/value.h"

/* From row to row either the draws or the threshold rises by 1. The threshold is at least 1, and
 * unless the die has a face 0, the draws times the shortest face are below 2^62. */
struct shortfall {
    const struct distribution *die;
    uint64_t draws, last_draws;
    uint64_t threshold, last_threshold;
};

struct shortfall_method {
    const char *name;
    struct price (*price)(const struct shortfall *shortfall, const struct arithmetic *arith);
    /* Fills a column of zeros. It may be exact although the arithmetic is not. */
    void (*run)(struct column *column, const struct shortfall *shortfall,
                const struct arithmetic *arith);
};

extern const struct shortfall_method shortfall_by_convolution, shortfall_by_counting,
    shortfall_by_tail_bound;

/* All of them, and then NULL. */
extern const struct shortfall_method *const shortfall_methods[];

/* The fastest method, and its price. */
const struct shortfall_method *shortfall_plan(const struct shortfall *shortfall,
                                              const struct arithmetic *arith, struct price *price);

/* Initialises and fills the column by the planned method. */
void shortfall_solve(struct column *column, const struct shortfall *shortfall,
                     const struct arithmetic *arith);

static inline uint64_t shortfall_rows(const struct shortfall *shortfall)
{
    return shortfall->last_draws - shortfall->draws + shortfall->last_threshold -
           shortfall->threshold + 1;
}

/* The mean draw, with any face 0. The fraction is not reduced. */
void mean_draw(mpq_t mean, const struct distribution *die);

/* The least draw, which may be 0. */
static inline uint64_t least_draw(const struct distribution *die)
{
    return distribution_can_stay(die) ? 0 : die->shortest;
}

#endif
