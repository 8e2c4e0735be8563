/* Which totals play can pass through, and where it can end. An interval cannot tell a chance of 0
 * from a tiny one, so this is decided from the faces. */
#ifndef NEW21_ENGINE_RISING_ENDINGS_H
#define NEW21_ENGINE_RISING_ENDINGS_H

#include "game/distribution.h"

/* For a threshold of at least 1. It borrows the die. */
struct endings *endings_new(const struct distribution *die, uint64_t threshold);
void endings_free(void *endings);

/* For endings_new(), and a question about each overshoot. */
struct price endings_price(const struct distribution *die, uint64_t threshold);

/* Whether any draws add up to this, whatever the threshold. */
bool is_reachable(const struct endings *endings, uint64_t total);

bool endings_allow_overshoot(const struct endings *endings, uint64_t overshoot);
bool endings_allow_last(const struct endings *endings, uint64_t face);

/* At no cost for a plain die, and else at the price above. */
uint64_t largest_overshoot(const struct distribution *die, uint64_t threshold);

#endif
