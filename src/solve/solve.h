/* Answers a question: prices it, refuses or defers it, and hands on each row in the form asked. */
#ifndef NEW21_SOLVE_SOLVE_H
#define NEW21_SOLVE_SOLVE_H

#include "base/work.h"
#include "game/distribution.h"
#include "game/question.h"

/* What one request may cost. */
struct limits {
    double seconds, reply_bytes, memory_bytes;
};

/* Where the machine has the memory. */
#define USUAL_LIMITS ((struct limits){60, 64 << 20, 896 << 20})

/* A row of the answer. The numbers are borrowed for the time of the call. */
struct result {
    int64_t label;
    enum action action;
    double real;       /* FORM_DOUBLE */
    uint64_t residue;  /* FORM_RESIDUE */
    mpz_srcptr num;    /* FORM_FRACTION; or the digits of a decimal, as a whole number */
    mpz_srcptr den;    /* FORM_FRACTION */
    mpz_srcptr primes; /* of that, as in struct value */
    int64_t exponent;  /* FORM_SIGNIFICANT: of the first digit */
};

/* What a thread may spend on a request. */
struct allowance {
    struct price price;
    /* Unless NULL, called when `price` has had to rise. True if the work may go on at that. */
    bool (*confirm)(struct allowance *allowance);
};

/* Why there is no answer. */
struct setback {
    enum cause {
        STOPPED,  /* by the work's flag */
        DEFERRED, /* the inquiry can be made again, with the allowance that it has now */
        TOO_MUCH_REPLY,
        TOO_MUCH_TIME,
        TOO_MUCH_MEMORY,
        TOO_MUCH_CHECKING, /* these two are of a proof */
        TOO_MUCH_PRINT,
        NO_LIMIT,    /* for inf, as the faces share `factor` */
        NO_TABLE,    /* as the outcomes have no end */
        NO_QUANTILE, /* as they have no end, or it is past 10^18 */
        TOO_LARGE,   /* for a double */
        FLAWED,      /* by this `flaw` and any `hitch` */
        NO_INVERSE   /* as the modulus shares `factor` with a denominator, unlike `modulus` */
    } cause;
    double estimate, limit; /* of too much, and then a question that would be admitted: */
    enum remedy {
        NO_REMEDY,
        ANY_METHOD,
        FEWER_ROWS,
        FEWER_DIGITS,
        AS_DOUBLE,
        THE_MEAN,
        ANOTHER_MODULUS
    } remedy;
    uint64_t factor, modulus;
    enum flaw flaw;
    struct hitch hitch;
};

struct inquiry {
    const struct question *question;
    const struct limits *limits;
    struct allowance *allowance;
    struct work *work;
    /* Takes the rows in order, and returns the bytes of the reply so far. */
    size_t (*deliver)(void *context, const struct result *result);
    void *context;

    struct price peak; /* of the stages so far; start it at 0 */
    struct setback setback;
};

/* These are false after a setback. Rows that were delivered are then to be thrown away. */

bool solve(struct inquiry *inquiry);

/* Its first half, for a caller that needs the die of a rising game too. That is to be cleared if it
 * was made. */
bool work_out_die(struct inquiry *inquiry, struct distribution *die, bool factor_out);

/* Whether the work has not been stopped, and there is no flaw. */
bool is_flawless(struct inquiry *inquiry, enum flaw flaw);

/* Whether work of this price, with a reply of this size, fits the limits and the allowance. */
bool admit(struct inquiry *inquiry, struct price price, double reply_bytes);

#endif
