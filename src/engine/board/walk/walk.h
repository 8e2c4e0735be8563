/* A walk follows play one draw at a time. Each of its vectors holds, for every state at once, a
 * chance about play from that state after the draws so far. */
#ifndef NEW21_ENGINE_BOARD_WALK_WALK_H
#define NEW21_ENGINE_BOARD_WALK_WALK_H

#include "engine/board/numbers/evaluate.h"
#include "engine/board/walk/transition.h"

/* In pairs a chance is held times 2^HEADROOM. What underflows is then far below any double, and the
 * product of two chances still has room. */
enum { HEADROOM = 480 };

struct walk {
    struct transition transition;
    struct semiring *ring;
    size_t states;      /* The number of states that play can reach in time. Each has a slot. */
    int64_t scale;      /* A chance is held times 2 to this power. */
    double growth;      /* Single draws can magnify an underflow by this many bits. */
    struct vector unit; /* This stands for the chance 1. */
    size_t *starts;     /* The slot of each of the chain's starts. */
    size_t first_start, last_start; /* The lowest and the highest of those. */
};

/* Sets up a walk that will make at most `draws`. It borrows the player. */
void walk_init(struct walk *walk, const struct player *player, double draws, struct semiring *ring);
void walk_clear(struct walk *walk);

/* These return a new vector for no draws: of zeros, of the chance that play is over, and of the
 * chance that it is not. */
struct vector walk_zeros(const struct walk *walk);
struct vector walk_over(const struct walk *walk);
struct vector walk_going(const struct walk *walk);

void walk_on(const struct walk *walk, struct vector vector, uint64_t draws);

/* Makes one draw, for a vector from walk_over() that is to hold the chance that play ends with just
 * that draw. */
void walk_to_next_end(const struct walk *walk, struct vector vector);

static inline struct vector walk_chance(const struct walk *walk, struct vector vector,
                                        uint64_t start)
{
    return vector_at(vector, walk->starts[start]);
}

/* Adds `from` times the first number of `by` to `to`, in the slots of the starts at least. */
void walk_add_multiple(const struct walk *walk, struct vector to, struct vector from,
                       struct vector by);

/* How many states, counted from the lowest, play can be in after this many draws. */
double states_within(const struct chain *chain, double draws);

/* For a walk that makes some draws at once, and then some single steps. The caller sets the number
 * of results. */
struct pass_bounds walk_bounds(const struct player *player, double at_once, double steps);

#endif
