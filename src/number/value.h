/* One number, whichever arithmetic made it, and a column of them as a method returns it. */
#ifndef NEW21_NUMBER_VALUE_H
#define NEW21_NUMBER_VALUE_H

#include "number/arithmetic.h"
#include "number/poly.h"

/* The truth lies within radius/den of num/den, and den > 0. Exact values and residues have radius
 * 0; of a residue only num and den modulo the modulus mean anything. */
struct value {
    mpz_t num, den, radius;
    /* Borrowed: a number that every prime of an exact den divides. NULL if none is known. */
    mpz_srcptr primes;
};

void value_init(struct value *value);
void value_clear(struct value *value);
void value_set_whole(struct value *value, uint64_t whole);

/* value = value * factor + term */
void value_affine(struct value *value, int64_t factor, uint64_t term);

/* value = value * num / den, both positive */
void value_scale(struct value *value, const mpz_t num, const mpz_t den);

void value_square(struct value *value);

/* value = value - other. `other` keeps its worth but may change its denominator. */
void value_subtract(struct value *value, struct value *other);

enum end { LOWER_END, UPPER_END };

/* The numerator of that end of the interval. */
static inline void value_end(mpz_t num, const struct value *value, enum end end)
{
    (end == LOWER_END ? mpz_sub : mpz_add)(num, value->num, value->radius);
}

/* Sets `exact` to that end of the interval. */
void value_set_end(struct value *exact, const struct value *value, enum end end);

/* The sign of that end of the interval less an exact value. */
int value_compare_end(const struct value *value, enum end end, const struct value *exact);

/* Values that share all but their numerators. */
struct column {
    struct poly nums;
    mpz_t den, radius;
    mpz_srcptr primes;
};

/* Zeros over 1. */
void column_init(struct column *column, size_t rows);
void column_clear(struct column *column);

/* In a fixed-point arithmetic, gives the column the radius of 2^-precision that was promised. */
void column_blur(struct column *column, const struct arithmetic *arith);

void column_get(struct value *value, const struct column *column, size_t row);

#endif
