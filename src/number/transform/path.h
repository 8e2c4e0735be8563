/* A path is the code of the transform for one kind of processor. Each path stores a number in a
 * word in a form of its own, which no other code reads. */
#ifndef NEW21_NUMBER_TRANSFORM_PATH_H
#define NEW21_NUMBER_TRANSFORM_PATH_H

#include "base/work.h"

#include <stdint.h>

enum {
    PRIMES = 3,
    PRIME_BITS = 50, /* the most bits that a field's modulus may have */
    MOST_ORDER = 32, /* no transform is larger than 2^MOST_ORDER */
    GRAIN = 16,      /* every length is a multiple of this: two of the widest vectors */
    /* The most roots in a field's table. Later roots are computed when they are needed. */
    TABLED_ROOTS = 1 << 15
};

enum direction { FORWARD, BACKWARD };

/* The numbers modulo an odd `prime`. That may in fact be composite, as long as it has the roots of
 * unity.
 *
 * The transform splits a polynomial into ever smaller blocks. The block with index j stands for the
 * polynomial modulo z^size - root[j]^2. Setting z^(size/2) to root[j] and to -root[j] splits it
 * into the blocks 2j and 2j + 1. So root[2^i] is a root of unity of order 2^(i+2), and root[j] is
 * the product of root[2^i] over the bits i that are set in j. */
struct field {
    uint64_t prime;
    uint64_t inverse; /* the prime's inverse modulo 2^64 */
    size_t earlier;   /* how many fields come before this one in Garner's rule */

    /* The numbers below are in the path's own form. */
    uint64_t *roots[2];
    uint64_t steps[2][MOST_ORDER]; /* root[2^i] for FORWARD, and its inverse for BACKWARD */
    uint64_t half;
    /* The weights of Garner's rule, which turns residues into the digits of a whole number. For a
     * transform of size 2^i,
     *
     *     digit = own[i] residue + sum over the earlier fields j of garner[j] digit[j]. */
    uint64_t garner[PRIMES], own[MOST_ORDER + 1];
};

/* A polynomial of `size` coefficients in one field. Only the first `length` of its values are
 * needed. */
struct block {
    uint64_t *words;
    size_t size, index, length;
    const struct field *field;
    struct work *work;
    /* 0, or a power of 2 from GRAIN to 4 GRAIN. The block then holds that many polynomials, and
     * each row of `width` words has one coefficient of each. Sizes and lengths count words. */
    size_t width;
};

struct path {
    const char *name;
    bool (*is_usable)(void);
    unsigned radix_bits; /* each product comes out divided by 2^radix_bits */

    /* Measured by `make calibrate`. */
    double butterfly_seconds;
    size_t least_limbs; /* the path beats GMP's product on two factors of this length */

    const struct fourier *fourier; /* takes the short products of integers; may be NULL */

    /* Returns a residue in the path's own form, ready to be a constant factor. */
    uint64_t (*encode)(uint64_t residue, uint64_t prime);
    /* Extends the tables of roots from `known` entries to `count`, which is at least GRAIN. Both
     * are powers of 2. */
    void (*make_roots)(struct field *field, size_t known, size_t count);
    /* The forward transform: fills the block with the values of the polynomial that has these
     * `count` coefficients, or of its negative. The coefficients must be below the prime. If the
     * prime is within 2^37 of 2^50, they may be any words. */
    void (*evaluate)(struct block block, const uint64_t *coefficients, size_t count, bool negative);
    /* The same transform of `count` coefficients that are in the block already, as the values of
     * another transform. */
    void (*evaluate_in_place)(struct block block, size_t count);
    /* Multiplies the values a and b point by point, doubles the products if `twice` is set, and
     * negates them if `negative` is set. It adds them to the block if `adding` is set, and
     * otherwise stores them there. */
    void (*multiply)(struct block block, const uint64_t *a, const uint64_t *b, bool adding,
                     bool twice, bool negative);
    /* Takes the values of a(z) and b(z), twice as many as the block's length. Fills the block with
     * the values of c, where c(z^2) = scale (a(z) b(-z) + a(-z) b(z)). The block's words may be
     * those of a or b, and its width must not be 0. `scale` is from encode(). */
    void (*multiply_opposites)(struct block block, const uint64_t *a, const uint64_t *b,
                               const uint64_t *scale);
    /* The inverse transform: turns `length` values into as many coefficients, each multiplied by
     * the size. All later coefficients of the polynomial must be 0. */
    void (*interpolate)(struct block block);
    /* Turns the result of interpolate() into this field's digits, as plain whole numbers. The
     * earlier fields' digits must lie before the block, `size` words apart. */
    void (*to_digits)(struct block block);
    /* Fills the block with the residues, in its field, of the numbers that have these digits. The
     * digits of one number are `size` words apart. */
    void (*from_digits)(struct block block, const uint64_t *digits);
};

extern const struct path ifma_path, avx2_path, portable_path;

#endif
