/* The inner loops of the number-theoretic transform, modulo a prime below 2^30.
 *
 * Before a stage the array interleaves `blocks` polynomials, each modulo z^m - r^2 for its own root
 * r. Splitting each by z^(m/2) = r and -r doubles the blocks. So every stage has the same shape:
 * entries i and i + size/2 become entries 2i and 2i + 1, by root i modulo the number of blocks.
 * Numbers stay below twice the prime. */
#ifndef NEW21_NUMBER_BUTTERFLY_H
#define NEW21_NUMBER_BUTTERFLY_H

#include <stddef.h>
#include <stdint.h>

enum { LANES_32 = 8 };

struct stage {
    uint32_t prime;
    size_t half;   /* of the size; a multiple of LANES_32 */
    size_t period; /* of the roots: a power of 2, and at least LANES_32 */
    const uint32_t *roots, *quotients;
};

typedef void stage_loop(uint32_t *restrict to, const uint32_t *restrict from, struct stage stage);

struct butterfly_set {
    stage_loop *split;
    stage_loop *merge; /* undoes a split but for a factor 2, given the inverse roots */
    /* Sets each x to x^2 scale / 2^32, where `inverse` is -1 / prime modulo 2^32. */
    void (*square)(uint32_t *numbers, size_t size, uint32_t prime, uint32_t inverse,
                   uint32_t scale);
};

extern const struct butterfly_set portable_butterflies;

/* The fastest that this processor runs. */
const struct butterfly_set *best_butterflies(void);

static inline uint32_t shoup_quotient(uint32_t value, uint32_t prime)
{
    return (uint32_t)(((uint64_t)value << 32) / prime);
}

/* Any x times a reduced value, below twice the prime. */
static inline uint32_t shoup_product(uint32_t x, uint32_t value, uint32_t quotient, uint32_t prime)
{
    return x * value - (uint32_t)((uint64_t)x * quotient >> 32) * prime;
}

/* From below twice the bound to below it. */
static inline uint32_t wrap(uint32_t x, uint32_t bound)
{
    return x - bound < x ? x - bound : x;
}

#endif
