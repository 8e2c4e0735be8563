/* Which totals a walk can pass through. An interval cannot tell a chance of 0 from a tiny one, so
 * this is decided from the faces. */
#ifndef NEW21_ENGINE_RISING_REACHABLE_H
#define NEW21_ENGINE_RISING_REACHABLE_H

#include "game/distribution.h"

struct reach {
    const struct walk *walk;
    uint64_t *least; /* the least total reached in each class modulo the shortest face */
};

struct price reach_price(const struct walk *walk);

/* Borrows the walk. */
void reach_init(struct reach *reach, const struct walk *walk);
void reach_clear(struct reach *reach);

bool reach_has(const struct reach *reach, uint64_t total);

#endif
