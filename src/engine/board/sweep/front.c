#include "engine/board/sweep/front.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "engine/board/sweep/price.h"

#include <assert.h>
#include <stdlib.h>

struct vector front_new_vector(const struct front *front, size_t count)
{
    return vector_new(front->ring, count, front->reward->has_derivative);
}

/* A move reads the row of its aim, but the slide of a run reads only the row of its least aim. So
 * if the longest faces make a run, fewer rows are needed than the rise. */
static size_t depth_of(const struct chain *chain)
{
    const struct moves *moves = chain->moves;
    if (moves->run_count == 0)
        return chain->layout.rise;
    struct move_run last = moves->runs[moves->run_count - 1];
    return last.first + last.count < moves->weights.length
               ? chain->layout.rise
               : lesser((uint64_t)moves->faces[last.first], chain->layout.rise);
}

/* A flight is no draw, so its chance has no derivative, and its tag counts none. */
static void set_flights(struct front *front)
{
    struct semiring *ring = front->ring;
    const struct moves *moves = front->chain->moves;
    set_chances(ring, vector_at(front->chances, moves->weights.length), moves->top->weights,
                moves->top->total);
    vector_zero(ring, front->draws, 1);
    for (size_t i = 0; i < moves->weights.length; i++) {
        struct vector chance = vector_at(front->chances, i);
        if (!moves->flies[i])
            add_vector(ring, front->draws, values_of(chance), 1);
        else if (ring->kind == TAGS)
            scalar_set(ring, chance, CAN_HAPPEN);
        else if (chance.pitch)
            vector_zero(ring, derivatives_of(chance), 1);
    }
}

static void set_scalars(struct front *front)
{
    const struct moves *moves = front->chain->moves;
    front->one = front_new_vector(front, 3 + COUNT_OF(front->scratch));
    front->draws = vector_at(front->one, 1);
    front->loop = vector_at(front->one, 2);
    for (size_t i = 0; i < COUNT_OF(front->scratch); i++)
        front->scratch[i] = vector_at(front->one, 3 + i);
    scalar_set(front->ring, front->one, 1);
    scalar_set(front->ring, front->draws, 1);
    front->chances = front_new_vector(front, moves->weights.length +
                                                 (moves->top ? moves->top->weights.length : 0));
    set_chances(front->ring, front->chances, moves->weights, moves->total);
    if (moves->top)
        set_flights(front);
}

void front_init(struct front *front, const struct chain *chain, const struct reward *reward,
                struct traps *traps, struct semiring *ring)
{
    const struct layout *layout = &chain->layout;
    const struct moves *moves = chain->moves;
    size_t fixed = FIRST_REWARD + reward->columns, fall = layout->leaps ? layout_fall(layout) : 0;
    *front = (struct front){chain,
                            reward,
                            traps,
                            ring,
                            .columns = {fixed, fixed, fixed + layout->most_open + fall + 1},
                            .state = layout->highest + 1,
                            .depth = depth_of(chain),
                            .next_release = INT64_MIN};
    front->slots = (layout->leaps ? 2 : 1) * layout->rise + fall + 1;
    front->near = allocate(front->slots, sizeof *front->near);
    front->opens = allocate(front->columns.capacity, sizeof *front->opens);
    set_scalars(front);
    front->slides = allocate(moves->run_count, sizeof *front->slides);
    for (size_t i = 0; i < moves->run_count; i++) {
        struct slide *slide = &front->slides[i];
        struct move_run run = moves->runs[i];
        slide_init(slide, ring, &front->columns, run.count, reward->has_derivative,
                   deferring_pays(layout, (double)run.count));
        slide->first = run.first;
        slide->aim = front->state + moves->faces[run.first] + (int64_t)run.count;
    }
}

void front_clear(struct front *front)
{
    for (size_t i = 0; i < front->held; i++)
        vector_free(*front_row(front, i));
    for (size_t i = 0; i < front->distant_count; i++)
        vector_free(front->distant[i].row);
    for (size_t i = 0; i < front->spare_count; i++)
        vector_free(front->spare[i]);
    for (size_t i = 0; i < front->chain->moves->run_count; i++)
        slide_clear(&front->slides[i]);
    vector_free(front->chances);
    vector_free(front->one);
    free(front->near);
    free(front->slides);
    free(front->distant);
    free(front->spare);
    free(front->opens);
}

/* Rows */

struct vector front_take_row(struct front *front)
{
    return front->spare_count ? front->spare[--front->spare_count]
                              : front_new_vector(front, front->columns.capacity);
}

void front_release_row(struct front *front, struct vector *row)
{
    if (!row->at)
        return;
    vector_zero(front->ring, *row, front->columns.width);
    if (front->spare_count == front->spare_capacity)
        front->spare = make_room(front->spare, front->spare_count, &front->spare_capacity,
                                 sizeof *front->spare);
    front->spare[front->spare_count++] = *row;
    *row = (struct vector){0};
}

struct vector front_row_of(const struct front *front, int64_t state)
{
    if ((size_t)(state - front->state) < front->held)
        if (front_row(front, (size_t)(state - front->state))->at)
            return *front_row(front, (size_t)(state - front->state));
    size_t i = 0;
    while (i < front->distant_count && front->distant[i].span.high != state)
        i++;
    assert(i < front->distant_count);
    return front->distant[i].row;
}

void front_trim(struct front *front, size_t count)
{
    for (; front->held > count; front->held--)
        front_release_row(front, front_row(front, front->held - 1));
}

void front_move(struct front *front, int64_t state, const struct vector *rows, size_t count)
{
    size_t gap = lesser((uint64_t)(front->state - state), front->slots);
    front_trim(front, front->slots - gap);
    front->slot += (front->slot < gap ? front->slots : 0) - gap;
    front->held = front->held ? front->held + gap : count;
    front->state = state;
    for (size_t i = 0; i < count; i++)
        *front_row(front, i) = rows[i];
}

/* Open states */

/* Returns the column of an open state, or the width if the state is not open. */
static size_t column_of(const struct front *front, int64_t state)
{
    size_t column = front->columns.fixed;
    while (column < front->columns.width && front->opens[column] != state)
        column++;
    return column;
}

size_t front_open(struct front *front, int64_t state)
{
    size_t column = column_of(front, state);
    assert(column < front->columns.capacity);
    front->columns.width += column == front->columns.width;
    front->opens[column] = state;
    return column;
}

static bool is_trap(const struct front *front, int64_t state, struct vector rest)
{
    struct traps *traps = front->traps;
    if (front->ring->kind == TAGS && rest.at->word == 0) {
        traps->at = make_room(traps->at, traps->count, &traps->capacity, sizeof *traps->at);
        traps->at[traps->count++] = state;
    }
    return front->next_trap < traps->count && traps->at[front->next_trap] == state;
}

/* Solves the state's equation v = loop v + others for v. The divisor 1 - loop is taken as the sum
 * of the chances to go elsewhere (Grassmann, Taksar and Heyman), so that nothing is subtracted. If
 * that sum is 0, the state is a trap. */
static void solve_for_itself(struct front *front, struct vector *row, int64_t state)
{
    struct semiring *ring = front->ring;
    struct vector rest = front->scratch[0], solved = front_take_row(front);
    scalar_copy(ring, rest, vector_at(*row, ENDED));
    for (size_t i = front->columns.fixed; i < front->columns.width; i++)
        add_vector(ring, rest, vector_at(*row, i), 1);
    if (is_trap(front, state, rest)) {
        scalar_set(ring, vector_at(solved, ENDED),
                   ring->kind == TAGS ? FIRST_TRAP + front->next_trap : 1);
        front->next_trap++;
    } else {
        sum_loops(ring, rest, front->loop);
        add_multiples(ring, solved, *row, rest, front->columns.width);
    }
    vector_zero(ring, front->loop, 1);
    front_release_row(front, row);
    *row = solved;
}

/* Substitutes the solved row of an open state into all other rows, and moves the last column into
 * that state's place. */
static void close_column(struct front *front, struct vector own, size_t column)
{
    struct semiring *ring = front->ring;
    struct pivot pivot = {own, column, --front->columns.width};
    front->opens[column] = front->opens[pivot.last];
    scalar_move(ring, vector_at(own, column), vector_at(own, pivot.last));
    for (size_t i = 0; i < front->held; i++) {
        struct vector row = *front_row(front, i);
        if (row.at && row.at != own.at)
            substitute(ring, row, pivot, front->scratch[0]);
    }
    for (size_t i = 0; i < front->distant_count; i++)
        substitute(ring, front->distant[i].row, pivot, front->scratch[0]);
    for (size_t i = 0; i < front->chain->moves->run_count; i++)
        slide_substitute(&front->slides[i], pivot, front->scratch[0]);
}

bool front_solve(struct front *front, size_t above, int64_t state, bool stays)
{
    struct vector *row = front_row(front, above);
    size_t column = column_of(front, state);
    bool is_open = column < front->columns.width;
    if (is_open) {
        add_vector(front->ring, front->loop, vector_at(*row, column), 1);
        vector_zero(front->ring, vector_at(*row, column), 1);
    }
    if (is_open || stays)
        solve_for_itself(front, row, state);
    if (is_open)
        close_column(front, *row, column);
    return is_open;
}

/* Distant rows, which a move from further below will need */

static void release_distant(struct front *front)
{
    front->next_release = INT64_MIN;
    for (size_t i = front->distant_count; i-- > 0;) {
        if (front->distant[i].span.low < front->state) {
            front->next_release = higher(front->next_release, front->distant[i].span.low);
        } else {
            front_release_row(front, &front->distant[i].row);
            front->distant[i] = front->distant[--front->distant_count];
        }
    }
}

static void store_if_distant(struct front *front)
{
    const struct intervals *distant = &front->chain->layout.distant;
    int64_t state = front->state;
    struct interval span = {state, state};
    for (; front->next_distant < distant->count && distant->at[front->next_distant].high >= state;
         front->next_distant++)
        if (distant->at[front->next_distant].high == state)
            span.low = lower(span.low, distant->at[front->next_distant].low);
    if (span.low == state)
        return;
    struct vector copy = front_take_row(front);
    vector_copy(front->ring, copy, *front_row(front, 0), front->columns.width);
    front->distant = make_room(front->distant, front->distant_count, &front->distant_capacity,
                               sizeof *front->distant);
    front->distant[front->distant_count++] = (struct distant_row){copy, span};
    front->next_release = higher(front->next_release, span.low);
}

void front_pass(struct front *front, size_t least)
{
    if (front->state <= front->next_release)
        release_distant(front);
    store_if_distant(front);
    front_trim(front, greater(front->depth, least));
}
