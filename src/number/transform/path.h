/* What the transform needs from a kind of processor. Each path keeps numbers in a word in a form of
 * its own, which nothing else reads. */
#ifndef NEW21_NUMBER_TRANSFORM_PATH_H
#define NEW21_NUMBER_TRANSFORM_PATH_H

#include "base/work.h"

#include <stdint.h>

enum {
    PRIMES = 3,
    PRIME_BITS = 50, /* no modulus of a field has more */
    MOST_ORDER = 32, /* no size has a larger logarithm */
    GRAIN = 16,      /* every length is a multiple of this: two of the widest vectors */
    /* The most roots that a field keeps. Those after them are made as they are needed. */
    TABLED_ROOTS = 1 << 15
};

enum direction { FORWARD, BACKWARD };

/* The numbers modulo an odd `prime`, which may be composite as long as it has the roots.
 *
 * A block of some size and index j stands for a polynomial modulo z^size - root[j]^2. Splitting it
 * by z^(size/2) = root[j] and -root[j] gives the blocks 2j and 2j + 1. So root[2^i] is a root of
 * unity of order 2^(i+2), and root[j] is the product of those for the bits of j. */
struct field {
    uint64_t prime;
    uint64_t inverse; /* of the prime, modulo 2^64 */
    size_t earlier;   /* fields */

    /* The rest is encoded. */
    uint64_t *roots[2];
    uint64_t steps[2][MOST_ORDER]; /* root[2^i], and backward its inverse */
    uint64_t half;
    /* Garner's rule: this field's digit is the sum of each earlier field's digit times its weight,
     * and of its own residue times the weight for the logarithm of the size. */
    uint64_t garner[PRIMES], own[MOST_ORDER + 1];
};

/* A polynomial of `size` coefficients in one field, of whose values the first `length` are used. */
struct block {
    uint64_t *words;
    size_t size, index, length;
    const struct field *field;
    struct work *work;
};

struct path {
    const char *name;
    bool (*is_usable)(void);
    unsigned radix_bits; /* each of its products is divided by this power of 2 */

    /* Measured by `make calibrate`. */
    double butterfly_seconds;
    size_t least_limbs; /* of the shorter factor, from which it beats GMP's product */

    uint64_t (*encode)(uint64_t residue, uint64_t prime); /* as a constant factor */
    /* From the first `known` roots to `count`, which is at least GRAIN. Both are powers of 2. */
    void (*make_roots)(struct field *field, size_t known, size_t count);
    /* From `count` coefficients or their negatives to the block's values. The coefficients are
     * reduced, unless the prime is within 2^37 of 2^50. */
    void (*evaluate)(struct block block, const uint64_t *coefficients, size_t count, bool negative);
    /* Sets the block's values to the products of a's and b's, or adds those; once or twice. */
    void (*multiply)(struct block block, const uint64_t *a, const uint64_t *b, bool adding,
                     bool twice);
    /* From products to `length` coefficients times the size. All later ones must be 0. */
    void (*interpolate)(struct block block);
    /* From those to whole numbers: digits, given the earlier fields' every `size` words below. */
    void (*to_digits)(struct block block);
    /* The same rule with no residue of the field's own, for digits that are `size` words apart. */
    void (*from_digits)(struct block block, const uint64_t *digits);
};

extern const struct path ifma_path, avx2_path, portable_path;

#endif
