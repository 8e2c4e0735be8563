/* Which totals play can pass through, and where it can end. An interval cannot tell a chance of 0
 * from a tiny one, so this is decided from the faces. */
#ifndef NEW21_ENGINE_RISING_REACHABLE_H
#define NEW21_ENGINE_RISING_REACHABLE_H

#include "game/distribution.h"

/* The threshold must be at least 1. The result borrows the die. */
struct reachable *reachable_new(const struct distribution *die, uint64_t threshold);
void reachable_free(void *reachable);

/* The price of reachable_new(), and of asking about each overshoot. */
struct price reachable_price(const struct distribution *die, uint64_t threshold);

/* Whether some draws add up to this total, whatever the threshold. */
bool is_reachable(const struct reachable *reachable, uint64_t total);

bool can_overshoot_by(const struct reachable *reachable, uint64_t overshoot);
bool can_end_with(const struct reachable *reachable, uint64_t face);

/* This costs nothing for a plain die, and reachable_price() for any other. */
uint64_t largest_overshoot(const struct distribution *die, uint64_t threshold);

#endif
