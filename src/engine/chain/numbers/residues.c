/* Residues modulo a word. A divisor that has no inverse sets the ring's `shared_factor`. */
#include "engine/chain/ring.h"

static uint64_t residue_of(const struct ring *ring, const mpz_t whole)
{
    uint64_t low = mpz_getlimbn(whole, 0);
    return mpz_size(whole) <= 1 && low < ring->modulus.value
               ? low
               : mpz_fdiv_ui(whole, ring->modulus.value);
}

static uint64_t inverse_of(struct ring *ring, uint64_t residue)
{
    struct arithmetic arith = {ARITH_RESIDUE, .modulus = ring->modulus.value,
                               .shared_factor = &ring->shared_factor};
    return divisor_of(&arith, WORD_AS_MPZ(residue)).inverse % ring->modulus.value;
}

static void set_zero(union number *x)
{
    x->residue = 0;
}

static void set(struct ring *ring, union number *x, const mpz_t whole)
{
    x->residue = residue_of(ring, whole);
}

static void add_product(struct ring *ring, union number *sum, union number *x, const mpz_t whole)
{
    sum->residue = product_plus(&ring->modulus, x->residue, residue_of(ring, whole), sum->residue);
}

static void divide_by(struct ring *ring, union number *x, const mpz_t whole)
{
    uint64_t inverse = inverse_of(ring, residue_of(ring, whole));
    x->residue = product_plus(&ring->modulus, x->residue, inverse, 0);
}

static bool ratio(struct ring *ring, struct value *value, union number *x, union number *y)
{
    uint64_t inverse = inverse_of(ring, y->residue);
    mpz_set_ui(value->num, product_plus(&ring->modulus, x->residue, inverse, 0));
    return true;
}

static void invert(struct ring *ring, union number *x)
{
    x->residue = inverse_of(ring, x->residue);
}

static void multiply(struct ring *ring, union number *product, const union number *x,
                     const union number *y)
{
    product->residue = product_plus(&ring->modulus, x->residue, y->residue, 0);
}

static void accumulate(struct ring *ring, union number *sum, const union number *x,
                       const union number *y)
{
    sum->residue = product_plus(&ring->modulus, x->residue, y->residue, sum->residue);
}

const struct number_functions ring_residues = {.set_zero = set_zero,
                                               set,
                                               add_product,
                                               divide_by,
                                               ratio,
                                               .invert = invert,
                                               multiply,
                                               accumulate};
