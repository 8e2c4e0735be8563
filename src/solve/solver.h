/* What the files of the solver share. */
#ifndef NEW21_SOLVE_SOLVER_H
#define NEW21_SOLVE_SOLVER_H

#include "engine/engine.h"
#include "solve/solve.h"

/* One question on its way through one engine. A search copies a solver, and gives the copy a
 * question or a form of its own. */
struct solver {
    const struct inquiry *inquiry;
    struct form form;
    struct task task;   /* first_task() fills in the arithmetic and the room. */
    struct price spent; /* The time so far, and the memory that is held. */
    bool is_open;
    double opened_bytes; /* The part of that memory which the open engine holds. */
};

/* A solver with the engine that this question needs. Release it with close_engine(). */
struct solver solver_for(const struct inquiry *inquiry, const struct question *question);

/* Admits and does the work that the engine needs before it can plan the solver's question. It may
 * be called again when the question has changed. Returns false after an error. */
bool open_engine(struct solver *solver);
void close_engine(struct solver *solver);

/* The solver's task, in the arithmetic to try first. */
struct task first_task(const struct solver *solver);

/* Plans the task in one of the two tables, and returns that table for the caller to clear. Its
 * price includes bringing the rows into the form. It may be exact although the task is in fixed
 * point, if that is the cheaper way to round. That is tried if the fractions are short, or if the
 * row that is left is `tied` or nearly so. */
struct table *plan_answer(struct table tables[2], const struct task *task, const struct form *form,
                          bool tied);

/* cumulative.c gives the running sums of a law. It serves only to plan a table. */
extern const struct engine cumulative_engine;

/* The functions below return false after an error. */

/* Finds the largest outcome that can happen in the question's first row, or NO_MOST. */
bool find_last_outcome(struct solver *solver, int64_t *last);

/* precision.c delivers the rows, and raises the precision until each can be rounded. */
bool deliver_rows(const struct solver *solver);

/* extremes.c does the same, but leaves out the rows that MAX or MIN does not want. */
bool deliver_wanted_rows(const struct solver *solver);

/* quantile.c answers the whole inquiry. */
bool solve_quantile(const struct inquiry *inquiry);

/* remedy.c finds a change after which a question that was too large would be admitted. */
enum remedy find_remedy(const struct solver *solver);

#endif
