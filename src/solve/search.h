/* The steps that a search for a quantile can take. Each asks the engine for the chance of an
 * outcome of at most v, and compares that with the level. quantile.c chooses the steps. */
#ifndef NEW21_SOLVE_SEARCH_H
#define NEW21_SOLVE_SEARCH_H

#include "solve/ladder.h"

#define SECONDS_TO_PLAN_A_STEP 10e-6

struct search {
    struct ladder ladder;
    struct question row;  /* The row whose quantile is sought. */
    struct question step; /* What the ladder's solver is asked at present. */
    uint64_t offset;      /* The label of a row of `step`, less the outcome that it stands for. */
    struct value level;
    struct outcomes left;     /* The answer lies within these. */
    uint64_t first_precision; /* It tells most chances from the level. */
    bool has_forecast;        /* The mean and the variance have been found for this row. */
    int64_t in_doubt;         /* The outcome that a scan could not decide. */
};

/* The search points into itself, so it must not move. After search_clear() its solver still says
 * what has been spent. */
void search_init(struct search *search, const struct inquiry *inquiry);
void search_clear(struct search *search);

/* The price of a step that looks at the outcomes from `first` to `last`. */
struct price price_of_scan(struct search *search, int64_t first, int64_t last);

/* Takes that step, and narrows `left`. It is admitted as the first of about `steps` steps of one
 * price. Returns false after an error. */
bool probe(struct search *search, int64_t first, int64_t last, double steps);

/* Sets `moment` to the mean, or for VARIANCE to the standard deviation. It is NaN if that would
 * cost more than these seconds, or if the engine has an error. Returns false if the work is
 * deferred or stopped. */
bool estimate_moment(double *moment, struct search *search, enum quantity quantity, double seconds);

#endif
