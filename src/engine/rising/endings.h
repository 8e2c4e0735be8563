/* Where play can end, decided from the faces. */
#ifndef NEW21_ENGINE_RISING_ENDINGS_H
#define NEW21_ENGINE_RISING_ENDINGS_H

#include "engine/rising/reachable.h"

/* The totals from which a last draw is made on the way to a threshold of at least 1. */
struct endings {
    const struct distribution *die;
    size_t length;            /* of the stretch just below the threshold */
    uint32_t *reached_before; /* how many of its totals are reached, below each */
};

/* For approach_init(), and a question about each overshoot. */
struct price endings_price(const struct distribution *die, uint64_t threshold);

void endings_init(struct endings *endings, const struct reachable *reachable, uint64_t threshold);
void endings_clear(struct endings *endings);

bool endings_allow_overshoot(const struct endings *endings, uint64_t overshoot);
bool endings_allow_last(const struct endings *endings, uint64_t face);

#endif
