#include "engine/board/sweep/leap.h"

#include "base/alloc.h"
#include "engine/board/numbers/convolution.h"
#include "engine/board/sweep/doubling.h"
#include "engine/board/sweep/draw.h"

#include <stdlib.h>

/* Returns a row with what a draw adds besides its move by a number: its reward, and the moves of
 * lose and reset. These are the same from every state of the stretch. */
static struct vector row_of_a_draw(struct front *front, struct interval stretch)
{
    const struct moves *moves = front->chain->moves;
    struct vector draw = begin_draw(front, stretch.high);
    for (size_t i = 0; i < moves->weights.length && !face_is_number(moves->faces[i]); i++)
        add_move(front, draw, stretch.high, i);
    return draw;
}

/* With no negative face */

/* Each state of a stretch multiplies the denominator by the weight of the faces other than 0. */
static void note_states(const struct front *front, uint64_t count)
{
    const struct moves *moves = front->chain->moves;
    mpz_t moving;
    mpz_init_set(moving, moves->total);
    for (size_t i = 0; i < moves->weights.length; i++)
        if (moves->faces[i] == 0)
            mpz_sub(moving, moving, moves->weights.at[i]);
    note_power(front->ring, moving, count);
    mpz_clear(moving);
}

/* From i above the stretch's lowest state, play lands i + j above the front with the j-th chance of
 * the landings. So each column of the new rows is the middle of a convolution. This sets the last
 * `count` of the `rise` new rows. */
static void land(struct front *front, const struct powering *powering, struct vector *rows,
                 size_t count)
{
    struct semiring *ring = front->ring;
    size_t rise = powering->stepper.longest, last = 2 * rise - 2;
    struct vector above = front_new_vector(front, last + 1), below = front_new_vector(front, count);
    for (size_t column = 0; column < front->columns.width && semiring_goes_on(ring); column++) {
        for (size_t i = 0; i <= last; i++)
            scalar_copy(ring, vector_at(above, last - i), vector_at(*front_row(front, i), column));
        add_convolution(ring, (struct polynomial){below, count}, rise - 1,
                        (struct polynomial){powering->landings, rise},
                        (struct polynomial){above, last + 1});
        for (size_t i = 0; i < count; i++)
            scalar_move(ring, vector_at(rows[rise - 1 - i], column), vector_at(below, i));
    }
    vector_free(above);
    vector_free(below);
}

static void leap_by_powering(struct front *front, struct powering *powering, uint64_t length,
                             struct vector draw, struct vector *rows)
{
    struct semiring *ring = front->ring;
    const struct stepper *stepper = &powering->stepper;
    if (!powering->landings.at)
        powering_init(powering, ring, front->chain, front->chances);
    size_t rise = stepper->longest;
    /* If the landings are periodic, only one period of the new rows needs a convolution. */
    size_t period = powering_cross(powering, length) ? stepper->shortest : rise;
    struct vector draws = front->scratch[0];
    set_multiples(ring, draws, powering_mean_steps(powering), draws_a_step(stepper), 1);
    land(front, powering, rows, period);
    for (size_t i = rise; i-- > 0;) {
        if (i + period >= rise)
            add_multiples(ring, rows[i], draw, draws, front->columns.width);
        else
            add_multiples(ring, rows[i], rows[i + period], chance_of_step(stepper, period),
                          front->columns.width);
    }
    note_states(front, length);
}

/* With negative faces */

static size_t longest_fall(const struct moves *moves)
{
    size_t i = 0;
    while (i < moves->weights.length && !face_is_number(moves->faces[i]))
        i++;
    return i < moves->weights.length && moves->faces[i] < 0 ? (size_t)-moves->faces[i] : 0;
}

static void leap_by_doubling(struct front *front, struct segment *segment, struct interval stretch,
                             struct vector draw, struct vector *rows)
{
    struct semiring *ring = front->ring;
    segment_cross(segment, ring, front->chain->moves, front->chances, interval_length(stretch));
    for (size_t i = 0; i < segment->ups + segment->downs && semiring_goes_on(ring); i++) {
        struct vector from = segment_row(segment, i), exits = vector_at(from, FIRST_CHANNEL);
        add_multiples(ring, rows[i], draw, vector_at(from, SEGMENT_DRAWS), front->columns.width);
        for (size_t j = 0; j < segment->ups; j++)
            add_multiples(ring, rows[i], *front_row(front, j), vector_at(exits, j),
                          front->columns.width);
        for (size_t j = 0; j < segment->downs; j++)
            add_vector(ring, vector_at(rows[i], front_open(front, stretch.low - 1 - (int64_t)j)),
                       vector_at(exits, segment->ups + j), 1);
    }
    vector_free(segment->rows);
}

size_t leap(struct front *front, struct powering *powering, struct interval stretch)
{
    struct segment segment = {front->chain->layout.rise,
                              .downs = longest_fall(front->chain->moves)};
    size_t count = segment.ups + segment.downs;
    struct vector draw = row_of_a_draw(front, stretch), *rows = allocate(count, sizeof *rows);
    for (size_t i = 0; i < count; i++)
        rows[i] = front_take_row(front);
    if (segment.downs > 0)
        leap_by_doubling(front, &segment, stretch, draw, rows);
    else
        leap_by_powering(front, powering, interval_length(stretch), draw, rows);
    front_release_row(front, &draw);
    front_move(front, stretch.low, rows, count);
    free(rows);
    return segment.downs;
}
