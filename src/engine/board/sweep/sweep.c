#include "engine/board/sweep/sweep.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "engine/board/runs.h"
#include "engine/board/sweep/doubling.h"
#include "engine/board/sweep/draw.h"
#include "engine/board/sweep/leap.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The row of a start, or of an open state below a start, as it was when the sweep passed that
 * state. */
struct saved_row {
    int64_t state;
    struct vector row;
    int64_t *opens;
    size_t open_count;
};

struct sweeper {
    struct front front;
    struct intervals wanted; /* The states of the starts, from the top down. */
    size_t next_wanted;
    struct saved_row *saved;
    size_t saved_count, saved_capacity;
    struct powering powering;
    uint64_t states_stepped, states_at_top; /* The first includes the second. */
};

static void save_if_needed(struct sweeper *sweeper, int64_t state, struct vector row, bool was_open)
{
    const struct front *front = &sweeper->front;
    size_t before = sweeper->next_wanted;
    while (sweeper->next_wanted < sweeper->wanted.count &&
           sweeper->wanted.at[sweeper->next_wanted].high == state)
        sweeper->next_wanted++;
    if (sweeper->next_wanted == before && !(was_open && before > 0))
        return;
    size_t count = front->columns.width - front->columns.fixed;
    int64_t *opens = count ? memcpy(allocate(count, sizeof *opens),
                                    front->opens + front->columns.fixed, count * sizeof *opens)
                           : NULL;
    sweeper->saved = make_room(sweeper->saved, sweeper->saved_count, &sweeper->saved_capacity,
                               sizeof *sweeper->saved);
    struct vector copy = front_new_vector(front, front->columns.width);
    vector_copy(front->ring, copy, row, front->columns.width);
    sweeper->saved[sweeper->saved_count++] = (struct saved_row){state, copy, opens, count};
}

static bool is_finished(const struct sweeper *sweeper)
{
    const struct front *front = &sweeper->front;
    return (sweeper->next_wanted == sweeper->wanted.count &&
            front->columns.width == front->columns.fixed) ||
           !semiring_goes_on(front->ring);
}

/* If a leap follows, it needs the rows of the last 2 `rise` states. */
static void step_through(struct sweeper *sweeper, struct interval part, bool leap_follows)
{
    struct front *front = &sweeper->front;
    const struct chain *chain = front->chain;
    size_t wanted = leap_follows ? 2 * chain->layout.rise : 0;
    for (int64_t state = part.high; state >= part.low && !is_finished(sweeper); state--) {
        if (!chain->holds(chain, state))
            continue;
        struct vector row = begin_draw(front, state);
        front_move(front, state, &row, 1);
        bool was_open = front_solve(front, 0, state, add_moves(front, row));
        save_if_needed(sweeper, state, *front_row(front, 0), was_open);
        front_pass(front, excess(wanted, (uint64_t)(state - part.low)));
        sweeper->states_stepped++;
        sweeper->states_at_top += is_at_top(chain, state);
    }
}

static void leap_over(struct sweeper *sweeper, struct interval stretch)
{
    struct front *front = &sweeper->front;
    size_t rise = front->chain->layout.rise, tops = leap(front, &sweeper->powering, stretch);
    for (size_t i = 0; i < tops && semiring_goes_on(front->ring); i++) {
        int64_t state = stretch.high - (int64_t)i;
        bool was_open = front_solve(front, rise + i, state, false);
        save_if_needed(sweeper, state, *front_row(front, rise + i), was_open);
    }
    front_trim(front, rise);
}

/* Each state that is stepped through multiplies the denominator by the die's total weight, and by
 * its pivot if it has one. */
static void sweep_down(struct sweeper *sweeper)
{
    struct front *front = &sweeper->front;
    const struct chain *chain = front->chain;
    const struct intervals *stepped = &chain->layout.stepped;
    for (size_t i = 0; i < stepped->count && !is_finished(sweeper); i++) {
        struct interval part = stepped->at[i];
        bool leap_follows = i + 1 < stepped->count && chain->holds(chain, part.low - 1);
        step_through(sweeper, part, leap_follows);
        if (leap_follows && !is_finished(sweeper))
            leap_over(sweeper, (struct interval){stepped->at[i + 1].high + 1, part.low - 1});
    }
    note_power(front->ring, chain->moves->total, sweeper->states_stepped - sweeper->states_at_top);
    if (chain->moves->top)
        note_power(front->ring, chain->moves->top->total, sweeper->states_at_top);
    if (front->reward->has_derivative)
        square_denominator(front->ring);
}

static int by_falling_state(const void *state, const void *saved)
{
    int64_t first = *(const int64_t *)state, second = ((const struct saved_row *)saved)->state;
    return (first < second) - (first > second);
}

static struct vector value_of(const struct sweeper *sweeper, int64_t state)
{
    const struct saved_row *saved =
        bsearch(&state, sweeper->saved, sweeper->saved_count, sizeof *saved, by_falling_state);
    assert(saved);
    return saved->row;
}

/* Goes through the saved rows from the bottom up. The open states of a row lie below it, so they
 * have their values by then. */
static void substitute_back(const struct sweeper *sweeper)
{
    const struct front *front = &sweeper->front;
    for (size_t i = sweeper->saved_count; i-- > 0 && semiring_goes_on(front->ring);) {
        const struct saved_row *saved = &sweeper->saved[i];
        for (size_t j = 0; j < saved->open_count; j++)
            add_multiples(front->ring, saved->row, value_of(sweeper, saved->opens[j]),
                          vector_at(saved->row, front->columns.fixed + j), front->columns.fixed);
    }
}

static void add_result(const struct sweeper *sweeper, struct vector result, struct place start)
{
    const struct front *front = &sweeper->front;
    if (start.over) {
        add_ending(front, result, start.total, front->one);
        return;
    }
    struct vector value = value_of(sweeper, start.total);
    add_vector(front->ring, result, value, front->columns.fixed);
    if (front->reward->has_derivative)
        scalar_copy(front->ring, vector_at(result, front->columns.fixed),
                    derivatives_of(vector_at(value, FIRST_REWARD)));
}

void sweep(const struct chain *chain, const struct reward *reward, struct traps *traps,
           struct semiring *ring, struct vector results)
{
    struct sweeper sweeper = {0};
    front_init(&sweeper.front, chain, reward, traps, ring);
    for (uint64_t i = chain->starts; i-- > 0;) {
        struct place start = chain->start(chain, i);
        if (!start.over)
            add_interval(&sweeper.wanted, start.total, start.total);
    }
    sort_intervals(&sweeper.wanted);
    sweep_down(&sweeper);
    substitute_back(&sweeper);
    for (uint64_t i = 0; i < chain->starts && semiring_goes_on(ring); i++)
        add_result(&sweeper, vector_at(results, i * result_width(reward)), chain->start(chain, i));

    for (size_t i = 0; i < sweeper.saved_count; i++) {
        vector_free(sweeper.saved[i].row);
        free(sweeper.saved[i].opens);
    }
    free(sweeper.saved);
    free(sweeper.wanted.at);
    powering_clear(&sweeper.powering);
    front_clear(&sweeper.front);
}

/* A bound on the additions that a term passes on its way through the moves of the stepped states.
 *
 * A term comes into a window only after the row that it stems from was made, so it is in one window
 * at a time. There it passes one addition for each push, and as many as the run is long whenever
 * the stacks turn over. That makes two for each push. Each stepped part begins by filling the
 * windows, with a push for each face. */
static double most_additions(const struct chain *chain)
{
    enum { ADDITIONS_A_RUN = 5 };
    const struct layout *layout = &chain->layout;
    const struct moves *moves = chain->moves;
    double each = chain->move_count;
    if (!moves && layout->reach.count > 0)
        each = fmin(each, 2 * moves_a_state(layout->reach));
    for (size_t i = 0; moves && i < moves->run_count; i++)
        each += ADDITIONS_A_RUN - (double)moves->runs[i].count;
    each += layout->reach.face_is_outcome ? chain->move_count : 0;
    return layout->stepped_states * each +
           2 * ((double)layout->stepped.count + 1) * chain->move_count +
           (double)layout->rise * layout->reach.top_count;
}

/* A bound on the roundings that a term of any row passes. This is the D of docs/boards.md. */
static double most_roundings(const struct chain *chain)
{
    const struct layout *layout = &chain->layout;
    double fall = (double)layout_fall(layout), states = layout_states_in_play(layout) + 1;
    double roundings =
        most_additions(chain) + states * (4 * ((double)layout->most_open + fall) + 32);
    if (layout->leaps > 0)
        roundings += states * (2 * chain->move_count +
                               (fall > 0 ? segment_roundings((double)layout->rise + fall) : 0));
    return roundings;
}

/* docs/boards.md shows that if no term of a row passes more than D roundings, then each pivot
 * changes a value by less than 16 D. Each state multiplies the denominator by at most the die's
 * total weight, and a derivative squares the denominator. */
struct pass_bounds sweep_bounds(const struct chain *chain, const struct reward *reward)
{
    const struct layout *layout = &chain->layout;
    double states = layout_states_in_play(layout) + 1;
    double bits = states * chain->total_bits + (double)layout->rise * layout->reach.top_bits +
                  (reward->draws ? log2(states) : 0);
    return (struct pass_bounds){.results = (double)chain->starts * (double)result_width(reward),
                                .roundings = 16 * (layout->pivots + 1) * most_roundings(chain),
                                .exact_bits =
                                    (reward->has_derivative ? 2 : 1) * bits + reward->bits};
}
