/* Which totals a distribution can pass through. An interval cannot tell a chance of 0 from a tiny
 * one, so this is decided from the faces. */
#ifndef NEW21_ENGINE_RISING_REACHABLE_H
#define NEW21_ENGINE_RISING_REACHABLE_H

#include "game/distribution.h"

struct reachable {
    const struct distribution *die;
    uint64_t *least; /* the least total reached in each class modulo the shortest face */
};

struct price reachable_price(const struct distribution *die);

/* Borrows the distribution. */
void reachable_init(struct reachable *reachable, const struct distribution *die);
void reachable_clear(struct reachable *reachable);

bool reachable_has(const struct reachable *reachable, uint64_t total);

#endif
