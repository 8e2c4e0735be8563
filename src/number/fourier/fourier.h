/* Short products of integers by the complex Fourier transform in doubles. It takes less than half
 * the operations of the number-theoretic transform. But it rounds, so it is exact only for factors
 * of up to a few thousand limbs. error_bound.c says how many.
 *
 * A limb is cut into LIMB_PARTS digits. The `length` of a transform is the most limbs that a
 * product may have. */
#ifndef NEW21_NUMBER_FOURIER_FOURIER_H
#define NEW21_NUMBER_FOURIER_FOURIER_H

#include "number/radix.h"

#include <math.h>

enum { LIMB_PARTS = 4, LEAST_FOURIER_LENGTH = 32, MOST_FOURIER_LENGTH = 1 << 14 };

/* The length of the shortest transform for a product of this many limbs. It is a power of 2, or
 * three times one. */
static inline size_t fourier_length(size_t limbs)
{
    size_t power = (size_t)1 << bit_length(greater(limbs, LEAST_FOURIER_LENGTH) - 1);
    return limbs <= power / 4 * 3 && power / 4 >= LEAST_FOURIER_LENGTH ? power / 4 * 3 : power;
}

/* A product's load is its share in the error of a sum. It follows from the limbs of its factors. */
static inline double fourier_load(double a_limbs, double b_limbs)
{
    return sqrt((a_limbs + 1) * (b_limbs + 1));
}

/* A bound on the error of each digit in a sum of `count` products, before the digit is rounded to a
 * whole number. `load` is the sum of the products' loads. */
double fourier_error(enum radix radix, size_t length, double load, size_t count);

/* Whether the current path has this transform, and it gives such a sum exactly. */
bool fourier_takes(enum radix radix, size_t length, double load, size_t count);

/* These do what cache_operand() and add_products() do, for sums that fourier_takes(). The second
 * returns the carry out of the limbs that the length covers. */
void fourier_cache_fill(struct transform_cache *cache, enum radix radix, struct operand operand,
                        size_t length);
int64_t fourier_add_products(uint64_t *limbs, size_t count, enum radix radix, size_t length,
                             const struct operand_pair *pairs, size_t pair_count);

/* The code for one kind of processor. `values` has LIMB_PARTS words for each limb of the length,
 * and comes from allocate_lines(). */
struct fourier {
    /* The forward transform. */
    void (*evaluate)(uint64_t *values, size_t length, enum radix radix, struct operand operand);
    /* Multiplies a and b point by point, and by `factor`, which is a power of 2 or its negative. It
     * adds the products to `values` if `adding` is set, and otherwise stores them there. */
    void (*multiply)(uint64_t *values, size_t length, const uint64_t *a, const uint64_t *b,
                     double factor, bool adding);
    /* Transforms the values back, adds the first `count` limbs of the result to `limbs`, and
     * returns the carry out of them. */
    int64_t (*add_to)(uint64_t *limbs, size_t count, enum radix radix, uint64_t *values,
                      size_t length);

    /* A transform takes this time for each limb of its length and each bit of that length. It is
     * measured by `make calibrate`. */
    double level_seconds;
};

extern const struct fourier avx2_fourier;

#endif
