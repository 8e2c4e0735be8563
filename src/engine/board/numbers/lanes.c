/* Residues modulo LANE_COUNT primes at once. Each is a whole number in a double, which fused
 * multiply-add multiplies exactly.
 *
 * A residue modulo p < 2^50 is held with a magnitude below 5p/8. Then a b + c is below 2^49 p, so
 * its quotient by p is estimated to within 1/8. Taking the nearest whole quotient leaves less than
 * 5p/8 again. */
#include "engine/board/numbers/kind.h"
#include "engine/board/numbers/quad.h"

enum { QUADS = LANE_COUNT / 4, QUAD_STRIDE = LANE_STRIDE / QUADS };

struct moduli {
    quad primes, reciprocals;
};

INLINE struct moduli moduli_of(const struct semiring *ring, size_t part)
{
    return (struct moduli){quad_at(ring->primes + 4 * part), quad_at(ring->reciprocals + 4 * part)};
}

/* Adding 1.5 * 2^52 leaves a double no bits for the fraction. */
INLINE quad quotient_of(quad x, struct moduli moduli)
{
    return fused(x, moduli.reciprocals, quad_of(0x1.8p52)) - quad_of(0x1.8p52);
}

/* The residue of a b + c. */
INLINE quad times_plus(quad a, quad b, quad c, struct moduli moduli)
{
    quad high = a * b, low = fused(a, b, -high);
    return fused(-quotient_of(fused(a, b, c), moduli), moduli.primes, high) + (low + c);
}

TARGET static void add(struct semiring *ring, union scalar *to, const union scalar *from,
                       size_t count)
{
    for (size_t part = 0; part < QUADS; part++) {
        struct moduli moduli = moduli_of(ring, part);
        for (size_t i = part * QUAD_STRIDE; i < count * LANE_STRIDE; i += LANE_STRIDE) {
            quad sum = quad_at(to + i) + quad_at(from + i);
            quad_store(to + i, fused(-quotient_of(sum, moduli), moduli.primes, sum));
        }
    }
}

TARGET static void add_products(struct semiring *ring, union scalar *to, const union scalar *from,
                                const union scalar *by, size_t count)
{
    _Static_assert(QUADS == 2, "the loop takes two quads");
    struct moduli first = moduli_of(ring, 0), second = moduli_of(ring, 1);
    quad by_first = quad_at(by), by_second = quad_at(by + QUAD_STRIDE);
    for (size_t i = 0; i < count * LANE_STRIDE; i += LANE_STRIDE) {
        size_t j = i + QUAD_STRIDE;
        quad_store(to + i, times_plus(quad_at(from + i), by_first, quad_at(to + i), first));
        quad_store(to + j, times_plus(quad_at(from + j), by_second, quad_at(to + j), second));
    }
}

static double lane_of(const union scalar *x, size_t lane)
{
    return x[lane / 2].doubles[lane % 2];
}

uint64_t lane_residue(const struct semiring *ring, const union scalar *x, size_t lane)
{
    double residue = lane_of(x, lane);
    return (uint64_t)(residue < 0 ? residue + ring->primes[lane] : residue);
}

static bool is_zero(const union scalar *x)
{
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        if (lane_of(x, lane) != 0)
            return false;
    return true;
}

static void set_whole(struct semiring *ring, union scalar *x, const mpz_t whole, int64_t exponent)
{
    (void)exponent;
    bool is_small = mpz_sgn(whole) >= 0 && mpz_size(whole) <= 1 && mpz_get_ui(whole) <= UINT32_MAX;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        double prime = ring->primes[lane];
        double residue =
            (double)(is_small ? mpz_get_ui(whole) : mpz_fdiv_ui(whole, (uint64_t)prime));
        x[lane / 2].doubles[lane % 2] = is_small || 2 * residue < prime ? residue : residue - prime;
    }
}

static void negate(struct semiring *ring, union scalar *x)
{
    (void)ring;
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        x[lane / 2].doubles[lane % 2] *= -1;
}

/* By Fermat's theorem the inverse is the power p - 2. A lane whose exponent lacks a bit is
 * multiplied by 1 there. */
TARGET static void invert(struct semiring *ring, union scalar *x)
{
    typedef int64_t words __attribute__((vector_size(sizeof(quad))));
    quad powers[QUADS], squares[QUADS];
    words exponents[QUADS];
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        if (lane_of(x, lane) == 0)
            ring->shared_factor = (uint64_t)ring->primes[lane];
        powers[lane / 4][lane % 4] = 1;
        squares[lane / 4][lane % 4] = lane_of(x, lane);
        exponents[lane / 4][lane % 4] = (int64_t)ring->primes[lane] - 2;
    }
    for (unsigned bit = 0; bit < LANE_BITS; bit++) {
        for (size_t part = 0; part < QUADS; part++) {
            struct moduli moduli = moduli_of(ring, part);
            words lacks = (words)((exponents[part] & (int64_t)(UINT64_C(1) << bit)) == 0);
            quad factor = (quad)((lacks & (words)quad_of(1)) | (~lacks & (words)squares[part]));
            powers[part] = times_plus(powers[part], factor, quad_of(0), moduli);
            squares[part] = times_plus(squares[part], squares[part], quad_of(0), moduli);
        }
    }
    memcpy(x, powers, sizeof powers);
}

const struct scalar_functions lane_functions = {
    .add = add,
    .add_multiples = add_products,
    .is_zero = is_zero,
    .set_whole = set_whole,
    .invert = invert,
    .negate = negate,
};
