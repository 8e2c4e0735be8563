/* The Fourier transform on AVX2, by Cooley and Tukey's method with butterflies of radix 4. A point
 * is four complex coefficients in a row. */
#ifndef NEW21_NUMBER_FOURIER_COOLEY_TUKEY_H
#define NEW21_NUMBER_FOURIER_COOLEY_TUKEY_H

#include "number/avx2.h"

#include <stddef.h>

typedef struct __attribute__((may_alias)) {
    lanes re, im;
} point;

/* Replaces a polynomial modulo z^(4 size) - i by its values, in an order of their own. The size is
 * half of a fourier_length(). */
void fourier_forward(point *x, size_t size);

/* Undoes fourier_forward(), but leaves each coefficient multiplied by 4 size. */
void fourier_backward(point *x, size_t size);

/* GCC would copy a whole struct through the stack, in half vectors. */
INLINE point load_point(const point *from)
{
    return (point){from->re, from->im};
}

INLINE void store_point(point *to, point x)
{
    to->re = x.re;
    to->im = x.im;
}

INLINE point times(point x, point by)
{
    return (point){_mm256_fmsub_pd(x.re, by.re, x.im * by.im),
                   _mm256_fmadd_pd(x.re, by.im, x.im * by.re)};
}

/* Swaps the rows and columns of a square of four vectors. */
INLINE void transpose(lanes *a, lanes *b, lanes *c, lanes *d)
{
    lanes even_ab = _mm256_unpacklo_pd(*a, *b), odd_ab = _mm256_unpackhi_pd(*a, *b);
    lanes even_cd = _mm256_unpacklo_pd(*c, *d), odd_cd = _mm256_unpackhi_pd(*c, *d);
    *a = _mm256_insertf128_pd(even_ab, _mm256_castpd256_pd128(even_cd), 1);
    *b = _mm256_insertf128_pd(odd_ab, _mm256_castpd256_pd128(odd_cd), 1);
    *c = _mm256_permute2f128_pd(even_ab, even_cd, 0x31);
    *d = _mm256_permute2f128_pd(odd_ab, odd_cd, 0x31);
}

#endif
