#include "number/arithmetic.h"

#include "base/integer.h"

#include <math.h>

struct ring ring_sharper(const struct ring *ring, double guard)
{
    struct ring sharper = *ring;
    sharper.precision += (uint64_t)ceil(fmax(guard, 0));
    return sharper;
}

double ring_bits(const struct ring *ring, double exact_bits)
{
    if (ring->kind == RING_EXACT)
        return exact_bits;
    return ring->kind == RING_FIXED ? (double)ring->precision : bit_length(ring->modulus);
}

void ring_set_one(const struct ring *ring, mpz_t one)
{
    mpz_set_ui(one, 0);
    mpz_setbit(one, ring->kind == RING_FIXED ? ring->precision : 0);
}

struct divisor divisor_of(const struct ring *ring, const mpz_t value)
{
    struct divisor divisor = {ring, value, 0};
    if (ring->kind == RING_RESIDUE) {
        mpz_t inverse;
        mpz_init_set_ui(inverse, ring->modulus);
        mpz_invert(inverse, value, inverse);
        divisor.inverse = mpz_get_ui(inverse);
        mpz_clear(inverse);
    }
    return divisor;
}

void divide(mpz_t x, const struct divisor *divisor)
{
    const struct ring *ring = divisor->ring;
    if (ring->kind == RING_RESIDUE) {
        uint128 product = (uint128)mpz_fdiv_ui(x, ring->modulus) * divisor->inverse;
        mpz_set_ui(x, (uint64_t)(product % ring->modulus));
    } else if (ring->kind == RING_EXACT) {
        if (mpz_fits_ulong_p(divisor->value))
            mpz_divexact_ui(x, x, mpz_get_ui(divisor->value));
        else
            mpz_divexact(x, x, divisor->value);
    } else if (mpz_fits_ulong_p(divisor->value)) {
        mpz_tdiv_q_ui(x, x, mpz_get_ui(divisor->value));
    } else {
        mpz_tdiv_q(x, x, divisor->value);
    }
}

void ring_settle(const struct ring *ring, mpz_t x)
{
    if (ring->kind == RING_FIXED)
        mpz_tdiv_q_2exp(x, x, ring->precision);
    else if (ring->kind == RING_RESIDUE)
        mpz_fdiv_r_ui(x, x, ring->modulus);
}
