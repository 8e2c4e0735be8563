/* Crosses a long stretch with a die that has no negative face, by binary powering. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_POWERING_H
#define NEW21_ENGINE_BOARD_SWEEP_POWERING_H

#include "engine/board/sweep/stepper.h"

/* For play that starts some length below the end of a stretch, a landing is the first total from
 * that end on. This holds the chances that the landing lies 0, 1 and so on past the end, and the
 * mean number of steps until then. */
struct powering {
    struct stepper stepper;
    /* Each has room for 2 `longest` chances, and then the mean steps. */
    struct vector landings, spare;
    double longest_extension; /* A longer stretch is doubled by a square, and not by steps. */

    /* The landings of a long stretch follow a pattern: reals stop changing, and tags repeat. These
     * are the landings at the length at which that was seen. */
    struct vector limit;
    uint64_t limit_length; /* This is 0 until then. */
    bool may_have_limit;
};

void powering_init(struct powering *powering, struct semiring *ring, const struct chain *chain,
                   struct vector chances);

/* This also takes one that is only zero-initialised. */
void powering_clear(struct powering *powering);

/* Sets the landings for a stretch of this length. Returns whether they are periodic from here on:
 * making the stretch longer by the shortest step then only multiplies the landings and the mean
 * steps by the chance of that step. Only tags can be so. */
bool powering_cross(struct powering *powering, uint64_t length);

static inline struct vector powering_mean_steps(const struct powering *powering)
{
    return vector_at(powering->landings, 2 * powering->stepper.longest);
}

/* In reals, only a stretch of this many longest steps is tested for a limit. */
enum { FAR = 1 << 20 };

#endif
