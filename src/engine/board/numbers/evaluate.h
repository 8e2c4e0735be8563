/* Runs a computation in the numbers that an arithmetic calls for. For an interval it tries pairs of
 * doubles first, and for exact results it runs modulo many primes. */
#ifndef NEW21_ENGINE_BOARD_NUMBERS_EVALUATE_H
#define NEW21_ENGINE_BOARD_NUMBERS_EVALUATE_H

#include "engine/board/numbers/semiring.h"
#include "engine/task.h"

/* An answer is right only if these bounds on a computation hold. */
struct pass_bounds {
    double results;    /* How many results there are. */
    double roundings;  /* In reals, a result's relative error is at most this many roundings. */
    double exact_bits; /* The size of the denominator, and of any numerator over it. */
};

/* Roughly what one call of a computation does. No answer rests on it. */
struct counts {
    double calls, products; /* The calls of add_multiples(), and the numbers that they take. */
    double inverses;
    double scalars, bytes; /* The numbers that are held at once, and the bytes of all else. */
    /* This many products of two polynomials of this length, whose exponents spread over this many
     * bits. */
    double long_products, long_length, long_spread;
    double taps;  /* The numbers that stencils add up. */
    bool is_vast; /* Some number is expected to leave the range of doubles. */
};

/* A computation adds its values to results that are 0 when it is called. Each call is a pass. There
 * may be many passes, each with a ring of its own. For exact results two threads may each make one
 * at the same time. */
typedef void computation(void *context, struct semiring *ring, struct vector results);

struct results {
    struct arithmetic arith;
    const struct scalar_functions *functions;
    struct vector scalars;
    uint64_t right_bits; /* A real errs by at most 2^-right_bits of its value. */
    int64_t scale;       /* A real is its result times 2 to this power. */
    bool out_of_scale;   /* The reals left the range of exponents, and mean nothing. */
    bool underflowed;    /* Something negligible was lost, so a 0 may be inexact. */
    struct poly wholes;  /* Exact results: the numerators, and then the denominator. */
};

/* Sets new results in the task's arithmetic, at the price that price_in() gives. If pairs leave
 * their range, it runs again in MPFR, and spends that on the task's meter. Returns false after an
 * error. The results must be cleared even then, and may be if they are only zero-initialised. */
bool compute_results(struct results *results, struct pass_bounds bounds, struct counts counts,
                     struct task *task, computation *compute, void *context);
void results_clear(struct results *results);

/* Admits work that the table's price did not foresee. Returns false after an error. */
bool spend_unforeseen(struct task *task, struct price price);

/* A real can become a value if it lies within this many bits on either side of the point. */
enum { LONGEST_REAL = 1 << 22 };

/* Sets the value to one result. Returns false if that lies outside the range. But unless its digits
 * are `needed`, a very small real is given as an interval around 0. */
bool result_get(struct value *value, const struct results *results, size_t index, bool needed);

#endif
