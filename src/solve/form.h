/* What each form of an answer needs in precision, and costs in time and bytes. */
#ifndef NEW21_SOLVE_FORM_H
#define NEW21_SOLVE_FORM_H

#include "engine/formula.h"

/* An interval this many bits below a last place is within 10^-40 of it. */
enum { TIE_BITS = 140 };

/* For a double or digits: the precision to try first, and that past which only ties are left. */
uint64_t first_precision(const struct task *task);
uint64_t final_precision(const struct question *question);

double reply_bytes(const struct question *question, const struct quote *quote);

/* What it costs to bring the rows into their form and to write them. */
struct price finishing_price(const struct task *task, const struct quote *quote);

#endif
