/* Exact division of long integers by products: from the low end, by the divisor's inverse modulo a
 * power of 2 (Hensel). Short ones go to GMP. */
#ifndef NEW21_NUMBER_HENSEL_H
#define NEW21_NUMBER_HENSEL_H

#include "number/big.h"

/* A divisor, and what its divisions share. */
struct hensel {
    mpz_t value;
    mpz_t inverse; /* of its odd part, modulo 2^bits */
    mp_bitcnt_t bits;
};

void hensel_init(struct hensel *divisor);
void hensel_clear(struct hensel *divisor);

/* Where to put its next value, which is positive. */
static inline mpz_ptr hensel_value(struct hensel *divisor)
{
    divisor->bits = 0;
    return divisor->value;
}

/* The divisor must divide x. */
void hensel_divide(mpz_t x, struct hensel *divisor, struct work *work);

double cost_hensel(double quotient_bits, double divisor_bits);

#endif
