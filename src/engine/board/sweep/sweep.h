/* A sweep gives the mean reward from every start of a chain. It is Gaussian elimination from the
 * top state down, which holds only a front of rows at a time. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_SWEEP_H
#define NEW21_ENGINE_BOARD_SWEEP_SWEEP_H

#include "engine/board/chain.h"
#include "engine/board/numbers/evaluate.h"

#define NO_COLUMN SIZE_MAX

/* A reward says what play pays into each of some columns. */
struct reward {
    size_t columns;
    /* Unless it is NULL, this returns the column that an outcome pays into, or NO_COLUMN, and sets
     * the amount. */
    size_t (*pay)(const struct reward *reward, int64_t outcome, uint64_t *amount);
    /* Whether the next column gets the square of that amount, or its bitwise complement. */
    enum { NOTHING, SQUARE, COMPLEMENT } next_column;
    bool draws; /* The first column gets 1 for each draw. */
    /* That column has a derivative, which is the mean of T (T - 1) / 2 for T draws. */
    bool has_derivative;
    double bits; /* The size of the most that one outcome pays. */
};

/* A trap is a set of states that play cannot leave. These are the lowest state of each, from the
 * top down. A sweep in tags finds them, and a sweep in other numbers must be given them. */
struct traps {
    int64_t *at;
    size_t count, capacity;
};

/* The numbers in a start's result. The first is the chance to end or be trapped, which is 1, but as
 * a tag it tells the worst that can happen. The columns follow, and then the derivative if there is
 * one. */
static inline size_t result_width(const struct reward *reward)
{
    return 1 + reward->columns + reward->has_derivative;
}

/* Adds the result of each start to `results`. Play that falls into a trap pays nothing more. */
void sweep(const struct chain *chain, const struct reward *reward, struct traps *traps,
           struct semiring *ring, struct vector results);

struct pass_bounds sweep_bounds(const struct chain *chain, const struct reward *reward);

#endif
