/* The solver answers a question. It prices the work, refuses or defers it if the price is too high,
 * and hands on each row in the form that was asked for. */
#ifndef NEW21_SOLVE_SOLVE_H
#define NEW21_SOLVE_SOLVE_H

#include "engine/table.h"
#include "solve/form.h"

/* What one request may cost. */
struct limits {
    double seconds, reply_bytes, memory_bytes;
};

/* The limits on a machine that has the memory for them. */
#define USUAL_LIMITS ((struct limits){60, 64 << 20, 896 << 20})

/* A row of the answer. The form says which members are set. The long numbers are borrowed for the
 * time of the call that delivers the row. */
struct result {
    int64_t label;
    enum action action;
    struct span position; /* In a POLICY, the columns that stand in place of the label. */
    double real;
    uint64_t residue;
    mpz_srcptr num; /* A fraction's numerator, or a decimal's digits as a whole number. */
    mpz_srcptr den;
    mpz_srcptr primes; /* The primes of `den`, as in struct value. */
    int64_t exponent;  /* With significant digits, the power of ten of the first. */
};

/* What a thread may spend on a request. */
struct allowance {
    struct price price;
    /* Unless NULL, this is called when `price` has had to rise. It returns whether the work may go
     * on at the new price. */
    bool (*confirm)(struct allowance *allowance);
    struct price peak; /* The most that any stage of the request has needed. Start it at 0. */
};

/* A question, with all that is needed to answer it. To ask a question of its own on the way, a
 * caller copies the inquiry and changes the copy. */
struct inquiry {
    const struct question *question;
    struct form form;
    bool by_window; /* The request says method=window. */
    const struct limits *limits;
    struct allowance *allowance;
    struct work *work;
    struct error *error; /* Its cause must be NO_CAUSE at first. */
    /* Takes the rows in order, and returns the bytes of the reply so far. */
    size_t (*deliver)(void *context, const struct result *result);
    void *context;
    /* Unless NULL, this takes the heading of a POLICY's `position` columns, before any row. */
    void (*announce)(void *context, struct span heading);
};

/* These return false after they have set the inquiry's error. Any rows that were delivered are then
 * to be thrown away. */

bool solve(const struct inquiry *inquiry);

/* Whether work of this price, with a reply of this size, fits the limits and the allowance. */
bool admit(const struct inquiry *inquiry, struct price price, double reply_bytes);

/* A meter that starts from what has been spent, and admits more as the work needs it. It borrows
 * the inquiry. */
struct meter meter_for(const struct inquiry *inquiry, struct price spent);

/* Returns false if the work has been stopped or there has been an error. A `cause` other than
 * NO_CAUSE becomes the error. */
bool goes_on(const struct inquiry *inquiry, enum cause cause);

#endif
