/* The planner picks, from the methods for a problem, the fastest that fits the limits. */
#ifndef NEW21_ENGINE_PLANNER_H
#define NEW21_ENGINE_PLANNER_H

#include "engine/task.h"

/* A plan is a method that was chosen for a problem. A zero-initialised plan gives a column of no
 * rows. Release a plan with plan_clear(). */
struct plan {
    const struct method *method;
    int variant;
    void *problem; /* The plan's own copy of the problem's statement. */
    size_t rows;
    struct arithmetic arith;
    mpz_srcptr primes; /* The column's `primes`, unless the method sets others. */
    struct price price;
};

struct method {
    const char *name;
    int last_variant; /* The planner prices each variant from 0 to this. */
    struct price (*price)(const struct plan *plan); /* It may be PRICE_INAPPLICABLE. */
    /* Fills a column that holds zeros. The result may be exact although the arithmetic is not. */
    void (*run)(struct column *column, const struct plan *plan);
};

/* What is to be solved, whichever method does it. */
struct problem {
    const struct method *const *methods; /* The list ends with NULL. */
    const void *statement;
    size_t size, rows;  /* The bytes of the statement, and the rows of the column. */
    struct price price; /* This is added to each method's own price. */
};

/* If no method fits the limits, this returns the fastest, so that its price can be refused. */
struct plan plan_for(struct problem problem, const struct task *task);
void plan_clear(struct plan *plan);

/* Initialises the column and fills it. */
void plan_run(struct column *column, const struct plan *plan);

#endif
