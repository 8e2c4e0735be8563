/* Where play can end, decided from the faces. */
#ifndef NEW21_ENGINE_RISING_ENDINGS_H
#define NEW21_ENGINE_RISING_ENDINGS_H

#include "engine/rising/reachable.h"

/* The totals from which a last draw is made on the way to a threshold of at least 1. */
struct approach {
    const struct walk *walk;
    size_t length;            /* of the stretch just below the threshold */
    uint32_t *reached_before; /* how many of its totals are reached, below each */
};

/* For approach_init(), and a question about each overshoot. */
struct price approach_price(const struct walk *walk, uint64_t threshold);

void approach_init(struct approach *approach, const struct reach *reach, uint64_t threshold);
void approach_clear(struct approach *approach);

bool approach_allows_overshoot(const struct approach *approach, uint64_t overshoot);
bool approach_allows_last(const struct approach *approach, uint64_t face);

#endif
