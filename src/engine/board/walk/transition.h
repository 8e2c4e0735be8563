/* One draw from every state at once: the product of the chain's matrix with a vector.
 *
 * A face takes the states to totals in a row, and the rules then lead on from each of those totals.
 * The arrivals are the vector's values for such totals. Faces that are close share most of them,
 * and so a draw is a stencil over the arrivals. A long run of equal weights takes only a few of its
 * taps. */
#ifndef NEW21_ENGINE_BOARD_WALK_TRANSITION_H
#define NEW21_ENGINE_BOARD_WALK_TRANSITION_H

#include "engine/board/numbers/stencil.h"
#include "engine/board/player.h"

/* A vector has a slot for each state, counted from the lowest. These slots follow them: one for
 * play that is over, and one that holds 0 for the states that have no slot. */
enum { OVER_SLOT, NO_SLOT, EXTRA_SLOTS };

struct transition {
    const struct player *player;
    struct semiring *ring;
    size_t states;

    struct gather *gathers; /* These fill the arrivals from a vector. */
    size_t gather_count, gather_capacity;
    struct long_run *long_runs; /* These append the sums over long runs to the arrivals. */
    size_t long_run_count, long_run_capacity;
    size_t arrival_count;
    struct vector arrivals, scratch;
    struct stencil stencil;

    /* With finish=exact, the chances that the last `stay_count` states overshoot and so stay. As
     * many numbers after them are for scratch. */
    struct vector stays;
    size_t stay_count;
};

/* The transition borrows the player, who must have moves. */
void transition_init(struct transition *transition, const struct player *player, size_t states,
                     struct semiring *ring);
void transition_clear(struct transition *transition);

/* Replaces the value of each state by the mean of the values that its moves lead to. A value goes
 * through at most F + 8 roundings, for F moves. */
void transition_apply(const struct transition *transition, struct vector vector);

/* The slot of a place, if the lowest `states` states have one. */
static inline size_t slot_of(const struct chain *chain, size_t states, struct place place)
{
    uint64_t slot = (uint64_t)place.total - (uint64_t)chain->layout.lowest;
    return place.over ? states + OVER_SLOT : slot < states ? slot : states + NO_SLOT;
}

#endif
