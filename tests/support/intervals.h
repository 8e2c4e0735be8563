/* The solver's intervals as plain fractions. */
#ifndef NEW21_TESTS_INTERVALS_H
#define NEW21_TESTS_INTERVALS_H

#include "number/value.h"

#include <stdbool.h>

/* From 0 bits up to this many, a missing guard bit shows. */
enum { MOST_LOW_PRECISION = 20 };

/* The middle of the interval (side 0), or its lower (-1) or upper (1) end. */
void point_of(mpq_t point, const struct value *value, int side);

bool value_holds(const struct value *value, const mpq_t truth);

/* Below 2^bits, and often with long runs of zeros and ones. */
void random_integer(mpz_t integer, uint64_t bits);

#endif
