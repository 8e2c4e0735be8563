/* A value is one number, whichever arithmetic made it. A column is the array of values that a
 * method returns. */
#ifndef NEW21_NUMBER_VALUE_H
#define NEW21_NUMBER_VALUE_H

#include "number/arithmetic.h"
#include "number/poly.h"

/* The true number lies within radius/den of num/den, and den > 0. Exact values and residues have
 * radius 0. For a residue, num and den matter only modulo the modulus. */
struct value {
    mpz_t num, den, radius;
    /* For an exact value, a number that is divisible by every prime factor of den, or NULL if none
     * is known. The value borrows it. */
    mpz_srcptr primes;
};

void value_init(struct value *value);
void value_clear(struct value *value);
void value_set(struct value *value, const struct value *from);
void value_set_whole(struct value *value, uint64_t whole);

/* value = value * factor + term */
void value_affine(struct value *value, int64_t factor, uint64_t term);

/* value = value * num / den, where num and den are positive */
void value_scale(struct value *value, const mpz_t num, const mpz_t den);

/* value = value * by, where the two may be the same */
void value_multiply(struct value *value, const struct value *by);
void value_square(struct value *value);

/* value = value - other. `other` stays the same number, but its denominator may change. */
void value_subtract(struct value *value, struct value *other);

enum end { LOWER_END, UPPER_END };

/* Sets `num` to the numerator of the lower or the upper end of the interval. */
static inline void value_end(mpz_t num, const struct value *value, enum end end)
{
    (end == LOWER_END ? mpz_sub : mpz_add)(num, value->num, value->radius);
}

/* Sets `exact` to the lower or the upper end of the interval. */
void value_set_end(struct value *exact, const struct value *value, enum end end);

/* Returns -1, 0 or 1 as that end of the interval is below, at or above an exact value. */
int value_compare_end(const struct value *value, enum end end, const struct value *exact);

/* Values that differ only in their numerators. */
struct column {
    struct poly nums;
    mpz_t den, radius;
    mpz_srcptr primes;
};

/* Sets every row to 0/1. */
void column_init(struct column *column, size_t rows);
void column_clear(struct column *column);

/* In fixed point, sets the column's radius to the 2^-precision that every method promises. In the
 * other arithmetics it does nothing. */
void column_blur(struct column *column, const struct arithmetic *arith);

void column_get(struct value *value, const struct column *column, size_t row);

#endif
