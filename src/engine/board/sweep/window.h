/* A sliding window gives the sum of the last rows that were pushed into it, in constant time for
 * each row and by additions alone. It is a queue as two stacks (van Herk; Gil and Werman).
 *
 * One array holds both stacks. The rows before `next` are the young ones, as they were pushed. Each
 * row from `next` on is an old one plus all the old ones that were pushed after it. When the young
 * rows fill the array, one pass of additions makes them the old ones. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_WINDOW_H
#define NEW21_ENGINE_BOARD_SWEEP_WINDOW_H

#include "engine/board/numbers/semiring.h"

struct window {
    struct semiring *ring;
    size_t length, columns, next;
    struct vector rows; /* One more row follows the stacks. It is the sum of the young rows. */
};

/* Makes a window that holds `length` rows of zeros. The functions below work on the first `width`
 * of its columns. */
void window_init(struct window *window, struct semiring *ring, size_t length, size_t columns,
                 bool derivatives);
void window_clear(struct window *window);

/* The index goes up to `length`. A linear map may be applied to the window, by applying it to each
 * of these rows. */
static inline struct vector window_row(const struct window *window, size_t index)
{
    return vector_at(window->rows, index * window->columns);
}

/* Drops the oldest row, and returns a row of zeros. The caller fills it, and then pushes it. */
struct vector window_vacate(struct window *window, size_t width);
void window_push(struct window *window, size_t width);

/* Adds the sum of the window's rows to `sum`. No term passes more than `length` + 2 additions. */
void window_add_sum(const struct window *window, struct vector sum, size_t width);

/* Sets all rows to 0. */
void window_empty(struct window *window);

#endif
