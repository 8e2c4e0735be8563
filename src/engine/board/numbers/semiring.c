#include "base/alloc.h"
#include "engine/board/numbers/kind.h"

#include <assert.h>
#include <string.h>

static uint32_t stride_in(const struct semiring *ring)
{
    return ring->kind == LANES ? LANE_STRIDE : 1;
}

static bool is_residue(const struct semiring *ring)
{
    return ring->kind == RESIDUES || ring->kind == LANES;
}

/* LANE_STRIDE scalars can hold any number but one of MPFR. */
static struct vector number_at(const struct semiring *ring, union scalar *at)
{
    return (struct vector){at, 0, stride_in(ring)};
}

void semiring_init(struct semiring *ring, enum number_kind kind, uint64_t size, struct work *work)
{
    static const struct scalar_functions *const FUNCTIONS[] = {[TAGS] = &tag_functions,
                                                               [RESIDUES] = &residue_functions,
                                                               [REALS] = &real_functions,
                                                               [PAIRS] = &pair_functions,
                                                               [LANES] = &lane_functions};
    *ring = (struct semiring){kind, FUNCTIONS[kind], .work = work};
    if (ring->functions->open)
        ring->functions->open(ring, size);
    if (is_residue(ring))
        scalar_set(ring, number_at(ring, ring->denominator), 1);
}

void semiring_init_lanes(struct semiring *ring, const uint64_t primes[LANE_COUNT],
                         struct work *work)
{
    semiring_init(ring, LANES, 0, work);
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        ring->primes[lane] = (double)primes[lane];
        ring->reciprocals[lane] = 1 / ring->primes[lane];
    }
}

void semiring_clear(struct semiring *ring)
{
    if (ring->functions->close)
        ring->functions->close(ring);
}

/* Vectors */

/* One block holds the scalars, and after them each real of MPFR with its limbs. In every other
 * kind, a number whose bytes are all 0 is 0. */
struct vector vector_new(struct semiring *ring, size_t count, bool derivatives)
{
    assert(!derivatives || count <= UINT32_MAX);
    size_t all = (derivatives ? 2 * count : count) * stride_in(ring);
    mpfr_prec_t precision = ring->kind == REALS ? mpfr_get_prec(ring->product) : 0;
    size_t bytes = precision ? sizeof(mpfr_t) + mpfr_custom_get_size(precision) : 0;
    union scalar *at =
        (union scalar *)allocate_lines(all * (sizeof *at + bytes) / sizeof(uint64_t));
    memset(at, 0, all * sizeof *at);
    for (size_t i = 0; i < all && precision; i++) {
        at[i].real = (void *)((char *)(at + all) + i * bytes);
        mpfr_custom_init_set(at[i].real, MPFR_ZERO_KIND, 0, precision, at[i].real + 1);
    }
    return (struct vector){at, derivatives ? (uint32_t)count : 0, stride_in(ring)};
}

void vector_free(struct vector vector)
{
    free_lines((uint64_t *)vector.at);
}

void vector_zero(struct semiring *ring, struct vector vector, size_t count)
{
    if (ring->kind != REALS)
        memset(vector.at, 0, count * vector.stride * sizeof *vector.at);
    else
        for (size_t i = 0; i < count; i++)
            mpfr_set_zero(vector.at[i].real, 1);
    if (vector.pitch)
        vector_zero(ring, derivatives_of(vector), count);
}

void vector_copy(struct semiring *ring, struct vector to, struct vector from, size_t count)
{
    if (ring->kind != REALS)
        memmove(to.at, from.at, count * to.stride * sizeof *to.at);
    else
        for (size_t i = 0; i < count; i++)
            mpfr_set(to.at[i].real, from.at[i].real, MPFR_RNDN);
    if (to.pitch)
        vector_copy(ring, derivatives_of(to), derivatives_of(from), count);
}

/* Each copy doubles the part that is filled. */
void vector_fill(struct semiring *ring, struct vector to, struct vector from, size_t count)
{
    to = values_of(to);
    vector_copy(ring, to, from, lesser(count, 1));
    for (size_t filled = 1; filled < count; filled *= 2)
        vector_copy(ring, vector_at(to, filled), to, lesser(filled, count - filled));
}

void add_vector(struct semiring *ring, struct vector to, struct vector from, size_t count)
{
    ring->functions->add(ring, to.at, from.at, count);
    if (to.pitch && from.pitch)
        ring->functions->add(ring, derivatives_of(to).at, derivatives_of(from).at, count);
}

void add_multiples(struct semiring *ring, struct vector to, struct vector from, struct vector by,
                   size_t count)
{
    const struct scalar_functions *functions = ring->functions;
    functions->add_multiples(ring, to.at, from.at, by.at, count);
    if (to.pitch && from.pitch)
        functions->add_multiples(ring, derivatives_of(to).at, derivatives_of(from).at, by.at,
                                 count);
    if (to.pitch && by.pitch)
        functions->add_multiples(ring, derivatives_of(to).at, from.at, derivatives_of(by).at,
                                 count);
}

void set_chances(struct semiring *ring, struct vector chances, struct poly weights,
                 const mpz_t total)
{
    vector_zero(ring, chances, weights.length);
    if (ring->kind == TAGS) {
        for (size_t i = 0; i < weights.length; i++)
            chances.at[i].word = CAN_HAPPEN + 1; /* Every move has a weight, and is one draw. */
    } else {
        struct vector over = vector_new(ring, 2, false), weight = vector_at(over, 1);
        /* A total may be too large for a pair, so both sides of each quotient are scaled. */
        int64_t exponent = -(int64_t)excess(mpz_sizeinbase(total, 2), GMP_NUMB_BITS);
        scalar_set_whole(ring, over, total, exponent);
        scalar_invert(ring, over);
        for (size_t i = 0; i < weights.length; i++) {
            scalar_set_whole(ring, weight, weights.at[i], exponent);
            add_multiples(ring, vector_at(chances, i), weight, over, 1);
        }
        vector_free(over);
    }
    if (chances.pitch)
        vector_copy(ring, derivatives_of(chances), chances, weights.length);
}

/* Single numbers */

void scalar_set(struct semiring *ring, struct vector x, uint64_t whole)
{
    const mpz_t view = MPZ_ROINIT_N(&whole, whole > 0);
    ring->functions->set_whole(ring, x.at, view, 0);
    if (x.pitch)
        vector_zero(ring, derivatives_of(x), 1);
}

void scalar_copy(struct semiring *ring, struct vector to, struct vector from)
{
    vector_copy(ring, to, from, 1);
}

void scalar_move(struct semiring *ring, struct vector to, struct vector from)
{
    if (to.at == from.at)
        return;
    scalar_copy(ring, to, from);
    vector_zero(ring, from, 1);
}

bool scalar_is_zero(const struct semiring *ring, struct vector x)
{
    return ring->functions->is_zero(x.at) &&
           (!x.pitch || ring->functions->is_zero(derivatives_of(x).at));
}

void scalar_set_product(struct semiring *ring, struct vector x, struct vector a, struct vector b)
{
    if (ring->kind == REALS) {
        mpfr_mul(x.at->real, a.at->real, b.at->real, MPFR_RNDN);
        return;
    }
    union scalar held[LANE_STRIDE];
    struct vector product = number_at(ring, held);
    vector_zero(ring, product, 1);
    ring->functions->add_multiples(ring, product.at, a.at, b.at, 1);
    scalar_copy(ring, x, product);
}

void scalar_negate(struct semiring *ring, struct vector x)
{
    ring->functions->negate(ring, x.at);
}

void scalar_invert(struct semiring *ring, struct vector x)
{
    ring->functions->invert(ring, x.at);
}

/* The derivative of 1 / (1 - loop) is loop' / (1 - loop)^2. */
void sum_loops(struct semiring *ring, struct vector rest, struct vector loop)
{
    note_factor(ring, rest, 1);
    if (ring->kind == TAGS)
        rest.at->word = scalar_is_zero(ring, loop) ? CAN_HAPPEN : CAN_LOOP;
    else
        scalar_invert(ring, rest);
    if (!rest.pitch)
        return;
    struct vector slope = derivatives_of(rest), once = values_of(loop);
    set_multiples(ring, once, derivatives_of(loop), values_of(rest), 1);
    set_multiples(ring, slope, once, values_of(rest), 1);
}

bool scalars_agree(struct semiring *ring, struct vector a, struct vector b, double roundings)
{
    return ring->functions->agree && ring->functions->agree(ring, a.at, b.at, roundings);
}

int64_t scalar_get_whole(struct semiring *ring, mpz_t whole, struct vector x)
{
    return ring->functions->get_whole(whole, x.at);
}

void scalar_set_whole(struct semiring *ring, struct vector x, const mpz_t whole, int64_t exponent)
{
    ring->functions->set_whole(ring, x.at, whole, exponent);
}

/* The denominator */

void note_factor(struct semiring *ring, struct vector x, uint64_t exponent)
{
    if (!is_residue(ring))
        return;
    union scalar held[LANE_STRIDE];
    struct vector square = number_at(ring, held), denominator = number_at(ring, ring->denominator);
    for (scalar_copy(ring, square, x); exponent > 0; exponent /= 2) {
        if (exponent % 2)
            scalar_set_product(ring, denominator, denominator, square);
        if (exponent > 1)
            scalar_set_product(ring, square, square, square);
    }
}

void note_power(struct semiring *ring, const mpz_t base, uint64_t exponent)
{
    if (!is_residue(ring))
        return;
    union scalar residue[LANE_STRIDE];
    ring->functions->set_whole(ring, residue, base, 0);
    note_factor(ring, number_at(ring, residue), exponent);
}

void square_denominator(struct semiring *ring)
{
    note_factor(ring, number_at(ring, ring->denominator), 1);
}
