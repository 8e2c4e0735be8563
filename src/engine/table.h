/* A table holds the rows of one question in one arithmetic. It is planned first, so that its price
 * is known, and computed when its first row is asked for. */
#ifndef NEW21_ENGINE_TABLE_H
#define NEW21_ENGINE_TABLE_H

#include "engine/rows.h"

/* BEAT's advice, in a table of starts. */
enum action { ACTION_NONE, ACTION_DRAW, ACTION_STOP };

struct row {
    int64_t label;
    /* In a POLICY, the columns before the value. The text is valid until the next row. */
    struct span position;
    enum action action;
    bool unsure; /* This precision does not decide the action. */
    struct value value;
    /* For a variance, a formula sets `value` to the second moment and this to the first, both about
     * any one origin. table_get() makes the variance of the two. */
    struct value first_moment;
};

void row_init(struct row *row);
void row_clear(struct row *row);

/* How many rows a table will have, and how long they will be. */
struct outline {
    double rows;
    double last_label, largest;  /* Roughly the largest label, and the largest value. */
    double long_rows;            /* The rows that are not a whole number known at a glance. */
    double mean_bits, most_bits; /* The mean and the largest size of their exact denominators. */
    bool cancels_little;         /* The fractions are nearly in lowest terms as they come. */
};

enum { TABLE_PLANS = 2 };

struct table {
    const struct formula *formula;
    struct task task;
    struct price price;
    struct outline outline;
    uint64_t length; /* The number of indices. Some of them may have no row. */
    void *state;     /* This belongs to the formula. */

    /* A formula may leave problems to the planner. Their prices are added to the table's, and their
     * columns are computed before the formula is asked for a row. */
    struct plan plans[TABLE_PLANS];
    struct column columns[TABLE_PLANS];
    struct rows open; /* The rows that the columns are for. */
    bool computed;
};

/* The table borrows all that the task points to, and must not move until it is cleared. */
void table_plan(struct table *table, const struct task *task);
void table_clear(struct table *table);

/* Sets the row at this index. Returns false if there is no row there, and also if the table does
 * not go on. Indices must be asked for in rising order. A LAW in fixed point may be read a second
 * time from its start, and then gives the same numerators and radii again. */
bool table_get(struct table *table, uint64_t index, struct row *row);

/* Whether further rows may come, as there has been no error and the work has not been stopped. */
static inline bool table_goes_on(const struct table *table)
{
    return !table->task.error->cause && !work_stopped(table->task.arith.work);
}

#endif
