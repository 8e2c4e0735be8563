/* Whether a request may go ahead, and the words of its refusal. */
#ifndef NEW21_SOLVE_ADMIT_H
#define NEW21_SOLVE_ADMIT_H

#include "game/distribution.h"
#include "solve/solve.h"

/* SOLVED if work of this price, with a reply of this size, fits the inquiry's limits and allowance.
 */
enum outcome admit(struct inquiry *inquiry, struct price price, double reply_bytes);

/* What the parser could not check without working out the die. */
bool check_against_die(const struct question *question, const struct distribution *die,
                       struct fault *fault);

#endif
