/* What both transforms need of AVX2 with fused multiply-add. Only code for x86-64 includes this
 * file, and its functions may run only if the processor has those instructions. */
#ifndef NEW21_NUMBER_AVX2_H
#define NEW21_NUMBER_AVX2_H

#include "base/strict_math.h"

#include <immintrin.h>
#include <stdint.h>

#define TARGET __attribute__((target("avx2,fma")))
#define INLINE TARGET __attribute__((always_inline)) static inline

/* Four doubles, and four words. A cast between the two leaves the bits as they are. */
typedef __m256d lanes;
typedef uint64_t word_lanes __attribute__((vector_size(sizeof(lanes))));

/* The whole number nearest to a b, where |a b| < 2^51. Adding 1.5 * 2^52 leaves a double no bits
 * for the fraction. */
INLINE lanes rounded_product(lanes a, lanes b)
{
    lanes shift = _mm256_set1_pd(0x1.8p52);
    return _mm256_fmadd_pd(a, b, shift) - shift;
}

/* Turns whole numbers below 2^52 into doubles, and multiplies them by `unit`, which is a power
 * of 2. Each is put into the mantissa of 2^52 units, and those are then subtracted. */
INLINE lanes doubles_of(word_lanes whole, double unit)
{
    lanes power = _mm256_set1_pd(0x1p52 * unit);
    return _mm256_or_pd((lanes)whole, power) - power;
}

/* The low 32 bits of each word, and the rest. The two add up to the word exactly. */
INLINE lanes low_half(word_lanes words)
{
    return doubles_of(words & UINT32_MAX, 1);
}

INLINE lanes high_half(word_lanes words)
{
    return doubles_of(words >> 32, 0x1p32);
}

/* Takes 2^52 + x to the word x, where x is a whole number from 0 to 2^52 - 1. */
INLINE word_lanes mantissa_of(lanes shifted)
{
    return (word_lanes)_mm256_xor_pd(shifted, _mm256_set1_pd(0x1p52));
}

#endif
