/* Answers a question: prices it, refuses or defers it, and hands on each row in the form asked. */
#ifndef NEW21_SOLVE_SOLVE_H
#define NEW21_SOLVE_SOLVE_H

#include "base/fault.h"
#include "base/work.h"
#include "game/question.h"
#include "number/cost.h"

#include <gmp.h>

/* What one request may cost. */
struct limits {
    double seconds, reply_bytes, memory_bytes;
};

/* Where the machine has the memory. */
#define USUAL_LIMITS ((struct limits){60, 64 << 20, 896 << 20})

/* A row of the answer. The numbers are borrowed for the time of the call. */
struct result {
    uint64_t label;
    enum action action;
    double real;      /* FORM_DOUBLE */
    uint64_t residue; /* FORM_RESIDUE */
    mpz_srcptr num;   /* FORM_FRACTION; for FORM_DIGITS, the value times 10^digits */
    mpz_srcptr den;   /* FORM_FRACTION */
};

/* What a thread may spend on a request. */
struct allowance {
    struct price price;
    /* Unless NULL, called when `price` has had to rise. True if the work may go on at that. */
    bool (*confirm)(struct allowance *allowance);
};

struct inquiry {
    const struct question *question;
    const struct limits *limits;
    struct allowance *allowance;
    struct work *work;
    void (*deliver)(void *context, const struct result *result);
    void *context;
    struct fault *fault;
    struct price peak; /* of the stages so far; start it at 0 */
};

/* Unless the outcome is SOLVED, rows that were delivered are to be thrown away. */
enum outcome {
    SOLVED,
    REFUSED,  /* see the fault */
    DEFERRED, /* the inquiry can be placed again, with the allowance that it has now */
    STOPPED   /* by the work's flag */
};

enum outcome solve(struct inquiry *inquiry);

#endif
