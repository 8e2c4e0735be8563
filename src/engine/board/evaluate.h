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
    bool out_of_scale;  /* reals left the range of exponents, and mean nothing */
    bool underflowed;   /* too little to matter, but a 0 may not be one */
    struct poly wholes; /* if they are exact: the numerators, and last the denominator */
};

/* Zero-initialised results may be cleared. */
void evaluate(struct results *results, struct effort effort, const struct arithmetic *arith,
              computation *compute, void *context);
void results_clear(struct results *results);

/* A real has its digits up to this many bits on either side of the point. */
enum { LONGEST_REAL = 1 << 22 };

/* False if it is past that. But unless its digits are `needed`, a very small real is given as 0 to
 * within the precision. */
bool result_get(struct value *value, const struct results *results, size_t index, bool needed);

#endif
