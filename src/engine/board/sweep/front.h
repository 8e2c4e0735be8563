/* The front of a sweep holds the values of the states that lower states still need.
 *
 * A state is open while some move from above has led to it and the sweep has not passed it, so that
 * its value is still unknown. Each value is therefore held as a row, which has the chance to end
 * without meeting an open state, the reward until then, and the chance to meet each open state
 * first. When the sweep comes to an open state, it solves that state's row for the state's value,
 * and substitutes the result into the other rows. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_FRONT_H
#define NEW21_ENGINE_BOARD_SWEEP_FRONT_H

#include "engine/board/sweep/slide.h"
#include "engine/board/sweep/sweep.h"

/* The columns of a row. Those of the open states follow the reward. */
enum { ENDED, FIRST_REWARD };

struct distant_row {
    struct vector row;
    struct interval span; /* The row is for the state `high`, and is needed down to `low`. */
};

struct front {
    const struct chain *chain;
    const struct reward *reward;
    struct traps *traps;
    struct semiring *ring;
    struct vector chances; /* The chance of each move. */
    struct vector draws;   /* The chance that a move is a draw, which is 1 unless some moves fly. */
    struct vector one, loop, scratch[2]; /* These are scalars. `loop` is 0 between two states. */

    struct columns columns;
    int64_t *opens; /* The open state of each column. */
    int64_t state;  /* The state that the sweep has come down to. */

    /* A circular array of `slots` rows. It holds the row of `state` at `slot`, and after that those
     * of the states above, `held` in all. The other slots are empty, as are those of states out of
     * play. */
    struct vector *near;
    size_t slots, slot, held;
    size_t depth;         /* The near rows that the next state needs. Slides have the others. */
    struct slide *slides; /* There is one for each run. */
    struct distant_row *distant;
    size_t distant_count, distant_capacity;
    int64_t next_release; /* No distant row can be released above this state. */
    struct vector *spare; /* Rows of zeros. */
    size_t spare_count, spare_capacity;
    size_t next_distant, next_trap;
};

void front_init(struct front *front, const struct chain *chain, const struct reward *reward,
                struct traps *traps, struct semiring *ring);
void front_clear(struct front *front);

/* Moves the front down to a state, and gives it these rows for the states from there up. */
void front_move(struct front *front, int64_t state, const struct vector *rows, size_t count);

/* Turns front_row(above) into the solution of that state's equation, and substitutes it if the
 * state is open. Returns whether it was. `stays` says that the front's `loop` has a chance to stay
 * on the state. */
bool front_solve(struct front *front, size_t above, int64_t state, bool stays);

/* Stores the row of the front's state if it is distant, and lets go of all that lower states do not
 * need. At least `least` of the near rows remain, if there are so many. */
void front_pass(struct front *front, size_t least);

/* Lets go of all but this many near rows. */
void front_trim(struct front *front, size_t count);

/* The row of the front's state, or of a state that lies less than `held` above it. */
static inline struct vector *front_row(const struct front *front, size_t above)
{
    size_t slot = front->slot + above;
    return &front->near[slot < front->slots ? slot : slot - front->slots];
}

/* The row of any state that has been passed, and that a move from the front's state leads to. */
struct vector front_row_of(const struct front *front, int64_t state);

/* Returns the column of a state that has not been passed, and opens the state if need be. */
size_t front_open(struct front *front, int64_t state);

/* Returns a new vector of zeros, with derivatives if the rows have them. */
struct vector front_new_vector(const struct front *front, size_t count);

/* Lends a row of zeros, and takes one back, which leaves an empty vector in its place. */
struct vector front_take_row(struct front *front);
void front_release_row(struct front *front, struct vector *row);

#endif
