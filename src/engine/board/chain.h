/* A Markov chain whose states are whole numbers, and whose moves mostly lead a little way up. */
#ifndef NEW21_ENGINE_BOARD_CHAIN_H
#define NEW21_ENGINE_BOARD_CHAIN_H

#include "engine/board/layout.h"

struct chain {
    struct layout layout;
    /* The number of moves, and the size of their total weight. In a plan these are only guesses. */
    double move_count, total_bits;
    const struct moves *moves; /* This is NULL in a plan. */
    uint64_t starts;
    /* Where each start and each move leads. If play is over there, `total` is the outcome. */
    struct place (*start)(const struct chain *chain, uint64_t index);
    struct place (*move)(const struct chain *chain, int64_t state, size_t index);
    /* No start and no move leads to a state that the chain does not hold. */
    bool (*holds)(const struct chain *chain, int64_t state);
};

#define MOVE_SECONDS 20e-9 /* The price of one call of `move`. */

/* Whether the state has the moves of `top`, in place of the others. */
static inline bool is_at_top(const struct chain *chain, int64_t state)
{
    return chain->moves->top && state >= chain->layout.first_top;
}

#endif
