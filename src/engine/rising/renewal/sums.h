/* Renewal sums, from which most answers about a game without rules are made. Let p(z) be the
 * generating function of the die. The coefficient of z^x in 1 / (1 - p(z)) is the chance u(x) that
 * play passes through the total x, and we call these chances the visits. Each row of the sums
 * is a weighted sum of a few coefficients of the series
 *
 *     1 / ((1 - z)^order (1 - p(z))^power).
 *
 * At power 1, that series is the visits after `order` running sums.
 *
 * Throughout this folder S is the sum of the die's weights, and W is the number of faces of a plain
 * die. docs/algorithms.md has the mathematics. */
#ifndef NEW21_ENGINE_RISING_RENEWAL_SUMS_H
#define NEW21_ENGINE_RISING_RENEWAL_SUMS_H

#include "engine/planner.h"
#include "engine/rising/renewal/kernel.h"

/* The sums that are wanted. Each row has a kernel (see kernel.h), which is built only when a method
 * runs. `most_lag` and `weight_bits` must be true upper bounds for every row, because the methods'
 * error bounds rest on them. */
struct sums {
    const struct distribution *die;
    /* 0 for a true die, whose visits are at most 1 and whose absolute weights add up to S. A die
     * with negative weights exceeds those two bounds, and this is log2 of the product of the two
     * factors by which it may. */
    double signed_bits;
    unsigned order, power;
    /* True if a kernel weighs all visits back to total 0. Otherwise the running sums cancel, and it
     * weighs only the last `die->longest` visits. */
    bool cumulative;
    bool endless; /* asks for the limit as the anchor grows without end */
    uint64_t rows;
    uint64_t lowest, highest; /* the least and the largest anchor */
    uint64_t most_lag;
    double taps;        /* about how many taps a row has; only prices read this */
    double weight_bits; /* log2 of the sum of a row's absolute weights */
    /* Sets a row's anchor and taps. The kernel is empty at the first call, and afterwards is as the
     * previous call left it. */
    void (*kernel_of)(const struct sums *sums, uint64_t row, struct kernel *kernel);
    bool same_taps; /* the rows differ only in their anchors */
    /* The kernels may have any lags and weights. Otherwise they come from payoff.h or from
     * sums_of_visits(), and reach back no further than the longest face. */
    bool any_kernels;
    const void *context;
};

extern const struct method sums_by_stepping, sums_by_powering, sums_by_word_powering,
    sums_by_closed_form, sums_by_series, sums_by_bostan_mori, sums_by_limit;
extern const struct method *const sums_methods[];

/* Picks the fastest method for the sums, which may have no rows. Their context must outlive the
 * plan. */
struct plan sums_plan(struct sums sums, const struct task *task);

/* Sums with one row for the visits to each total from `first` to `last`. */
struct sums sums_of_visits(const struct distribution *die, uint64_t first, uint64_t last);

/* The seconds that a method takes to build every row's kernel, and to apply it to numbers of this
 * size. */
double sums_kernel_cost(const struct sums *sums, double bits);

#endif
