#include "engine/board/sweep/stepper.h"

#include "base/alloc.h"

#include <stdlib.h>

static void set_steps(struct stepper *stepper, const struct moves *moves, struct vector chances)
{
    struct semiring *ring = stepper->ring;
    struct vector draws = draws_a_step(stepper), loop = vector_at(draws, 1);
    for (size_t i = 0; i < moves->weights.length; i++)
        add_vector(ring, moves->faces[i] ? draws : loop, vector_at(chances, i), 1);
    sum_loops(ring, draws, loop);
    note_power(ring, moves->total, 1); /* This makes a whole number of that divisor. */
    for (size_t i = moves->weights.length; i-- > 0 && moves->faces[i] > 0;) {
        size_t step = (size_t)moves->faces[i];
        stepper->shortest = move_flies(moves, i) ? stepper->shortest : step;
        add_multiples(ring, chance_of_step(stepper, step), vector_at(chances, i), draws, 1);
    }
}

/* Sorts the steps into long runs and others. The others are joined into one interval across a gap
 * that is too short for a long run, so that one call takes them all. */
static void group_steps(struct stepper *stepper, const struct moves *moves)
{
    struct intervals *others = &stepper->others;
    for (size_t move = 0, run = 0; move < moves->weights.length; move++) {
        int64_t face = moves->faces[move];
        size_t count =
            run < moves->run_count && moves->runs[run].first == move ? moves->runs[run++].count : 1;
        if (count >= SHORTEST_WINDOW) {
            add_interval(&stepper->runs, face, face + (int64_t)count - 1);
            move += count - 1;
        } else if (others->count && face - others->at[others->count - 1].high < SHORTEST_WINDOW) {
            others->at[others->count - 1].high = face;
        } else if (face > 0) {
            add_interval(others, face, face);
        }
    }
}

void stepper_init(struct stepper *stepper, struct semiring *ring, const struct chain *chain,
                  struct vector chances)
{
    size_t longest = chain->layout.rise;
    *stepper = (struct stepper){ring, longest, longest,
                                .chances = vector_new(ring, longest + 2, chances.pitch)};
    set_steps(stepper, chain->moves, chances);
    group_steps(stepper, chain->moves);
    const struct intervals *runs = &stepper->runs;
    stepper->windows = allocate(runs->count, sizeof *stepper->windows);
    for (size_t i = 0; i < runs->count; i++)
        window_init(&stepper->windows[i], ring, interval_length(runs->at[i]), 1, chances.pitch);
}

void stepper_clear(struct stepper *stepper)
{
    for (size_t i = 0; i < stepper->runs.count; i++)
        window_clear(&stepper->windows[i]);
    free(stepper->windows);
    free(stepper->runs.at);
    free(stepper->others.at);
    vector_free(stepper->chances);
}

/* Adds to one total what the steps of a run bring it from the first `count`. */
static void gather(const struct stepper *stepper, size_t run, struct vector totals, size_t count,
                   size_t total)
{
    struct window *window = &stepper->windows[run];
    size_t step = (size_t)stepper->runs.at[run].low;
    if (total < step || total - step + 1 >= count + window->length)
        return;
    struct vector newest = window_vacate(window, 1);
    if (total - step < count)
        add_multiples(stepper->ring, newest, chance_of_step(stepper, step),
                      vector_at(totals, total - step), 1);
    window_push(window, 1);
    window_add_sum(window, vector_at(totals, total), 1);
}

void take_steps(const struct stepper *stepper, struct vector totals, size_t count)
{
    const struct intervals *runs = &stepper->runs, *others = &stepper->others;
    for (size_t i = 0; i < runs->count; i++)
        window_empty(&stepper->windows[i]);
    size_t end = count + (runs->count ? stepper->longest : 0);
    for (size_t total = 0; total < end && semiring_goes_on(stepper->ring); total++) {
        for (size_t i = 0; i < runs->count; i++)
            gather(stepper, i, totals, count, total);
        for (size_t i = 0; i < others->count && total < count; i++) {
            size_t step = (size_t)others->at[i].low;
            add_multiples(stepper->ring, vector_at(totals, total + step),
                          chance_of_step(stepper, step), vector_at(totals, total),
                          interval_length(others->at[i]));
        }
    }
}
