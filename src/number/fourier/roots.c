#include "number/fourier/roots.h"

#include "number/fourier/fourier.h"

#include <math.h>

enum { TOPS = 4, LEVELS = 16 };

/* The level of `width` nodes under `top` starts at the node top * width. The last level under WHOLE
 * has a node for each point, and ends after all other levels. */
static struct roots table[(WHOLE + 1) * MOST_FOURIER_LENGTH / 2 / 4];
static atomic_size_t made[TOPS]; /* the width down to which each tree is made for good */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* A root is made by fewer than 50 products in the 64 bits of a long double on x86-64. So its error
 * is almost all from the last rounding to doubles. */
struct wide {
    long double re, im;
};

static struct wide product_of(struct wide a, struct wide b)
{
    return (struct wide){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static struct wide turned_by(long double turns)
{
    return (struct wide){cosl(2 * M_PIl * turns), sinl(2 * M_PIl * turns)};
}

/* Fills in `count` nodes in a row, the first of which has this root. The roots of the second half
 * are those of the first half times steps[0]. */
static void make_nodes(size_t first, size_t count, struct wide root, const struct wide *steps)
{
    if (count > 1) {
        make_nodes(first, count / 2, root, steps + 1);
        make_nodes(first + count / 2, count / 2, product_of(root, *steps), steps + 1);
        return;
    }
    struct wide power = root;
    for (size_t i = 0; i < 3; i++, power = product_of(power, root)) {
        table[first / 4].power[i].re[first % 4] = (double)power.re;
        table[first / 4].power[i].im[first % 4] = (double)power.im;
    }
}

static void make_level(size_t top, size_t width)
{
    static const long double twelfths[TOPS] = {3, 9, 1, 5}; /* of a turn, in each top's w^4 */
    struct wide steps[LEVELS] = {{0, 0}};
    for (size_t i = 0; (size_t)1 << i < width; i++)
        steps[i] = turned_by(ldexpl(0.25L, (int)i) / width);
    make_nodes(top * width, width, turned_by(twelfths[top - WHOLE] / 48 / width), steps);
}

const struct roots *fourier_roots(size_t top, size_t width)
{
    atomic_size_t *known = &made[top - WHOLE];
    if (atomic_load(known) >= width)
        return table;
    pthread_mutex_lock(&lock);
    for (size_t next = greater(2 * atomic_load(known), 1); next <= width; next *= 2) {
        make_level(top, next);
        atomic_store(known, next);
    }
    pthread_mutex_unlock(&lock);
    return table;
}
