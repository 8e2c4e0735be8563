#include "engine/rising/renewal/division.h"

uint64_t division_halve(const struct division *division, uint64_t total)
{
    return (total - division->degree + 1) / 2;
}

/* The guard bits for fixed point. docs/algorithms.md proves under "Division in fixed point" that R
 * roundings and s squares leave each coefficient within
 *
 *     3^s R S^power B
 *
 * units of the last place. Below, s is `squarings`, R is `roundings`, and `rounding` and
 * `remainder` are the logarithms of S^power and of B. Changing to the kernels' order (`reorder`)
 * and applying their weights multiply that error further. */
static double guard_bits(const struct division *division)
{
    const struct sums *sums = division->sums;
    double degree = (double)division->degree;
    double order = division->order;
    double horizon = 2 * (double)sums->highest + 66 * degree + 2;
    double coefficient = (order + sums->power - 1) * log2(horizon);
    double remainder =
        log2(degree + 1) + order + sums->power * (1 + sums->signed_bits) + coefficient;
    double roundings =
        (double)(sums->highest - division->first + 1) +
        (division->squarings ? 3 * degree * (division->squarings + 1) : (double)division->first);
    double rounding = sums->power * sums->die->total_bits + 1;
    double reorder = order > sums->order ? order - sums->order
                                         : (sums->order - order) * log2((double)sums->most_lag + 2);
    return division->squarings * log2(3) + log2(roundings) + rounding + remainder + reorder +
           sums->weight_bits + 1;
}

double division_terms(const struct sums *sums, int order)
{
    const size_t *terms = sums->die->terms;
    double dense = (double)(sums->power * sums->die->longest) + order + 1;
    if (order >= 0)
        dense =
            fmin(dense, (double)(sums->power == 1 ? terms[order]
                                                  : terms[order / 2] * terms[order - order / 2]));
    return fmin(dense, (double)sums->highest + 2);
}

static bool is_one_exact_sum(const struct plan *plan)
{
    const struct sums *sums = plan->problem;
    return sums->rows == 1 && plan->arith.kind == ARITH_EXACT;
}

int division_least_order(const struct plan *plan, bool squaring)
{
    const struct sums *sums = plan->problem;
    if (sums->cumulative)
        return (int)sums->order;
    return squaring && is_one_exact_sum(plan) && sums->die->longest > 1 ? -1 : 0;
}

bool division_init(struct division *division, const struct plan *plan, bool squaring)
{
    const struct sums *sums = plan->problem;
    const struct distribution *die = sums->die;
    int order = division_order(plan);
    if (sums->endless || order < division_least_order(plan, squaring))
        return false;

    uint64_t lag = order < 0 ? greater(sums->most_lag, die->longest)
                             : sums->most_lag + excess((uint64_t)order, sums->order);
    *division = (struct division){
        .sums = sums,
        .order = order,
        .ends_in_dot_product = squaring && is_one_exact_sum(plan),
        .degree = (uint64_t)((int64_t)(sums->power * die->longest) + order),
        .terms = division_terms(sums, order),
        .first = excess(sums->lowest, lag),
        .arith = plan->arith,
    };
    for (uint64_t total = division->first; squaring && total >= 2 * division->degree;
         division->squarings++)
        total = division_halve(division, total);
    if (squaring && division->squarings == 0)
        return false;

    division->degree = lesser(division->degree, sums->highest + 1);
    if (plan->arith.kind == ARITH_FIXED)
        division->arith = arith_sharper(&plan->arith, guard_bits(division));
    return true;
}
