#ifndef NEW21_NUMBER_BINOMIAL_H
#define NEW21_NUMBER_BINOMIAL_H

#include <gmp.h>
#include <stdint.h>

/* C(n, k) for k <= n, in time that is close to linear for any k. */
void set_binomial(mpz_t binomial, uint64_t n, uint64_t k);

double cost_binomial(double n, double k);

#endif
