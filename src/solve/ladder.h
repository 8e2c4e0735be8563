/* Certain comparisons: tables are planned at rising precision, and at last exactly, until their
 * intervals tell the rows apart. */
#ifndef NEW21_SOLVE_LADDER_H
#define NEW21_SOLVE_LADDER_H

#include "solve/form.h"

struct ladder {
    struct inquiry *inquiry;
    const struct distribution *die; /* NULL unless the game is rising */
    struct price spent;             /* the time so far, and the memory that is held */
    uint64_t final;                 /* the precision at which a long fraction may count as a tie */
    uint64_t precision;             /* 0 for the lowest */
};

/* As plan_answer(), for a question whose form is a double. */
struct table *ladder_plan(const struct ladder *ladder, struct table tables[2],
                          const struct question *question);

/* Admits and counts work of this price, of which `to_come` seconds more are foreseen. */
bool ladder_spend(struct ladder *ladder, struct price price, double to_come);

/* Whether rows that this table could not tell apart may count as equal. */
bool ladder_allows_tie(const struct ladder *ladder, const struct table *table);

void ladder_climb(struct ladder *ladder);

/* extremes.c: as deliver_rows(), but only those of the largest or the least value. */
bool deliver_extremes(struct inquiry *inquiry, const struct distribution *die, struct price held);

/* quantile.c: solves the whole inquiry. */
bool solve_quantile(struct inquiry *inquiry);

#endif
