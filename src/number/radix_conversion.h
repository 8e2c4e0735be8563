/* Conversion from binary to decimal by divide and conquer, with no long division.
 *
 *     number = high 2^m + low
 *
 * Both parts are converted, and then `high` is multiplied by 2^m, which is held in decimal too. */
#ifndef NEW21_NUMBER_RADIX_CONVERSION_H
#define NEW21_NUMBER_RADIX_CONVERSION_H

#include "number/decimal.h"

#include <gmp.h>

/* A number of up to BINARY_LEAF limbs is converted without halving, and gives up to DECIMAL_LEAF
 * decimal limbs. 2^(64 * 63) is just below 10^(19 * 64), so the products of every level fill their
 * transforms. */
enum { BINARY_LEAF = 63, DECIMAL_LEAF = 64 };

/* The powers of 2 that several conversions can share. Set `work`, and zero-initialise the rest. */
struct converter {
    struct work *work;
    struct power_of_two *powers;
    size_t levels, capacity;
};

void converter_clear(struct converter *converter);

/* The magnitude of the number, in decimal. The caller frees its limbs. */
struct decimal decimal_of(const mpz_t number, struct converter *converter);

/* Whether decimal_of() is faster than GMP's conversion for this many limbs, on this processor. */
bool conversion_pays(double limbs);

#endif
