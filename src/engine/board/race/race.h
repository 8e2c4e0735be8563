/* What the ways to solve a race share. If the players need T1 and T2 draws, then the chance that
 * the first is done first is the sum over t of P(T1 = t) P(T2 >= t). */
#ifndef NEW21_ENGINE_BOARD_RACE_RACE_H
#define NEW21_ENGINE_BOARD_RACE_RACE_H

#include "engine/board/board.h"

struct race {
    const struct player *first;
    struct player second;
    struct task *task; /* In a plan, nothing is spent on it. */
};

/* A way to solve a race sets new results, and returns false after an error. The result i is the
 * first player's chance from the start i. */
struct way {
    struct price price;
    bool (*solve)(struct results *results, const struct race *race);
};

/* The cheaper of the two ways whose price is the same however long play lasts. */
struct way direct_way(const struct race *race);

/* pair_sweep.c sweeps over the pairs of states. */
struct price pair_sweep_price(const struct race *race);
bool race_by_pair_sweep(struct results *results, const struct race *race);

/* partial_sum.c walks until the rest of the sum is negligible or geometric, and gives an interval.
 * Its price is that of the first attempt. It takes the direct way if further attempts would cost
 * more. */
struct price partial_sum_price(const struct race *race);
bool race_by_partial_sum(struct results *results, const struct race *race);

/* hadamard.c finds the whole sum from the recurrences of the two laws. It gives a fraction in place
 * of an interval. */
struct price hadamard_price(const struct race *race);
double hadamard_bits(const struct race *race); /* Roughly the size of the fraction's denominator. */
bool race_by_hadamard(struct results *results, const struct race *race);

/* plain.c takes a race with no rules from the rising engine. Given a table that is planned on the
 * board, it takes the table over if it applies and is cheaper. */
void plan_plain_race(struct table *table);
double plain_race_planning_seconds(const struct question *question);

/* A question about the draws of one player alone. It must not move, as it points into itself. */
struct solo {
    struct game game;
    struct question question;
    struct task task;
};

void solo_init(struct solo *solo, const struct task *race, uint64_t row, enum side_of_race side,
               enum quantity quantity);

#endif
