#include "engine/chain/ring.h"

#include "base/alloc.h"

#include <stdlib.h>

static const struct number_functions *functions_for(const struct arithmetic *arith)
{
    if (arith->kind == ARITH_FIXED)
        return arith->precision + GUARD_BITS <= WIDE_BITS ? &ring_wide_reals : &ring_mpfr_reals;
    return arith->kind == ARITH_RESIDUE ? &ring_residues : &ring_fractions;
}

/* MPFR has faster code for a precision that leaves a bit of the last limb unused. */
static double working_bits(uint64_t precision)
{
    return (double)(divide_up(precision + GUARD_BITS + 1, GMP_NUMB_BITS) * GMP_NUMB_BITS - 1);
}

double cost_of_product(const struct arithmetic *arith, double exact_bits)
{
    static const double WORD_SECONDS = 6e-9, REAL_SECONDS = 25e-9, FRACTION_SECONDS = 15e-9;
    if (arith->kind == ARITH_EXACT)
        return FRACTION_SECONDS + cost_linear(exact_bits);
    double bits = working_bits(arith->precision);
    return functions_for(arith) == &ring_mpfr_reals ? REAL_SECONDS + cost_multiply(bits, bits)
                                                    : WORD_SECONDS;
}

void ring_init(struct ring *ring, const struct arithmetic *arith, struct meter *meter)
{
    *ring = (struct ring){arith->kind, functions_for(arith), meter,
                          .product_seconds = cost_of_product(arith, 0)};
    mpz_init(ring->scratch);
    if (ring->kind == ARITH_RESIDUE) {
        ring->modulus = modulus_of(arith->modulus);
    } else if (ring->functions == &ring_wide_reals) {
        ring->bits = WIDE_BITS;
    } else if (ring->functions == &ring_mpfr_reals) {
        ring->bits = working_bits(arith->precision);
        mpfr_clear_flags();
    }
    number_init(ring, &ring->spare);
    number_init(ring, &ring->one);
    number_set(ring, &ring->one, WORD_AS_MPZ(1));
}

void ring_clear(struct ring *ring)
{
    number_clear(ring, &ring->one);
    number_clear(ring, &ring->spare);
    for (size_t i = 0; i < ring->factor_count; i++)
        mpz_clear(ring->factors[i]);
    free(ring->factors);
    mpz_clear(ring->scratch);
    ring->meter->used.bytes -= ring->paid_bytes;
}

static double bytes_of_number(const struct ring *ring)
{
    enum { BLOCK_BYTES = 24 }; /* What malloc() and the rounding to limbs add. */
    return sizeof(union number) + (ring->functions->init ? BLOCK_BYTES + ring->bits / 8 : 0);
}

bool ring_pay(struct ring *ring)
{
    double seconds = ring->unpaid_seconds, before = ring->paid_bytes;
    ring->unpaid_seconds = 0;
    ring->paid_bytes = (double)ring->count * bytes_of_number(ring);
    if (!meter_spend(ring->meter, seconds, ring->paid_bytes - before))
        return false;
    return ring->functions != &ring_mpfr_reals ||
           !mpfr_flags_test(MPFR_FLAGS_UNDERFLOW | MPFR_FLAGS_OVERFLOW) ||
           fail_by(ring->meter->error, OUT_OF_SCALE, 0);
}

void number_init(struct ring *ring, union number *x)
{
    ring->count++;
    *x = (union number){0};
    if (ring->functions->init)
        ring->functions->init(ring, x);
}

void number_clear(struct ring *ring, union number *x)
{
    ring->count--;
    if (ring->functions->clear)
        ring->functions->clear(x);
}

union number *numbers_new(struct ring *ring, size_t count)
{
    ring->count += count;
    if (!ring_pay(ring)) {
        ring->count -= count;
        return NULL;
    }
    union number *numbers = allocate(count, sizeof *numbers);
    for (size_t i = 0; i < count && ring->functions->init; i++)
        ring->functions->init(ring, &numbers[i]);
    return numbers;
}

void numbers_free(struct ring *ring, union number *numbers, size_t count)
{
    if (!numbers)
        return;
    ring->count -= count;
    for (size_t i = 0; i < count && ring->functions->clear; i++)
        ring->functions->clear(&numbers[i]);
    free(numbers);
}

void number_add_product(struct ring *ring, union number *sum, union number *x, const mpz_t whole)
{
    ring->unpaid_seconds += cost_with_whole(ring, whole);
    ring->functions->add_product(ring, sum, x, whole);
}

void number_add_whole(struct ring *ring, union number *sum, const mpz_t weight, uint64_t size)
{
    mpz_mul_ui(ring->scratch, weight, size);
    number_add_product(ring, sum, &ring->one, ring->scratch);
}

void number_divide(struct ring *ring, union number *x, const mpz_t whole)
{
    enum { PRODUCTS = 4 }; /* A division takes about as long as these. */
    if (mpz_cmp_ui(whole, 1) == 0)
        return;
    ring->unpaid_seconds += PRODUCTS * cost_with_whole(ring, whole);
    ring->functions->divide(ring, x, whole);
}

bool number_ratio(struct ring *ring, struct value *value, union number *x, union number *y)
{
    value_set_whole(value, 0);
    value->primes = NULL;
    return ring->functions->ratio(ring, value, x, y) && ring_pay(ring);
}

enum comparison number_compare(struct ring *ring, union number *x, union number *y)
{
    ring->unpaid_seconds += ring->product_seconds;
    if (ring->functions->exceeds(ring, x, y))
        return GREATER;
    if (ring->functions->exceeds(ring, y, x))
        return SMALLER;
    bool is_exact = ring->kind == ARITH_EXACT || ring->functions->exponent(x) == INT64_MIN;
    return is_exact ? TIED : TOO_CLOSE;
}
