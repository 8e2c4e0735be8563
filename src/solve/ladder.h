/* A ladder compares values for certain. It plans a table at a rising precision, and in the end
 * exactly, until the intervals tell the values apart. */
#ifndef NEW21_SOLVE_LADDER_H
#define NEW21_SOLVE_LADDER_H

#include "solve/solver.h"

struct ladder {
    struct solver solver; /* Its form is a double, whatever was asked for. */
    uint64_t final;       /* From this precision on, two long fractions may count as equal. */
    uint64_t precision;   /* 0 stands for the lowest. */
};

/* The ladder takes a copy of the solver, and starts at the lowest precision. */
struct ladder ladder_of(struct solver solver, uint64_t final);

/* Plans the question of the ladder's solver, as plan_answer() does. */
struct table *ladder_plan(const struct ladder *ladder, struct table tables[2]);

/* Admits and counts work of this price. It also admits `to_come` seconds that are foreseen, so that
 * a long search is refused at its start. Returns false after an error. */
bool ladder_spend(struct ladder *ladder, struct price price, double to_come);

/* Whether rows that this table could not tell apart may count as equal. */
bool ladder_allows_tie(const struct ladder *ladder, const struct table *table);

/* Raises the precision for the next plan. */
void ladder_climb(struct ladder *ladder);

#endif
