/* The first primitive: weighted sums of the coefficients of 1 / ((1 - z)^order (1 - p(z))^power).
 * At order 0 and power 1 these are the visits, the chances that play passes through each total. */
#ifndef NEW21_ENGINE_RISING_RENEWAL_SUMS_H
#define NEW21_ENGINE_RISING_RENEWAL_SUMS_H

#include "engine/planner.h"
#include "engine/rising/renewal/kernel.h"

/* A kernel for each row, with the bounds on them that a price needs. */
struct sums {
    const struct distribution *die;
    unsigned order, power;
    /* Whether a kernel weighs all visits back to total 0. If not, it weighs the last `longest`. */
    bool cumulative;
    bool endless; /* wants the limit as the anchor grows */
    uint64_t rows;
    uint64_t lowest, highest; /* anchors */
    uint64_t most_lag;
    double taps;        /* in a row */
    double weight_bits; /* log2 of the sum of a row's absolute weights */
    /* Sets the anchor and the taps. The kernel comes as the previous call left it, or empty. */
    void (*kernel_of)(const struct sums *sums, uint64_t row, struct kernel *kernel);
    bool same_taps; /* in every row */
    const void *context;
};

extern const struct method sums_by_stepping, sums_by_powering, sums_by_word_powering,
    sums_by_closed_form, sums_by_series, sums_by_limit;
extern const struct method *const sums_methods[];

/* There may be no rows. The context of the sums must outlive the plan. */
struct plan sums_plan(struct sums sums, const struct task *task);

/* The visits to the totals from `first` to `last`, a row each. */
struct sums sums_of_visits(const struct distribution *die, uint64_t first, uint64_t last);

/* For the methods: seconds to build every row's kernel and to apply it to numbers of this size. */
double sums_kernel_cost(const struct sums *sums, double bits);

#endif
