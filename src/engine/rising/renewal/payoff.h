/* What the last draw pays, as a kernel. Play that stops at threshold K made its last draw from one
 * of the totals K - 1 - lag, so the kernel anchored at K - 1 gives S times the mean payoff. */
#ifndef NEW21_ENGINE_RISING_RENEWAL_PAYOFF_H
#define NEW21_ENGINE_RISING_RENEWAL_PAYOFF_H

#include "engine/rising/renewal/sums.h"

enum payoff {
    OVERSHOOT_IS, /* these four pay 1 or 0, and compare with a number */
    OVERSHOOT_AT_LEAST,
    LAST_IS,
    LAST_ABOVE,
    OVERSHOOT,
    OVERSHOOT_SQUARED,
    LAST,
    LAST_SQUARED
};

/* Sums for thresholds between these two, which may come in either order. The caller adds the rows
 * and their kernels. */
struct sums payoff_sums(const struct distribution *die, enum payoff payoff, uint64_t threshold,
                        uint64_t other_threshold);

/* Replaces the kernel's taps. */
void payoff_taps(struct kernel *kernel, const struct distribution *die, enum payoff payoff,
                 uint64_t number);

/* A row for each of the first overshoots (OVERSHOOT_IS) or last draws (LAST_IS). */
struct sums payoff_law(const struct distribution *die, enum payoff payoff, uint64_t threshold,
                       uint64_t rows);

/* The mean payoff, from a row of such sums. */
void payoff_get(struct value *mean, const struct column *column, size_t row,
                const struct distribution *die);

#endif
