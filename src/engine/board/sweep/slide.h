/* A slide is the window of one run in a sweep. The aim of a move is its state plus its face. Moves
 * with one aim lead to one place, so the window slides over the aims of the run.
 *
 * Each pivot must be substituted into every row of the window. Where pivots are many, the slide
 * defers that, so that their cost does not grow with the run. The young rows then stay in terms of
 * the states that were open when each was pushed, and the old ones in terms of those at the last
 * turn of the stacks. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_SLIDE_H
#define NEW21_ENGINE_BOARD_SWEEP_SLIDE_H

#include "engine/board/intervals.h"
#include "engine/board/sweep/window.h"

/* The columns of a sweep's rows: those before the open states, those in use, and all. The columns
 * that are not in use are 0. */
struct columns {
    size_t fixed, width, capacity;
};

/* The solved row of an open state. The state had this column, and the column `last` has taken its
 * place, so that `last` is the new width. */
struct pivot {
    struct vector row;
    size_t column, last;
};

/* Replaces a row's chance to meet the pivot's state by that multiple of the pivot's row. */
void substitute(struct semiring *ring, struct vector row, struct pivot pivot,
                struct vector scratch);

struct slide {
    size_t first; /* The first move of the run. */
    struct window window;
    const struct columns *columns;
    int64_t aim;              /* The least aim in the window. */
    struct intervals endings; /* If the face is the outcome, the aims so far that end play. */
    struct vector overshoots; /* Sums of the moves from each one on, for when these overshoot. */

    /* The rest is for a slide that defers. The basis has the present row of each state that was
     * open at the last turn, and then a row for scratch. */
    struct vector basis;
    struct pivot *pivots; /* Those since that turn. The first `pivots_made` have a row. */
    size_t pivot_count, pivots_made, pivot_capacity;
    size_t *pivots_before; /* For each young row, how many of them came before it. */
};

/* The slide borrows the columns. */
void slide_init(struct slide *slide, struct semiring *ring, const struct columns *columns,
                size_t length, bool derivatives, bool defers);
void slide_clear(struct slide *slide);

/* These are like the functions of a window, for the columns in use. */
struct vector slide_vacate(struct slide *slide);
void slide_push(struct slide *slide);
void slide_add_sum(const struct slide *slide, struct vector sum);

void slide_substitute(struct slide *slide, struct pivot pivot, struct vector scratch);

#endif
