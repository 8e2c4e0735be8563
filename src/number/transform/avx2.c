/* The path for AVX2. A vector is four whole numbers in doubles, which fused multiply-add multiplies
 * exactly.
 *
 * Let p < 2^50 be the prime. reduce() leaves a magnitude of at most about p/2, so it reduces fully.
 * For such a factor and any |x| < 4p,
 *
 *     |times(x, factor)| <= p/2 + 3|x|/32 < 7p/8,
 *
 * which is what tight means here. Two levels of merges turn tight numbers into at most 3.5p. Two
 * levels of splits take numbers below 2p, reach 2.7p on the way, and leave them below 2p. So ease()
 * has nothing to do. */
#include "number/fourier/fourier.h"
#include "number/transform/path.h"

#ifdef __x86_64__

#include "number/avx2.h"

#include <string.h>

enum { LANES = 4 };

typedef struct {
    lanes prime, reciprocal;
} ring;

typedef struct {
    lanes value, over_prime;
} factor;

INLINE lanes load(const uint64_t *from)
{
    return _mm256_loadu_pd((const void *)from);
}

INLINE void store(uint64_t *to, lanes x)
{
    _mm256_storeu_pd((void *)to, x);
}

INLINE lanes all(const uint64_t *word)
{
    return _mm256_castsi256_pd(_mm256_set1_epi64x((long long)*word));
}

static uint64_t encode(uint64_t residue, uint64_t prime)
{
    double balanced = (double)residue - (residue > prime / 2 ? (double)prime : 0);
    memcpy(&residue, &balanced, sizeof residue);
    return residue;
}

INLINE ring ring_of(const struct field *field)
{
    double prime = (double)(int64_t)field->prime;
    return (ring){_mm256_set1_pd(prime), _mm256_set1_pd(1 / prime)};
}

INLINE factor factor_of(lanes x, ring mod)
{
    return (factor){x, x * mod.reciprocal};
}

INLINE lanes times(lanes x, factor by, ring mod)
{
    lanes quotient = rounded_product(x, by.over_prime);
    lanes high = x * by.value;
    lanes low = _mm256_fmsub_pd(x, by.value, high);
    return _mm256_fnmadd_pd(quotient, mod.prime, high) + low;
}

INLINE lanes reduce(lanes x, ring mod)
{
    return _mm256_fnmadd_pd(rounded_product(x, mod.reciprocal), mod.prime, x);
}

#define reduce_fully reduce
#define ease(x, mod) (x)
#define sum(a, b) ((a) + (b))
#define difference(a, b, mod) ((a) - (b))

INLINE lanes from_whole(lanes bits)
{
    return doubles_of((word_lanes)bits, 1);
}

INLINE lanes from_limbs(lanes bits, ring mod)
{
    return reduce(high_half((word_lanes)bits), mod) + low_half((word_lanes)bits);
}

INLINE lanes to_whole(lanes x, ring mod)
{
    x += _mm256_and_pd(_mm256_cmp_pd(x, _mm256_setzero_pd(), _CMP_LT_OQ), mod.prime);
    return (lanes)mantissa_of(x + 0x1p52);
}

INLINE void exchange(lanes *a, lanes *b, size_t half)
{
    lanes low = half == 2 ? _mm256_permute2f128_pd(*a, *b, 0x20) : _mm256_unpacklo_pd(*a, *b);
    *b = half == 2 ? _mm256_permute2f128_pd(*a, *b, 0x31) : _mm256_unpackhi_pd(*a, *b);
    *a = low;
}

INLINE lanes spread(const uint64_t *roots, size_t half)
{
    return half == 2 ? _mm256_blend_pd(all(roots), all(roots + 1), 0xc) : load(roots);
}

#include "number/transform/butterflies.h"

static bool is_usable(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

const struct path avx2_path = {
    .name = "AVX2",
    .is_usable = is_usable,
    .butterfly_seconds = 0.38e-9,
    .least_limbs = 52,
    .fourier = &avx2_fourier,
    PATH_FUNCTIONS,
};
static const struct path *const self = &avx2_path;

#endif
