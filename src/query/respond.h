/* From a line to its reply. This is all that the daemon and the command line need. */
#ifndef NEW21_QUERY_RESPOND_H
#define NEW21_QUERY_RESPOND_H

#include "base/error.h"
#include "base/text.h"
#include "solve/solve.h"

enum response {
    RESPONSE_NONE,   /* The line was blank. */
    RESPONSE_ANSWER, /* These two have added a whole reply to `out`. */
    RESPONSE_ERROR,
    RESPONSE_STATS,    /* The caller writes this reply itself, with stats.h. */
    RESPONSE_DEFERRED, /* The allowance now holds the price at which to call again. */
    RESPONSE_STOPPED   /* The work's stop flag was set. */
};

struct request;

struct exchange {
    struct allowance allowance;
    const struct limits *limits;
    struct work *work;
    struct text *out;
    /* Unless NULL, this takes over a question that has been checked, and no answer is written. It
     * returns false after it has set the inquiry's error. */
    bool (*take_over)(struct exchange *exchange, struct request *request, struct inquiry *inquiry);

    enum error_code code; /* This is set with RESPONSE_ERROR. */
    double time_limit;    /* The caller must enforce this on a request that was deferred. */
    bool last;            /* No more requests are to be read. */
};

/* What may be spent on a request without handing it to another thread. */
#define AT_ONCE ((struct price){300e-6, 1 << 20})

/* Answers the line into `out`, if that fits the allowance. */
enum response respond(struct exchange *exchange, struct span line);

/* Whether respond() would give RESPONSE_NONE. */
bool line_is_blank(struct span line);

void write_error(struct text *out, const struct error *error);

/* The error of work that was stopped at its time limit. */
struct error timeout_error(double time_limit);

/* The error of a request that may work later. */
struct error busy_error(const char *why);

#endif
