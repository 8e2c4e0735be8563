#include "engine/board/sweep/slide.h"

#include "base/alloc.h"

#include <stdlib.h>

void substitute(struct semiring *ring, struct vector row, struct pivot pivot, struct vector scratch)
{
    scalar_move(ring, scratch, vector_at(row, pivot.column));
    scalar_move(ring, vector_at(row, pivot.column), vector_at(row, pivot.last));
    add_multiples(ring, row, pivot.row, scratch, pivot.last);
}

void slide_init(struct slide *slide, struct semiring *ring, const struct columns *columns,
                size_t length, bool derivatives, bool defers)
{
    *slide = (struct slide){.columns = columns};
    window_init(&slide->window, ring, length, columns->capacity, derivatives);
    if (!defers)
        return;
    size_t rows = columns->capacity - columns->fixed + 1;
    slide->basis = vector_new(ring, rows * columns->capacity, derivatives);
    slide->pivots_before = allocate(length, sizeof *slide->pivots_before);
}

void slide_clear(struct slide *slide)
{
    window_clear(&slide->window);
    free(slide->endings.at);
    vector_free(slide->overshoots);
    vector_free(slide->basis);
    for (size_t i = 0; i < slide->pivots_made; i++)
        vector_free(slide->pivots[i].row);
    free(slide->pivots);
    free(slide->pivots_before);
}

/* The basis */

static struct vector basis_row(const struct slide *slide, size_t column)
{
    return vector_at(slide->basis, (column - slide->columns->fixed) * slide->columns->capacity);
}

static void reset_basis(const struct slide *slide)
{
    const struct columns *columns = slide->columns;
    vector_zero(slide->window.ring, slide->basis,
                (columns->capacity - columns->fixed) * columns->capacity);
    for (size_t i = columns->fixed; i < columns->width; i++)
        scalar_set(slide->window.ring, vector_at(basis_row(slide, i), i), 1);
}

/* Adds a row that is in terms of the basis to one in terms of the present open states. */
static void add_translated(const struct slide *slide, struct vector sum, struct vector row)
{
    const struct columns *columns = slide->columns;
    add_vector(slide->window.ring, sum, row, columns->fixed);
    for (size_t i = columns->fixed; i < columns->capacity; i++)
        add_multiples(slide->window.ring, sum, basis_row(slide, i), vector_at(row, i),
                      columns->width);
}

/* Returns the scratch row, which holds the translation. */
static struct vector translated(const struct slide *slide, struct vector row)
{
    struct vector scratch = basis_row(slide, slide->columns->capacity);
    vector_zero(slide->window.ring, scratch, slide->columns->capacity);
    add_translated(slide, scratch, row);
    return scratch;
}

/* Makes the basis that of the states that were open before this pivot. */
static void go_back_over(const struct slide *slide, struct pivot pivot)
{
    struct semiring *ring = slide->window.ring;
    struct vector value = translated(slide, pivot.row);
    if (pivot.column < pivot.last)
        vector_copy(ring, basis_row(slide, pivot.last), basis_row(slide, pivot.column),
                    slide->columns->width);
    vector_copy(ring, basis_row(slide, pivot.column), value, slide->columns->width);
}

/* All rows are young. This puts them in terms of the present open states, from the newest back. */
static void catch_up(struct slide *slide)
{
    reset_basis(slide);
    for (size_t i = slide->window.length; i-- > 0 && semiring_goes_on(slide->window.ring);) {
        while (slide->pivot_count > slide->pivots_before[i])
            go_back_over(slide, slide->pivots[--slide->pivot_count]);
        struct vector row = window_row(&slide->window, i);
        vector_copy(slide->window.ring, row, translated(slide, row), slide->columns->capacity);
    }
    slide->pivot_count = 0;
    reset_basis(slide);
}

static void record(struct slide *slide, struct pivot pivot)
{
    struct semiring *ring = slide->window.ring;
    size_t capacity = slide->columns->capacity;
    if (slide->pivot_count == slide->pivots_made) {
        slide->pivots = make_room(slide->pivots, slide->pivots_made, &slide->pivot_capacity,
                                  sizeof *slide->pivots);
        slide->pivots[slide->pivots_made++].row = vector_new(ring, capacity, pivot.row.pitch);
    }
    struct pivot *copy = &slide->pivots[slide->pivot_count++];
    vector_copy(ring, copy->row, pivot.row, capacity);
    *copy = (struct pivot){copy->row, pivot.column, pivot.last};
}

/* The window */

struct vector slide_vacate(struct slide *slide)
{
    const struct columns *columns = slide->columns;
    return window_vacate(&slide->window, slide->basis.at ? columns->capacity : columns->width);
}

void slide_push(struct slide *slide)
{
    struct window *window = &slide->window;
    if (slide->basis.at) {
        slide->pivots_before[window->next] = slide->pivot_count;
        if (window->next + 1 == window->length)
            catch_up(slide);
    }
    window_push(window, slide->columns->width);
}

void slide_add_sum(const struct slide *slide, struct vector sum)
{
    const struct window *window = &slide->window;
    if (!slide->basis.at) {
        window_add_sum(window, sum, slide->columns->width);
        return;
    }
    add_translated(slide, sum, window_row(window, window->next));
    add_vector(window->ring, sum, window_row(window, window->length), slide->columns->width);
}

void slide_substitute(struct slide *slide, struct pivot pivot, struct vector scratch)
{
    const struct window *window = &slide->window;
    substitute(window->ring, window_row(window, window->length), pivot, scratch);
    if (!slide->basis.at) {
        for (size_t i = 0; i < window->length; i++)
            substitute(window->ring, window_row(window, i), pivot, scratch);
        return;
    }
    for (size_t i = slide->columns->fixed; i < slide->columns->capacity; i++)
        substitute(window->ring, basis_row(slide, i), pivot, scratch);
    record(slide, pivot);
}
