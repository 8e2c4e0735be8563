/* Floating point in machine words, for numbers that are never negative. A wide real has a
 * significand of 128 bits, and an exponent so large that nothing overflows or underflows.
 *
 * Every operation truncates. Each says by how many parts in 2^127 its result may fall short. */
#ifndef NEW21_ENGINE_CHAIN_WIDE_H
#define NEW21_ENGINE_CHAIN_WIDE_H

#include "base/integer.h"

#include <gmp.h>
#include <math.h>
#include <stdbool.h>

/* An operation, together with the conversion of one of its operands, errs by less than
 * 2^-WIDE_BITS. */
enum { WIDE_BITS = 124 };

/* The value is (high 2^64 + low) 2^exponent. The top bit of `high` is set, unless all members are
 * 0. */
struct wide {
    uint64_t low, high;
    int64_t exponent;
};

static inline uint128 significand_of(struct wide x)
{
    return (uint128)x.high << 64 | x.low;
}

static inline struct wide wide_of(uint128 significand, int64_t exponent)
{
    return (struct wide){(uint64_t)significand, (uint64_t)(significand >> 64), exponent};
}

/* The absolute value of a whole number, short by 1 part. */
static inline struct wide wide_of_whole(const mpz_t whole)
{
    mp_size_t size = (mp_size_t)mpz_size(whole);
    if (size == 0)
        return (struct wide){0};
    uint64_t top = mpz_getlimbn(whole, size - 1);
    int shift = __builtin_clzll(top);
    if (size == 1)
        return (struct wide){0, top << shift, -64 - shift};
    uint128 head = ((uint128)top << 64 | mpz_getlimbn(whole, size - 2)) << shift;
    uint128 tail = (uint128)mpz_getlimbn(whole, size - 3) << shift >> 64;
    return wide_of(head | tail, 64 * (size - 2) - shift);
}

/* The words that are dropped are worth less than 3, out of at least 2^126. That is 6 parts. */
static inline struct wide wide_product(struct wide x, struct wide y)
{
    if (!x.high || !y.high)
        return (struct wide){0};
    uint128 product = (uint128)x.high * y.high + ((uint128)x.high * y.low >> 64) +
                      ((uint128)x.low * y.high >> 64);
    int shift = !(product >> 127);
    return wide_of(product << shift, x.exponent + y.exponent + 128 - shift);
}

/* Short by 2 parts. */
static inline struct wide wide_sum(struct wide x, struct wide y)
{
    if (!x.high || !y.high)
        return x.high ? x : y;
    struct wide larger = x.exponent < y.exponent ? y : x, smaller = x.exponent < y.exponent ? x : y;
    int64_t gap = larger.exponent - smaller.exponent;
    if (gap >= 128)
        return larger;
    uint128 sum = significand_of(larger) + (significand_of(smaller) >> gap);
    int carry = sum < significand_of(larger);
    return wide_of(sum >> carry | (uint128)1 << 127, larger.exponent + carry);
}

/* x / y, where y is above 0. Short by 1 part. */
static inline struct wide wide_quotient(struct wide x, struct wide y)
{
    if (!x.high)
        return x;
    mp_limb_t digits[3], rest[2];
    mpn_tdiv_qr(digits, rest, 0, (mp_limb_t[]){0, 0, x.low, x.high}, 4,
                (mp_limb_t[]){y.low, y.high}, 2);
    int carry = (int)digits[2];
    return wide_of(((uint128)digits[1] << 64 | digits[0]) >> carry | (uint128)1 << 127,
                   x.exponent - y.exponent - 128 + carry);
}

/* Roughly the value, or 0 if it is below all doubles. */
static inline double wide_to_double(struct wide x)
{
    return scalbln((double)x.high, x.exponent + 64);
}

static inline bool wide_exceeds(struct wide x, struct wide y)
{
    if (!x.high || !y.high)
        return x.high != 0;
    return x.exponent != y.exponent ? x.exponent > y.exponent
                                    : significand_of(x) > significand_of(y);
}

#endif
