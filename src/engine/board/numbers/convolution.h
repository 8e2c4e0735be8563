/* Products of polynomials whose coefficients lie in a semiring. */
#ifndef NEW21_ENGINE_BOARD_NUMBERS_CONVOLUTION_H
#define NEW21_ENGINE_BOARD_NUMBERS_CONVOLUTION_H

#include "engine/board/numbers/semiring.h"

/* Adds the coefficient of z^(first + i) in a b to the i-th one of `sum`. No term of it passes
 * more than a.length + 2 roundings. */
void add_convolution(struct semiring *ring, struct polynomial sum, size_t first,
                     struct polynomial a, struct polynomial b);

/* A call of add_multiples() costs about as much as this many of its products. */
double products_a_call(enum number_kind kind);

/* What a convolution of this length costs, in such products, if the exponents of its reals spread
 * over this many bits. */
double convolution_products(enum number_kind kind, double length, double spread);

#endif
