/* Writes denominators in decimal without converting them from binary. An exact denominator is
 * nearly always a short number times a power of 2 and a power of a known base. Those powers are
 * built in decimal by repeated squaring, and the next row of a table can mostly use them again. */
#ifndef NEW21_NUMBER_DENOMINATOR_H
#define NEW21_NUMBER_DENOMINATOR_H

#include "number/radix_conversion.h"

/* The product of powers that was built last. It is odd 2^twos, and in decimal it is `digits` with
 * `zeros` limbs of 0 below them. */
struct denominators {
    mpz_t odd;
    mp_bitcnt_t twos;
    size_t zeros;
    struct decimal digits;
    bool in_vain; /* a denominator had another form, so we do not try the later ones */
};

void denominators_init(struct denominators *known);
void denominators_clear(struct denominators *known);

/* Returns the number in decimal, and the caller frees the limbs. They are NULL if the number is not
 * a short one times powers of 2 and of `base`. A division checks that, so a wrong base costs only
 * time. */
struct decimal decimal_of_power(const mpz_t number, const mpz_t base, struct denominators *known,
                                struct work *work);

#endif
