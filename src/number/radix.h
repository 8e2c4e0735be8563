/* Products of long integers, whose limbs are in radix 2^64 or 10^19, lowest first. They go to the
 * Fourier transform where that is exact, and otherwise to the number-theoretic transform. */
#ifndef NEW21_NUMBER_RADIX_H
#define NEW21_NUMBER_RADIX_H

#include "number/transform/transform.h"

#define DECIMAL_RADIX UINT64_C(10000000000000000000)

enum radix { BINARY, DECIMAL };

/* The longest transform of an integer, which bounds the memory that a product takes. */
enum { MOST_LENGTH = 1 << 22 };

/* Adds a b to the `count` limbs, which must have room for the sum. Factors that are very long, or
 * very unequal in length, are cut into pieces. */
void add_product(uint64_t *limbs, size_t count, enum radix radix, struct operand a,
                 struct operand b, struct work *work);

/* Adds the products of all pairs to the `count` limbs, and returns the carry out of the last limb.
 * The two factors of a product have at most `length` limbs together, and at most `count`. In
 * decimal, no product may be negative. */
int128 add_products(uint64_t *limbs, size_t count, enum radix radix, size_t length,
                    const struct operand_pair *pairs, size_t pair_count, struct work *work);

/* Adds the coefficients that transform_read() finds in `result` to the `count` binary limbs, and
 * returns the carry out of the last limb. */
int128 add_coefficients(uint64_t *limbs, size_t count, const struct transform *transform,
                        uint64_t *result);

/* Stores the operand's transform in the cache, unless the cache already has it. It is for calls of
 * add_products() with this length and up to this many products. A product with `twice` counts as
 * two. */
void cache_operand(struct transform_cache *cache, enum radix radix, struct operand operand,
                   size_t length, size_t products, struct work *work);

static inline uint64_t divide_by_radix(uint128 number, uint64_t *rest)
{
    return divide_by_word(number, DECIMAL_RADIX, word_reciprocal(DECIMAL_RADIX), rest);
}

#endif
