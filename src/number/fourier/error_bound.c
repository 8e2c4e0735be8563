/* Percival's bound on the error of a product by the Fourier transform, with the roundings of
 * cooley_tukey.c and digits.c. Errors are relative, in units of u = 2^-53.
 *
 * Let n be the number of complex values, and let |a| be the 2-norm of a factor's weighted digits.
 * Let e be the sum of the errors of one transform's passes.
 *
 * 1. Each pass is a multiple of a unitary map. So a factor's values have the 2-norm sqrt(n) |a|,
 *    and err by e times that.
 * 2. By the inequality of Cauchy and Schwarz, the products point by point have a 1-norm of at most
 *    n |a| |b|, and err by 2e + PRODUCT times that. A sum of products adds count - 1 roundings.
 * 3. A digit of the result is the mean of the n products times roots of unity, so it is at most
 *    |a| |b|. Each product reaches it through one butterfly of each pass, which adds e once more.
 *
 * So a digit errs by at most (3e + PRODUCT + count - 1 + WEIGHING + SLACK) u times the sum of
 * |a| |b| over the products. */
#include "number/fourier/fourier.h"

#include <math.h>

/* A complex product with fused operations errs by 2 (Jeannerod, Kornerup, Louvet and Muller), a
 * root by under 0.8, and a sum by 1. A pass of radix 4 has a product by a root and two sums, and a
 * pass of radix 2 has one sum fewer. A pass of radix 3 has three sums and one rounded constant, on
 * paths whose weights add up to under 1.4. */
static const double RADIX_4 = 4.8, RADIX_2 = 3.8, RADIX_3 = 5.6, PRODUCT = 2;

/* For each factor, a decimal digit's weight is rounded, and so is its product with the digit.
 * Undoing the weight and the factor n takes three roundings. The last unit covers the products of
 * errors, and the rounding of this bound. */
static const double WEIGHING = 2 * 2 + 3, SLACK = 1;

/* The largest sum of the squares of one limb's weighted digits. The last binary digit of a factor
 * may be twice as large as the others, so fourier_load() counts one more limb. */
static const double LIMB_SQUARES[] = {
    [BINARY] = 4 * 0x1p30,
    [DECIMAL] = 0.25e10 * (1 + 3.1623 + 10) + 1e8 * 31.623,
};

double fourier_error(enum radix radix, size_t length, double load, size_t count)
{
    unsigned levels = (unsigned)__builtin_ctzll(2 * length), pairs = levels / 2;
    double transform = pairs * RADIX_4 + levels % 2 * RADIX_2 + (length % 3 == 0) * RADIX_3;
    double units = 3 * transform + PRODUCT + (double)(count - 1) + WEIGHING + SLACK;
    return units * 0x1p-53 * LIMB_SQUARES[radix] * load;
}
