/* Runs a computation in the numbers that an arithmetic calls for: once in reals or in residues, or
 * modulo as many primes as make it exact. */
#ifndef NEW21_ENGINE_BOARD_EVALUATE_H
#define NEW21_ENGINE_BOARD_EVALUATE_H

#include "engine/board/semiring.h"
#include "number/value.h"

/* Bounds on one run. */
struct effort {
    double calls, products; /* of add_multiples(), and the scalars that those take */
    double inverses;
    double scalars, bytes; /* that are held at once, and what else is */
    double results;
    double roundings;  /* of a result's relative error, in reals */
    double exact_bits; /* of the denominator, and of each result times that */
};

struct price price_of_labels(struct effort effort);
struct price price_in(struct effort effort, const struct arithmetic *arith);

/* Adds to results that are 0. It may run many times. */
typedef void computation(void *context, struct semiring *ring, struct vector results);

struct results {
    struct arithmetic arith;
    struct vector scalars;
    bool out_of_scale;  /* a real was too large or too small for any exponent */
    struct poly wholes; /* if they are exact: the numerators, and last the denominator */
};

/* Zero-initialised results may be cleared. */
void evaluate(struct results *results, struct effort effort, const struct arithmetic *arith,
              computation *compute, void *context);
void results_clear(struct results *results);

/* A real below 2^-places is only known to be so. False if it is too large to be written. */
bool result_get(struct value *value, const struct results *results, size_t index, uint64_t places);

#endif
