/* The plain recurrence of a die with no negative face, run forward: the chance to visit a total is
 * passed on to the totals that one step leads to. A step is a draw that is repeated until it shows
 * a face other than 0. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_STEPPER_H
#define NEW21_ENGINE_BOARD_SWEEP_STEPPER_H

#include "engine/board/chain.h"
#include "engine/board/sweep/window.h"

/* A shorter run is cheaper by one call for all its products than by a window. */
enum { SHORTEST_WINDOW = 24 };

struct stepper {
    struct semiring *ring;
    /* The shortest step that is no flight, and a bound on the longest. */
    size_t shortest, longest;
    /* The chances that a step rises by 1, 2 and so on, and then the mean number of its draws. */
    struct vector chances;
    struct intervals runs, others; /* The steps that have a window, and those that have none. */
    struct window *windows;
};

void stepper_init(struct stepper *stepper, struct semiring *ring, const struct chain *chain,
                  struct vector chances);
void stepper_clear(struct stepper *stepper);

static inline struct vector chance_of_step(const struct stepper *stepper, size_t step)
{
    return vector_at(stepper->chances, step - 1);
}

static inline struct vector draws_a_step(const struct stepper *stepper)
{
    return vector_at(stepper->chances, stepper->longest);
}

/* Lets play step on from the first `count` totals. These then hold the chances of their visits, and
 * the `longest` totals after them have gained the chances to land there. */
void take_steps(const struct stepper *stepper, struct vector totals, size_t count);

#endif
