/* The path for any processor: one word at a time. */
#include "base/integer.h"
#include "number/transform/path.h"

#define TARGET
#define INLINE __attribute__((always_inline)) static inline

enum { LANES = 1, RADIX_BITS = 64 };

typedef uint64_t lanes;

#define add_low(sum, a, b) ((sum) + (a) * (b))
#define add_high(sum, a, b) ((sum) + (uint64_t)((uint128)(a) * (b) >> 64))
#define least lesser
#define pick(a, b, from) ((from) ? (b) : (a))

#include "number/transform/montgomery.h"

#include "number/transform/butterflies.h"

static bool is_usable(void)
{
    return true;
}

const struct path portable_path = {
    .name = "portable",
    .is_usable = is_usable,
    .radix_bits = RADIX_BITS,
    .butterfly_seconds = 2.5e-9,
    .least_limbs = 60000,
    PATH_FUNCTIONS,
};
static const struct path *const self = &portable_path;
