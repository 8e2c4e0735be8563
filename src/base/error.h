/* Why a request has no answer. Every folder reports errors in this one type. The folders below
 * `query` give a cause and facts, and query/refusal.c puts those into words. */
#ifndef NEW21_BASE_ERROR_H
#define NEW21_BASE_ERROR_H

#include <stdbool.h>
#include <stdint.h>

/* The kinds of error that the protocol tells apart. */
enum error_code { ERROR_SYNTAX, ERROR_RANGE, ERROR_LIMIT, ERROR_BUSY, ERROR_TIMEOUT, ERROR_CODES };

/* A function whose errors have no facts to tell returns only their cause. */
enum cause {
    NO_CAUSE,
    IN_WORDS, /* The error was found in `query` or above, and has its code and message already. */

    /* These two are no refusals. */
    STOPPED,  /* The work's stop flag was set. */
    DEFERRED, /* The request can be made again, with the allowance that it has now. */

    /* These have an `amount`, a `limit` and perhaps a `remedy`. */
    TOO_MUCH_REPLY,
    TOO_MUCH_TIME,
    TOO_MUCH_MEMORY,
    TOO_MUCH_PROOF,

    /* A die has no law, or has one that the game cannot use. */
    DIE_ENDLESS, /* It explodes, and no finite law can stand for it. */
    DIE_DIVIDES_BY_ZERO,
    DIE_ALWAYS_THROWN_AGAIN,
    DIE_HAS_NO_TOP,
    DIE_NEGATIVE,
    DIE_NEVER_MOVES,

    /* The game has no such value. */
    NO_WAY_OUT,      /* The `number` is a total from which play cannot end. */
    NO_LAST_DRAW,    /* The `number` is a start at which play is over. */
    BOUNCES_TOO_FAR, /* The `number` is the face that does. */
    NO_LIMIT,        /* The `number` is the common factor of the faces. */
    ENDLESS_DRAWS,
    NO_QUANTILE,

    /* A model's chain has no such value, or is too large. */
    TOO_MANY_STATES, /* The `number` is how many had been found. */
    ALL_REJECTED,
    MAY_NEVER_END,
    CHOICE_WITHOUT_END,
    NO_CHOICE,
    NOT_YES_OR_NO,
    ENDLESS_OUTCOMES,
    OUTCOME_TOO_LARGE,

    /* The proof cannot be written. */
    NAME_IS_TAKEN,
    NO_PROOF_OF_PLAY,

    /* The value cannot be given in the form asked. */
    NO_INVERSE, /* The modulus shares the `number` with a denominator. */
    ABOVE_ALL_DOUBLES,
    OUT_OF_SCALE,
    CAUSES
};

/* A change after which a request that was too large would be admitted. */
enum remedy { NO_REMEDY, ANY_METHOD, FEWER_ROWS, FEWER_DIGITS, AS_DOUBLE, THE_MEAN, OTHER_MODULUS };

struct error {
    enum cause cause;
    int64_t number;
    double amount, limit;
    enum remedy remedy;
    uint64_t good_modulus; /* With NO_INVERSE, a modulus that would do. */

    enum error_code code;
    char message[400];
};

/* Sets an error that is in words. */
void error_set(struct error *error, enum error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The same as an expression that is false, so that a check can end in `return FAIL(...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)

/* Sets an error of this cause, with the number that it has or else 0, and returns false. */
static inline bool fail_by(struct error *error, enum cause cause, int64_t number)
{
    *error = (struct error){cause, .number = number};
    return false;
}

/* The code's word in the protocol. */
const char *error_name(enum error_code code);

#endif
