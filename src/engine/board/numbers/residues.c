/* Residues modulo any word. */
#include "engine/board/numbers/kind.h"

static void open_ring(struct semiring *ring, uint64_t modulus)
{
    ring->modulus = modulus_of(modulus);
}

static void add(struct semiring *ring, union scalar *to, const union scalar *from, size_t count)
{
    uint64_t modulus = ring->modulus.value;
    for (size_t i = 0; i < count; i++) {
        uint64_t lack = modulus - from[i].word;
        to[i].word = to[i].word - lack + (modulus & -(uint64_t)(to[i].word < lack));
    }
}

static void add_products(struct semiring *ring, union scalar *to, const union scalar *from,
                         const union scalar *by, size_t count)
{
    const struct modulus local = ring->modulus;
    for (uint64_t i = 0, factor = by->word; i < count && factor; i++)
        to[i].word = product_plus(&local, from[i].word, factor, to[i].word);
}

static bool is_zero(const union scalar *x)
{
    return x->word == 0;
}

static void set_whole(struct semiring *ring, union scalar *x, const mpz_t whole, int64_t exponent)
{
    (void)exponent;
    x->word = mpz_fdiv_ui(whole, ring->modulus.value);
}

static int64_t get_whole(mpz_t whole, const union scalar *x)
{
    mpz_set_ui(whole, x->word);
    return 0;
}

static void negate(struct semiring *ring, union scalar *x)
{
    x->word = x->word ? ring->modulus.value - x->word : 0;
}

/* This is Euclid's algorithm. Only the sizes of the cofactors are stored, as their signs
 * alternate. */
static void invert(struct semiring *ring, union scalar *x)
{
    uint64_t larger = ring->modulus.value, smaller = x->word, cofactor = 0, next = 1;
    bool negative = true;
    for (; smaller > 0; negative = !negative) {
        uint64_t quotient = larger / smaller, rest = larger % smaller;
        uint64_t further = cofactor + quotient * next;
        larger = smaller, smaller = rest;
        cofactor = next, next = further;
    }
    if (larger > 1)
        ring->shared_factor = larger;
    x->word = negative && cofactor ? ring->modulus.value - cofactor : cofactor;
}

const struct scalar_functions residue_functions = {
    .add = add,
    .add_multiples = add_products,
    .is_zero = is_zero,
    .set_whole = set_whole,
    .get_whole = get_whole,
    .invert = invert,
    .negate = negate,
    .open = open_ring,
};
