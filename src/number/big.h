/* The one way to products of long integers, to their powers and to their decimal digits. Nothing
 * else names GMP's functions for these, so a faster multiplier has one place to go. */
#ifndef NEW21_NUMBER_BIG_H
#define NEW21_NUMBER_BIG_H

#include "base/work.h"

#include <gmp.h>
#include <stdint.h>

/* As GMP's functions of these names, for some work or for none (NULL). */
#define big_mul(product, a, b, work) ((void)(work), mpz_mul(product, a, b))
#define big_addmul(sum, a, b, work) ((void)(work), mpz_addmul(sum, a, b))
#define big_submul(sum, a, b, work) ((void)(work), mpz_submul(sum, a, b))
#define big_pow(power, base, exponent, work) ((void)(work), mpz_pow_ui(power, base, exponent))
#define big_ui_pow(power, base, exponent, work) ((void)(work), mpz_ui_pow_ui(power, base, exponent))

/* Writes the digits and a NUL, for which mpz_sizeinbase() + 2 bytes are enough. */
static inline char *big_decimal(char *digits, const mpz_t number)
{
    return mpz_get_str(digits, 10, number);
}

/* C(n, k) for k <= n, in time that is close to linear for any k; and that time. */
void big_binomial(mpz_t binomial, uint64_t n, uint64_t k);
double cost_binomial(double n, double k);

#endif
