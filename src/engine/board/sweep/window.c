#include "engine/board/sweep/window.h"

void window_init(struct window *window, struct semiring *ring, size_t length, size_t columns,
                 bool derivatives)
{
    *window = (struct window){ring, length, columns, 0,
                              vector_new(ring, (length + 1) * columns, derivatives)};
}

void window_clear(struct window *window)
{
    vector_free(window->rows);
}

struct vector window_vacate(struct window *window, size_t width)
{
    struct vector row = window_row(window, window->next);
    vector_zero(window->ring, row, width);
    return row;
}

void window_push(struct window *window, size_t width)
{
    struct vector young = window_row(window, window->length);
    add_vector(window->ring, young, window_row(window, window->next), width);
    if (++window->next < window->length)
        return;
    while (--window->next > 0)
        add_vector(window->ring, window_row(window, window->next - 1),
                   window_row(window, window->next), width);
    vector_zero(window->ring, young, width);
}

void window_add_sum(const struct window *window, struct vector sum, size_t width)
{
    add_vector(window->ring, sum, window_row(window, window->next), width);
    add_vector(window->ring, sum, window_row(window, window->length), width);
}

void window_empty(struct window *window)
{
    vector_zero(window->ring, window->rows, (window->length + 1) * window->columns);
}
