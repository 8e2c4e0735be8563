/* PROB and BUST, as far as they need no arithmetic. */
#ifndef NEW21_ENGINE_RISING_BUST_H
#define NEW21_ENGINE_RISING_BUST_H

#include "engine/formula.h"

/* The rows in which, on a die whose largest face is `most`, play may end on either side of n. */
struct rows bust_open_rows(const struct question *question, uint64_t most);

/* The answer in any other row: 1 or 0. */
bool bust_settled(const struct question *question, uint64_t row);

/* In an open row, the least overshoot of the distribution that is bust. */
uint64_t bust_overshoot(const struct task *task, uint64_t row);

#endif
