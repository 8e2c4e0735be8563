/* A state is *open* while some move from above has led to it and the sweep has not passed it. The
 * value of each state that is still needed is kept as a row: its chance to end without meeting an
 * open state, its payoff until then, and its chance to meet each open state first. At an open state
 * the sweep solves that state's own row for it, and puts it into the other rows. */
#include "engine/board/sweep.h"

#include "base/alloc.h"
#include "engine/board/stretch.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { ENDED, FIRST_PAYOFF };
enum { ONE, AMOUNT, LOOP, REST, SCRATCH_COUNT };

struct kept_row {
    struct vector row;
    struct interval span; /* its state, and the lowest that needs it */
};

/* The row of a start, or of an open state below one, as it was when the sweep passed. */
struct saved_row {
    int64_t state;
    struct vector row;
    int64_t *opens;
    size_t open_count;
};

struct sweeper {
    const struct chain *chain;
    const struct payoff *payoff;
    struct traps *traps;
    struct semiring *ring;
    struct vector chances, scratch, spare;

    size_t fixed, width, capacity; /* columns: before the open states', in use, and in all */
    int64_t *opens;                /* by column */
    /* First a ring of the rows of a window above the state at `slot`, and then those kept. */
    struct kept_row *rows;
    size_t slots, slot, row_count, row_capacity;
    struct saved_row *saved;
    size_t saved_count, saved_capacity;
    struct intervals wanted; /* the states of the starts */
    size_t next_wanted, next_kept, next_trap;
};

/* Rows */

static struct vector new_row(const struct sweeper *sweeper, size_t width)
{
    return vector_new(sweeper->ring, width, sweeper->payoff->pairs);
}

static struct vector scratch(const struct sweeper *sweeper, size_t which)
{
    return vector_at(sweeper->scratch, which);
}

static struct vector copy_of(const struct sweeper *sweeper, struct vector row, size_t capacity)
{
    struct vector copy = new_row(sweeper, capacity);
    add_multiples(sweeper->ring, copy, row, scratch(sweeper, ONE), sweeper->width);
    return copy;
}

static struct vector *row_above(const struct sweeper *sweeper, size_t distance)
{
    size_t slot = sweeper->slot + distance;
    return &sweeper->rows[slot < sweeper->slots ? slot : slot - sweeper->slots].row;
}

static struct vector row_of(const struct sweeper *sweeper, int64_t state, int64_t above)
{
    if ((size_t)(above - state) < sweeper->slots)
        return *row_above(sweeper, (size_t)(above - state));
    size_t i = sweeper->slots;
    while (i < sweeper->row_count && sweeper->rows[i].span.high != above)
        i++;
    assert(i < sweeper->row_count);
    return sweeper->rows[i].row;
}

/* The width, if the state is not open. */
static size_t column_of(const struct sweeper *sweeper, int64_t state)
{
    size_t column = sweeper->fixed;
    while (column < sweeper->width && sweeper->opens[column] != state)
        column++;
    return column;
}

static void add_ending(const struct sweeper *sweeper, struct vector row, int64_t outcome,
                       struct vector chance)
{
    struct semiring *ring = sweeper->ring;
    const struct payoff *payoff = sweeper->payoff;
    add_multiples(ring, vector_at(row, ENDED), chance, scratch(sweeper, ONE), 1);
    uint64_t amount = 1;
    size_t column = payoff->pay ? payoff->pay(payoff, outcome, &amount) : NO_COLUMN;
    if (column == NO_COLUMN)
        return;
    scalar_set(ring, scratch(sweeper, AMOUNT), amount);
    add_multiples(ring, vector_at(row, FIRST_PAYOFF + column), chance, scratch(sweeper, AMOUNT), 1);
    if (payoff->squares) {
        struct vector once = scratch(sweeper, REST);
        vector_zero(ring, once, 1);
        add_multiples(ring, once, chance, scratch(sweeper, AMOUNT), 1);
        add_multiples(ring, vector_at(row, FIRST_PAYOFF + column + 1), once,
                      scratch(sweeper, AMOUNT), 1);
    }
}

static void add_move(struct sweeper *sweeper, struct vector row, int64_t state, size_t move)
{
    struct place place = sweeper->chain->move(sweeper->chain, state, move);
    struct vector chance = vector_at(sweeper->chances, move);
    if (place.over) {
        add_ending(sweeper, row, place.total, chance);
    } else if (place.total > state) {
        add_multiples(sweeper->ring, row, row_of(sweeper, state, place.total), chance,
                      sweeper->width);
    } else {
        size_t column = column_of(sweeper, place.total);
        assert(column < sweeper->capacity);
        sweeper->width += column == sweeper->width;
        sweeper->opens[column] = place.total;
        add_multiples(sweeper->ring, vector_at(row, column), chance, scratch(sweeper, ONE), 1);
    }
}

/* The row of a draw before its moves are added. */
static void begin_row(const struct sweeper *sweeper, struct vector row)
{
    vector_zero(sweeper->ring, row, sweeper->width);
    if (sweeper->payoff->draws)
        scalar_set(sweeper->ring, vector_at(row, FIRST_PAYOFF), 1);
}

/* Open states */

static bool is_trap(struct sweeper *sweeper, int64_t state, struct vector rest)
{
    struct traps *traps = sweeper->traps;
    if (sweeper->ring->kind == LABELS && rest.at->word == 0) {
        traps->at = make_room(traps->at, traps->count, &traps->capacity, sizeof *traps->at);
        traps->at[traps->count++] = state;
    }
    return sweeper->next_trap < traps->count && traps->at[sweeper->next_trap] == state;
}

/* In place of 1 - loop it takes the sum of the chances to go elsewhere (Grassmann, Taksar and
 * Heyman), so that nothing is subtracted. */
static void solve_for_itself(struct sweeper *sweeper, struct vector *row, int64_t state,
                             size_t column)
{
    struct semiring *ring = sweeper->ring;
    struct vector rest = scratch(sweeper, REST), solved = sweeper->spare;
    scalar_move(ring, scratch(sweeper, LOOP), vector_at(*row, column));
    vector_zero(ring, rest, 1);
    for (size_t i = ENDED; i < sweeper->width; i = i == ENDED ? sweeper->fixed : i + 1)
        add_multiples(ring, rest, vector_at(*row, i), scratch(sweeper, ONE), 1);
    if (is_trap(sweeper, state, rest)) {
        scalar_set(ring, vector_at(solved, ENDED), 1);
        if (ring->kind == LABELS)
            solved.at[ENDED].word = FIRST_TRAP + sweeper->next_trap;
        sweeper->next_trap++;
    } else {
        sum_loops(ring, rest, scratch(sweeper, LOOP));
        add_multiples(ring, solved, *row, rest, sweeper->width);
    }
    vector_zero(ring, *row, sweeper->width);
    sweeper->spare = *row;
    *row = solved;
}

/* The last column takes its place. Those past the width are 0 in every row. */
static void close_column(struct sweeper *sweeper, struct vector own, size_t column)
{
    struct semiring *ring = sweeper->ring;
    size_t last = --sweeper->width;
    sweeper->opens[column] = sweeper->opens[last];
    scalar_move(ring, vector_at(own, column), vector_at(own, last));
    for (size_t i = 0; i < sweeper->row_count; i++) {
        struct vector row = sweeper->rows[i].row;
        if (row.at == own.at)
            continue;
        scalar_move(ring, scratch(sweeper, LOOP), vector_at(row, column));
        scalar_move(ring, vector_at(row, column), vector_at(row, last));
        add_multiples(ring, row, own, scratch(sweeper, LOOP), sweeper->width);
    }
}

/* One state */

static void keep_if_needed(struct sweeper *sweeper, struct vector row, int64_t state)
{
    for (size_t i = sweeper->slots; i < sweeper->row_count; i++) {
        if (sweeper->rows[i].span.low >= state) {
            vector_free(sweeper->rows[i].row);
            sweeper->rows[i--] = sweeper->rows[--sweeper->row_count];
        }
    }
    const struct intervals *kept = &sweeper->chain->layout.kept;
    struct interval span = {state, state};
    for (; sweeper->next_kept < kept->count && kept->at[sweeper->next_kept].high >= state;
         sweeper->next_kept++)
        if (kept->at[sweeper->next_kept].high == state)
            span.low = lower(span.low, kept->at[sweeper->next_kept].low);
    if (span.low == state)
        return;
    sweeper->rows =
        make_room(sweeper->rows, sweeper->row_count, &sweeper->row_capacity, sizeof *sweeper->rows);
    sweeper->rows[sweeper->row_count++] =
        (struct kept_row){copy_of(sweeper, row, sweeper->capacity), span};
}

static void save_if_needed(struct sweeper *sweeper, struct vector row, int64_t state, bool was_open)
{
    size_t before = sweeper->next_wanted;
    while (sweeper->next_wanted < sweeper->wanted.count &&
           sweeper->wanted.at[sweeper->next_wanted].high == state)
        sweeper->next_wanted++;
    if (sweeper->next_wanted == before && !(was_open && before > 0))
        return;
    size_t count = sweeper->width - sweeper->fixed;
    int64_t *opens = count ? memcpy(allocate(count, sizeof *opens), sweeper->opens + sweeper->fixed,
                                    count * sizeof *opens)
                           : NULL;
    sweeper->saved = make_room(sweeper->saved, sweeper->saved_count, &sweeper->saved_capacity,
                               sizeof *sweeper->saved);
    sweeper->saved[sweeper->saved_count++] =
        (struct saved_row){state, copy_of(sweeper, row, sweeper->width), opens, count};
}

static void step(struct sweeper *sweeper, int64_t state)
{
    struct vector *row = row_above(sweeper, 0);
    begin_row(sweeper, *row);
    for (size_t move = 0; move < sweeper->chain->moves->weights.length; move++)
        add_move(sweeper, *row, state, move);
    size_t column = column_of(sweeper, state);
    bool is_open = column < sweeper->width;
    if (is_open) {
        solve_for_itself(sweeper, row, state, column);
        close_column(sweeper, *row, column);
    }
    save_if_needed(sweeper, *row, state, is_open);
    keep_if_needed(sweeper, *row, state);
}

/* A stretch */

/* Splits a draw from within a stretch into the chances of its plain steps and a row for the rest.
 * A face 0 is drawn again at once; the mean number of such draws comes after the steps. */
static void split_draw(struct sweeper *sweeper, int64_t state, struct vector steps,
                       struct vector others)
{
    struct semiring *ring = sweeper->ring;
    const struct moves *moves = sweeper->chain->moves;
    struct vector again = vector_at(steps, sweeper->slots - 1), loop = scratch(sweeper, LOOP);
    vector_zero(ring, loop, 1);
    for (size_t i = 0; i < moves->weights.length; i++)
        add_multiples(ring, moves->faces[i] ? again : loop, vector_at(sweeper->chances, i),
                      scratch(sweeper, ONE), 1);
    sum_loops(ring, again, loop);

    struct vector rest = sweeper->spare;
    begin_row(sweeper, rest);
    for (size_t i = 0; i < moves->weights.length; i++) {
        if (moves->faces[i] > 0)
            add_multiples(ring, vector_at(steps, (size_t)moves->faces[i] - 1),
                          vector_at(sweeper->chances, i), again, 1);
        else if (moves->faces[i] < 0)
            add_move(sweeper, rest, state, i);
    }
    add_multiples(ring, others, rest, again, sweeper->width);
    vector_zero(ring, rest, sweeper->width);
}

/* Leaves the rows of the stretch's lowest states in the window. */
static void leap(struct sweeper *sweeper, int64_t low, int64_t high)
{
    struct semiring *ring = sweeper->ring;
    size_t window = sweeper->slots - 1;
    struct vector steps = new_row(sweeper, window + 1),
                  others = new_row(sweeper, sweeper->capacity);
    split_draw(sweeper, high, steps, others);
    struct stretch stretch;
    stretch_init(&stretch, ring, steps, window, (uint64_t)(high - low) + 1 - window);
    struct vector *rows = allocate(window, sizeof *rows);
    for (size_t i = window; i-- > 0;) {
        stretch_extend(&stretch, 1);
        rows[i] = new_row(sweeper, sweeper->capacity);
        add_multiples(ring, rows[i], others, stretch_moves(&stretch), sweeper->width);
        for (size_t j = 0; j < window && semiring_goes_on(ring); j++)
            add_multiples(ring, rows[i], *row_above(sweeper, j), vector_at(stretch.landings, j),
                          sweeper->width);
    }
    for (size_t i = 0; i < window; i++) {
        vector_free(*row_above(sweeper, i));
        *row_above(sweeper, i) = rows[i];
    }
    free(rows);
    stretch_clear(&stretch);
    vector_free(steps);
    vector_free(others);
}

/* The whole */

static bool is_finished(const struct sweeper *sweeper)
{
    return (sweeper->next_wanted == sweeper->wanted.count && sweeper->width == sweeper->fixed) ||
           !semiring_goes_on(sweeper->ring);
}

/* Each state adds the factor S to the determinant, times its pivot. */
static void sweep_legs(struct sweeper *sweeper)
{
    const struct chain *chain = sweeper->chain;
    const struct intervals *legs = &chain->layout.legs;
    uint64_t stepped = 0, leapt = 0;
    for (const struct interval *leg = legs->at;
         leg < legs->at + legs->count && !is_finished(sweeper); leg++) {
        if (leg > legs->at && chain->holds(chain, leg->high + 1)) {
            leap(sweeper, leg->high + 1, leg[-1].low - 1);
            stepped++;
            leapt += (uint64_t)(leg[-1].low - leg->high) - 2;
        }
        for (int64_t state = leg->high; state >= leg->low && !is_finished(sweeper); state--) {
            sweeper->slot = (sweeper->slot ? sweeper->slot : sweeper->slots) - 1;
            if (chain->holds(chain, state)) {
                step(sweeper, state);
                stepped++;
            }
        }
    }
    mpz_t moving;
    mpz_init_set(moving, chain->moves->total);
    for (size_t i = 0; i < chain->moves->weights.length && leapt > 0; i++)
        if (chain->moves->faces[i] == 0)
            mpz_sub(moving, moving, chain->moves->weights.at[i]);
    note_power(sweeper->ring, moving, leapt);
    note_power(sweeper->ring, chain->moves->total, stepped);
    mpz_clear(moving);
    if (sweeper->payoff->pairs)
        square_denominator(sweeper->ring);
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

static void gather_results(struct sweeper *sweeper, struct vector results)
{
    struct semiring *ring = sweeper->ring;
    struct vector one = scratch(sweeper, ONE);
    for (size_t i = sweeper->saved_count; i-- > 0 && semiring_goes_on(ring);) {
        const struct saved_row *saved = &sweeper->saved[i];
        for (size_t j = 0; j < saved->open_count; j++)
            add_multiples(ring, saved->row, value_of(sweeper, saved->opens[j]),
                          vector_at(saved->row, sweeper->fixed + j), sweeper->fixed);
    }
    for (uint64_t i = 0; i < sweeper->chain->starts && semiring_goes_on(ring); i++) {
        struct place start = sweeper->chain->start(sweeper->chain, i);
        struct vector result = vector_at(results, i * result_width(sweeper->payoff));
        if (start.over) {
            add_ending(sweeper, result, start.total, one);
            continue;
        }
        struct vector value = value_of(sweeper, start.total);
        add_multiples(ring, result, value, one, sweeper->fixed);
        if (sweeper->payoff->pairs)
            add_multiples(ring, vector_at(result, sweeper->fixed),
                          vector_at(value, value.stride + FIRST_PAYOFF), one, 1);
    }
}

static void sweeper_clear(struct sweeper *sweeper)
{
    for (size_t i = 0; i < sweeper->row_count; i++)
        vector_free(sweeper->rows[i].row);
    for (size_t i = 0; i < sweeper->saved_count; i++) {
        vector_free(sweeper->saved[i].row);
        free(sweeper->saved[i].opens);
    }
    vector_free(sweeper->chances);
    vector_free(sweeper->scratch);
    vector_free(sweeper->spare);
    free(sweeper->rows);
    free(sweeper->saved);
    free(sweeper->opens);
    free(sweeper->wanted.at);
}

void sweep(const struct chain *chain, const struct payoff *payoff, struct traps *traps,
           struct semiring *ring, struct vector results)
{
    size_t fixed = FIRST_PAYOFF + payoff->columns, slots = chain->layout.window + 1;
    struct sweeper sweeper = {chain,
                              payoff,
                              traps,
                              ring,
                              .fixed = fixed,
                              .width = fixed,
                              .capacity = fixed + chain->layout.most_drops + 1,
                              .slots = slots,
                              .row_count = slots,
                              .row_capacity = slots};
    sweeper.chances = new_row(&sweeper, chain->moves->weights.length);
    sweeper.scratch = new_row(&sweeper, SCRATCH_COUNT);
    sweeper.spare = new_row(&sweeper, sweeper.capacity);
    sweeper.opens = allocate(sweeper.capacity, sizeof *sweeper.opens);
    sweeper.rows = allocate(slots, sizeof *sweeper.rows);
    for (size_t i = 0; i < slots; i++)
        sweeper.rows[i].row = new_row(&sweeper, sweeper.capacity);
    set_chances(ring, sweeper.chances, chain->moves->weights, chain->moves->total);
    scalar_set(ring, scratch(&sweeper, ONE), 1);
    for (uint64_t i = chain->starts; i-- > 0;) {
        struct place start = chain->start(chain, i);
        if (!start.over)
            add_interval(&sweeper.wanted, start.total, start.total);
    }
    sort_intervals(&sweeper.wanted);

    sweep_legs(&sweeper);
    gather_results(&sweeper, results);
    sweeper_clear(&sweeper);
}

/* docs/algorithms.md has the argument for the roundings. */
struct effort sweep_effort(const struct chain *chain, const struct payoff *payoff)
{
    enum { STATE_CALLS = 2, ROW_CALLS = 2, ROW_BYTES = 128 };
    const struct layout *layout = &chain->layout;
    double planes = payoff->pairs ? 2 : 1, products = payoff->pairs ? 3 : 1;
    double window = (double)layout->window, rows = window + 1 + (double)layout->most_kept;
    double opens = (double)layout->most_drops,
           width = FIRST_PAYOFF + (double)payoff->columns + opens + 1;
    double states = layout_states(layout), starts = (double)chain->starts;
    double leaps = (double)excess(layout->legs.count, 1);
    double saved = fmin(starts + layout->pivots, layout->stepped);
    struct effort leap = stretch_effort(window, states / fmax(leaps, 1));
    double row_sums = layout->stepped * chain->move_count + layout->pivots * (rows + 1) +
                      leaps * window * (window + 1) + saved + starts;
    return (struct effort){
        .calls = row_sums + STATE_CALLS * layout->stepped +
                 layout->pivots * (ROW_CALLS * rows + opens) + saved * opens + leaps * leap.calls,
        .products = products * (row_sums * (width - (opens + 1) / 3) +
                                saved * opens * (width - opens) + leaps * leap.products),
        .inverses = layout->pivots + leaps + 1,
        .scalars = planes * ((rows + (leaps ? window : 0) + saved + 2) * width + chain->move_count +
                             (leaps ? leap.scalars : 0)),
        .bytes = (rows + saved + starts) * ROW_BYTES + saved * opens * sizeof(int64_t) +
                 (double)layout->most_kept * ROW_BYTES,
        .results = starts * (double)result_width(payoff),
        .roundings = 16 * (row_sums + saved * opens + 1) * (states + 1) *
                     (4 * window + 2 * chain->move_count + 2 * opens + 32),
        .exact_bits =
            planes * (states * chain->total_bits + (payoff->draws ? log2(states + 1) : 0)) +
            payoff->bits,
    };
}
