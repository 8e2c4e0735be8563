/* From a value to the form that was asked for. */
#ifndef NEW21_NUMBER_ROUND_H
#define NEW21_NUMBER_ROUND_H

#include "number/value.h"

/* Rounds many values, or their square roots, alike: to nearest, ties to even. */
struct rounder {
    bool root;
    uint64_t places;
    mpz_t scale; /* 10^places, squared for a root; 0 until it is needed */
    mpz_t end, scratch, rest, other;
};

void rounder_init(struct rounder *rounder, uint64_t places, bool root);
void rounder_clear(struct rounder *rounder);

/* Both return whether the whole interval rounds alike. If its ends round to neighbours, they give
 * the even one, which is right for a tie. */
bool round_to_double(struct rounder *rounder, double *nearest, const struct value *value);
bool round_to_places(struct rounder *rounder, mpz_t scaled, const struct value *value);

uint64_t residue_of(const struct value *value, const struct arithmetic *arith);

/* Cancels an exact value: with no long gcd, if it knows its primes. */
void to_lowest_terms(struct value *value);

#endif
