/* Crosses a long stretch with a die that has no negative face, by binary powering. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_POWERING_H
#define NEW21_ENGINE_BOARD_SWEEP_POWERING_H

#include "engine/board/sweep/stepper.h"

/* For play that starts some length below the end of a stretch, a landing is the first total from
 * that end on. This holds the chances that the landing lies 0, 1 and so on past the end, and the
 * mean number of steps until then. */
struct stretch {
    struct stepper stepper;
    /* Each has room for 2 `longest` chances, and then the mean steps. */
    struct vector landings, spare;
    double square_products; /* What it costs to double the length. */

    /* The landings at the length from which they were seen to follow a pattern. */
    struct vector limit;
    uint64_t limit_length; /* This is 0 until then. */
    bool may_have_limit;
};

void stretch_init(struct stretch *stretch, struct semiring *ring, const struct chain *chain,
                  struct vector chances);

/* A stretch that is only zero-initialised may be cleared too. */
void stretch_clear(struct stretch *stretch);

/* Returns whether, from this length on, making the stretch longer by the shortest step only
 * multiplies the landings and the mean steps by that step. Only tags can be so. */
bool stretch_cross(struct stretch *stretch, uint64_t length);

static inline struct vector stretch_mean_steps(const struct stretch *stretch)
{
    return vector_at(stretch->landings, 2 * stretch->stepper.longest);
}

/* In reals, only a stretch of this many longest steps is tested for a limit. */
enum { FAR = 1 << 20 };

#endif
