/* The one way to products of long integers, to their powers and to their decimal digits. Nothing
 * else names GMP's functions for these, so a faster multiplier has one place to go. */
#ifndef NEW21_NUMBER_BIG_H
#define NEW21_NUMBER_BIG_H

#include <gmp.h>
#include <stdint.h>

#define big_mul mpz_mul
#define big_addmul mpz_addmul
#define big_submul mpz_submul
#define big_pow mpz_pow_ui
#define big_ui_pow mpz_ui_pow_ui

/* Writes the digits and a NUL, for which mpz_sizeinbase() + 2 bytes are enough. */
static inline char *big_decimal(char *digits, const mpz_t number)
{
    return mpz_get_str(digits, 10, number);
}

/* C(n, k) for k <= n, in time that is close to linear for any k; and that time. */
void big_binomial(mpz_t binomial, uint64_t n, uint64_t k);
double cost_binomial(double n, double k);

#endif
