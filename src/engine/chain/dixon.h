/* Solves a component's system in fractions, by Dixon's method. The matrix is factored once, modulo
 * a prime p. Each solution modulo p gives one more digit of the answer in base p. The fractions are
 * reconstructed from those digits, and proved by substituting them. */
#ifndef NEW21_ENGINE_CHAIN_DIXON_H
#define NEW21_ENGINE_CHAIN_DIXON_H

#include "engine/chain/gth.h"

/* The primes are tried from this one up, until one divides no pivot. */
#define FIRST_PRIME ((UINT64_C(1) << 62) + 135)

static inline double bits_of(const mpz_t x)
{
    return (double)mpz_sizeinbase(x, 2);
}

struct exact_system {
    const struct order *order;
    struct block block;
    const struct factors *factors;
    struct ring *residues; /* The ring of the factors. */
    enum direction direction;
};

/* Replaces the whole numbers b by the numerators of the solution, and sets their least common
 * denominator. Returns false after an error. */
bool dixon_solve(struct poly b, mpz_t den, const struct exact_system *system);

/* The same, but by superposition.c if b has only a few long entries, as that is quicker. */
bool solve_exactly(struct poly b, mpz_t den, const struct exact_system *system);

/* Divides numerators and their denominator by all that they share. Returns false after an error. */
bool cancel_common_factor(struct poly nums, mpz_t den, struct meter *meter);

#endif
