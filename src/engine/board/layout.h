/* A layout is what can be said of a sweep before any arithmetic: through which states it must step,
 * over which stretches it may leap, and how many rows it holds at once. A move is plain if it leads
 * to its state plus its face, where play goes on. sweep/front.h explains open states. */
#ifndef NEW21_ENGINE_BOARD_LAYOUT_H
#define NEW21_ENGINE_BOARD_LAYOUT_H

#include "engine/board/intervals.h"
#include "engine/board/moves.h"

struct layout {
    struct reach reach;
    int64_t lowest, highest; /* There are no states if these are out of order. */
    int64_t last_start;      /* No start has a higher state. */
    size_t rise;             /* No move goes further up, unless it leads to a distant state. */
    /* A move overshoots if its state plus its face is at least this. It then either stays on the
     * state, or ends play with its face as the outcome. */
    int64_t overshoot;
    /* This is k. If the die is taken by throws, the top is `rise` states from here on. */
    int64_t first_top;
    /* The zones hold all states that play can reach, from the top down. `idle` counts the states
     * between them. */
    struct intervals zones;
    uint64_t idle;
    /* The parts of the zones that are stepped through, from the top down. Between two parts of one
     * zone lies a stretch, from which every move is plain. */
    struct intervals stepped;
    size_t leaps; /* The number of stretches. */
    /* A state is distant if some move comes to it from more than `rise` below. Each interval has
     * such a state as its `high`, and no move leads there from below its `low`. They go from the
     * top down. */
    struct intervals distant;
    size_t most_distant;   /* The most distant rows that are needed at once. */
    size_t most_open;      /* The most states that are open at once. */
    bool can_stay;         /* Some move may lead to the state that it came from. */
    double stepped_states; /* The number of states in the stepped parts. */
    double pivots;         /* A bound on the states that the sweep finds open, or that can stay. */
    double stays;          /* Roughly how many of those are not open. */
};

/* Lays out the board for play from `starts` totals in a row. Without `leaps` it has no
 * stretches. */
void layout_init(struct layout *layout, const struct board *board, struct reach reach,
                 int64_t start, uint64_t starts, bool leaps);
void layout_clear(struct layout *layout);

/* Whether the state lies in a zone. */
bool layout_has(const struct layout *layout, int64_t state);

/* The states from the lowest to the highest, whether or not they lie in a zone. */
static inline uint64_t layout_length(const struct layout *layout)
{
    return interval_length((struct interval){layout->lowest, layout->highest});
}

static inline double layout_states(const struct layout *layout)
{
    return (double)layout_length(layout);
}

static inline double layout_states_in_play(const struct layout *layout)
{
    return (double)(layout_length(layout) - layout->idle);
}

/* No face lowers a state by more. */
static inline size_t layout_fall(const struct layout *layout)
{
    return layout->reach.least < 0 ? (size_t)-layout->reach.least : 0;
}

/* This is false only if no state can come twice. */
static inline bool layout_may_loop(const struct layout *layout)
{
    return layout->can_stay || layout->most_open > 0;
}

/* A bound on the draws of a play. Play that cannot loop makes at most one from each state. */
static inline uint64_t layout_most_draws(const struct layout *layout)
{
    return layout_may_loop(layout) ? UINT64_MAX : layout_length(layout);
}

#endif
