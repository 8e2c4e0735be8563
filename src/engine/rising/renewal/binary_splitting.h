/* Binary splitting, which adds up a run of the steps of the series in series.c. */
#ifndef NEW21_ENGINE_RISING_RENEWAL_BINARY_SPLITTING_H
#define NEW21_ENGINE_RISING_RENEWAL_BINARY_SPLITTING_H

#include "number/big.h"

/* Up to these limits a step's ratio fits in words. A kernel's weights stay below 2^49, as they
 * are at most about W^3 / 3. */
#define MAX_FACES UINT64_C(100000)
#define MAX_ANCHOR (UINT64_C(1) << 40)

struct steps {
    uint64_t faces, anchor;
    const int64_t *weights; /* c_j */
    struct work *work;
    /* Runs of this many steps, or of one more, have the common factor `shared` taken out. */
    uint64_t cancelled;
    mpz_t shared;
};

/* Sets `cancelled` and `shared`, for a series that will mostly be split in runs of this length. The
 * caller has set the other fields. */
void steps_prepare(struct steps *steps, uint64_t run);
void steps_clear(struct steps *steps);

/* The summary of a run of steps. Leaving out the weights c_j, the term after the run is p/q times
 * the run's first term. With their weights, the run's terms add up to t/q times that first term.
 * Every step puts a factor W + 1 into q, and every step but the last of a lap puts a factor W into
 * p. */
struct split {
    mpz_t p, q, t;
};

void split_init(struct split *split);
void split_clear(struct split *split);

/* Summarises the steps from `first` up to `end` in splits[0]. It uses one more entry of `splits` as
 * scratch for each bit of the run's length. */
void split_steps(struct split *splits, const struct steps *steps, uint64_t first, uint64_t end);

/* Returns the seconds that a run takes, and sets `bits` to about the size of its q. */
double split_cost(double faces, double anchor, double run, double *bits);

#endif
