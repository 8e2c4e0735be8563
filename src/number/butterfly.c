#include "number/butterfly.h"

static uint32_t times_root(uint32_t x, struct stage stage, size_t i)
{
    size_t root = i & (stage.period - 1);
    return shoup_product(x, stage.roots[root], stage.quotients[root], stage.prime);
}

static void split(uint32_t *restrict to, const uint32_t *restrict from, struct stage stage)
{
    uint32_t bound = 2 * stage.prime;
    for (size_t i = 0; i < stage.half; i++) {
        uint32_t high = times_root(from[stage.half + i], stage, i);
        to[2 * i] = wrap(from[i] + high, bound);
        to[2 * i + 1] = wrap(from[i] + bound - high, bound);
    }
}

static void merge(uint32_t *restrict to, const uint32_t *restrict from, struct stage stage)
{
    uint32_t bound = 2 * stage.prime;
    for (size_t i = 0; i < stage.half; i++) {
        to[i] = wrap(from[2 * i] + from[2 * i + 1], bound);
        to[stage.half + i] = times_root(from[2 * i] + bound - from[2 * i + 1], stage, i);
    }
}

static void square(uint32_t *numbers, size_t size, uint32_t prime, uint32_t inverse, uint32_t scale)
{
    uint32_t quotient = shoup_quotient(scale, prime);
    for (size_t i = 0; i < size; i++) {
        uint64_t product = (uint64_t)numbers[i] * numbers[i];
        product += (uint64_t)((uint32_t)product * inverse) * prime; /* Montgomery's reduction */
        numbers[i] = shoup_product((uint32_t)(product >> 32), scale, quotient, prime);
    }
}

const struct butterfly_set portable_butterflies = {split, merge, square};

#ifndef __x86_64__

const struct butterfly_set *best_butterflies(void)
{
    return &portable_butterflies;
}

#else

/* The same, eight at a time. Left to vectorise them, GCC spends half its time on shuffles. */
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static __m256i load(const uint32_t *from)
{
    return _mm256_loadu_si256((const void *)from);
}

AVX2 static void store(uint32_t *to, __m256i lanes)
{
    _mm256_storeu_si256((void *)to, lanes);
}

AVX2 static __m256i all(uint32_t x)
{
    return _mm256_set1_epi32((int)x);
}

AVX2 static __m256i wrap_lanes(__m256i x, __m256i bound)
{
    return _mm256_min_epu32(x, _mm256_sub_epi32(x, bound));
}

AVX2 static __m256i odd_lanes(__m256i x)
{
    return _mm256_shuffle_epi32(x, 0xf5);
}

/* The high halves of the even lanes' 64-bit results and of the odd lanes'. */
AVX2 static __m256i high_halves(__m256i even, __m256i odd)
{
    return _mm256_blend_epi32(odd_lanes(even), odd, 0xaa);
}

AVX2 static __m256i shoup_lanes(__m256i x, __m256i values, __m256i quotients, __m256i prime)
{
    __m256i estimate = high_halves(_mm256_mul_epu32(x, quotients),
                                   _mm256_mul_epu32(odd_lanes(x), odd_lanes(quotients)));
    return _mm256_sub_epi32(_mm256_mullo_epi32(x, values), _mm256_mullo_epi32(estimate, prime));
}

AVX2 static __m256i times_roots(__m256i x, const struct stage *stage, size_t i)
{
    size_t root = i & (stage->period - 1);
    return shoup_lanes(x, load(stage->roots + root), load(stage->quotients + root),
                       all(stage->prime));
}

AVX2 static void split_lanes(uint32_t *restrict to, const uint32_t *restrict from,
                             struct stage stage)
{
    __m256i bound = all(2 * stage.prime);
    for (size_t i = 0; i < stage.half; i += LANES_32) {
        __m256i low = load(from + i);
        __m256i high = times_roots(load(from + stage.half + i), &stage, i);
        __m256i sum = wrap_lanes(_mm256_add_epi32(low, high), bound);
        __m256i difference =
            wrap_lanes(_mm256_sub_epi32(_mm256_add_epi32(low, bound), high), bound);
        __m256i first = _mm256_unpacklo_epi32(sum, difference);
        __m256i second = _mm256_unpackhi_epi32(sum, difference);
        store(to + 2 * i, _mm256_permute2x128_si256(first, second, 0x20));
        store(to + 2 * i + LANES_32, _mm256_permute2x128_si256(first, second, 0x31));
    }
}

AVX2 static void merge_lanes(uint32_t *restrict to, const uint32_t *restrict from,
                             struct stage stage)
{
    __m256i bound = all(2 * stage.prime);
    for (size_t i = 0; i < stage.half; i += LANES_32) {
        const float *pairs = (const void *)(from + 2 * i);
        __m256 first = _mm256_loadu2_m128(pairs + 8, pairs);
        __m256 second = _mm256_loadu2_m128(pairs + 12, pairs + 4);
        __m256i even = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0x88));
        __m256i odd = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0xdd));
        store(to + i, wrap_lanes(_mm256_add_epi32(even, odd), bound));
        store(to + stage.half + i,
              times_roots(_mm256_sub_epi32(_mm256_add_epi32(even, bound), odd), &stage, i));
    }
}

AVX2 static __m256i montgomery_square(__m256i x, __m256i prime, __m256i inverse)
{
    __m256i product = _mm256_mul_epu32(x, x);
    return _mm256_add_epi64(product, _mm256_mul_epu32(_mm256_mul_epu32(product, inverse), prime));
}

AVX2 static void square_lanes(uint32_t *numbers, size_t size, uint32_t prime, uint32_t inverse,
                              uint32_t scale)
{
    __m256i quotient = all(shoup_quotient(scale, prime));
    for (size_t i = 0; i < size; i += LANES_32) {
        __m256i x = load(numbers + i);
        x = high_halves(montgomery_square(x, all(prime), all(inverse)),
                        montgomery_square(odd_lanes(x), all(prime), all(inverse)));
        store(numbers + i, shoup_lanes(x, all(scale), quotient, all(prime)));
    }
}

const struct butterfly_set *best_butterflies(void)
{
    static const struct butterfly_set avx2 = {split_lanes, merge_lanes, square_lanes};
    return __builtin_cpu_supports("avx2") ? &avx2 : &portable_butterflies;
}

#endif
