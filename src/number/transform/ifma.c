/* The path for AVX-512 IFMA: eight whole numbers, and products of 52 bits by 52. */
#include "number/fourier/fourier.h"
#include "number/transform/path.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512ifma")))
#define INLINE TARGET __attribute__((always_inline)) static inline

enum { LANES = 8, RADIX_BITS = 52 };

typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

#define add_low(sum, a, b)                                                                         \
    ((lanes)_mm512_madd52lo_epu64((__m512i)(sum), (__m512i)(a), (__m512i)(b)))
#define add_high(sum, a, b)                                                                        \
    ((lanes)_mm512_madd52hi_epu64((__m512i)(sum), (__m512i)(a), (__m512i)(b)))
#define least(a, b) ((lanes)_mm512_min_epu64((__m512i)(a), (__m512i)(b)))
#define pick(a, b, from)                                                                           \
    ((lanes)_mm512_permutex2var_epi64((__m512i)(a), (__m512i)(from), (__m512i)(b)))

#include "number/transform/montgomery.h"

#include "number/transform/butterflies.h"

static bool is_usable(void)
{
    return avx2_path.is_usable() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512ifma");
}

/* The times are those of AVX2, which has half the lanes and about as many instructions in a
 * butterfly. Short products use the Fourier transform for AVX2. */
const struct path ifma_path = {
    .name = "IFMA",
    .is_usable = is_usable,
    .radix_bits = RADIX_BITS,
    .butterfly_seconds = 0.38e-9,
    .least_limbs = 52,
    .fourier = &avx2_fourier,
    PATH_FUNCTIONS,
};
static const struct path *const self = &ifma_path;

#endif
