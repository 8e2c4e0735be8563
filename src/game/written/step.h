/* One step of a written game. A state is a station with the registers that are live there, all
 * packed. A step follows every way from it to the next head of a loop, choice or end of play. */
#ifndef NEW21_GAME_WRITTEN_STEP_H
#define NEW21_GAME_WRITTEN_STEP_H

#include "game/written/machine.h"

/* A path is one way that play can take from the state to a station. */
struct path {
    struct weight weight;
    int64_t gain;
    const struct instruction *end; /* It is NULL if the path has gone on through a throw. */
    uint32_t state_length;         /* Its key starts with the state at its end. */
    uint32_t next_waiting;         /* the number of another path at its throw, plus 1; or 0 */
};

struct step {
    struct machine *machine;
    bool is_choice;
    struct string_set keys;
    unsigned char *key; /* room for the next one */
    struct path *paths; /* in the order of their keys */
    size_t path_capacity;
    double bytes; /* of the paths and their keys, as the meter was told */
    struct weight_store weights;
    size_t last_waiting; /* No path waits at a station past this one. */

    /* Play goes on from a station, at which the live registers held these values. If the station
     * is a throw, it is the `current` one, and shows this face. */
    const struct station *origin;
    struct fraction *saved;
    int64_t saved_gain;
    size_t face;
    struct throw current, next;
};

/* A step borrows its machine, and can be made again and again. */
void step_init(struct step *step, struct machine *machine);
void step_clear(struct step *step);

/* Makes a state the origin. The empty state is the start, at which every name holds 0. */
void step_load(struct step *step, struct span state);

/* Makes a station the origin, with the values that the machine holds. */
void step_save(struct step *step, const struct instruction *at);

/* Runs from the origin to the first station that ends the step or has faces. Returns that station,
 * or NULL after it has filled the machine's report. */
const struct instruction *step_begin(struct step *step);

/* Makes the whole step from the origin. Returns false after it has filled the machine's report. */
bool step_make(struct step *step);

/* After an error, runs into it again from the origin. */
void step_repeat_error(struct step *step);

/* The state at the end of a path. It holds until the next step. */
static inline struct span state_after(const struct step *step, uint32_t path)
{
    return (struct span){string_at(&step->keys, path).bytes, step->paths[path].state_length};
}

#endif
