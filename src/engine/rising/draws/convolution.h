/* The repeated squaring of convolution.c, which an exploding die uses with a draw of its own. */
#ifndef NEW21_ENGINE_RISING_DRAWS_CONVOLUTION_H
#define NEW21_ENGINE_RISING_DRAWS_CONVOLUTION_H

#include "dice/law.h"
#include "engine/rising/draws/shortfall.h"

struct sum_of_draws;

/* Returns new chances, which are those after one more draw. They begin at the same total as the
 * law, and there are at most `room` of them. */
typedef struct poly draw_function(const struct sum_of_draws *sum, size_t room);

struct sum_of_draws {
    struct arithmetic arith;
    uint64_t limit; /* the first total that is cut off */
    struct law law; /* the chances of the totals, over one denominator */
    draw_function *draw;
    const void *die; /* what `draw` knows of the die */
};

/* Sets the numerators of the column. The arithmetic must have its guard bits already. */
void convolve_draws(struct column *column, const struct shortfall *shortfall,
                    const struct arithmetic *arith, draw_function *draw, const void *die);

#endif
