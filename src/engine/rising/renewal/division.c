#include "engine/rising/renewal/division.h"

/* One degree less never makes up for this many times the terms. */
enum { TOO_DENSE = 16 };

uint64_t division_halve(const struct division *division, uint64_t total)
{
    return (total - division->degree + 1) / 2;
}

/* The bound of docs/algorithms.md, "Division in fixed point". */
static double guard_bits(const struct division *division)
{
    const struct sums *sums = division->sums;
    double degree = (double)division->degree;
    double order = division->order;
    double horizon = 2 * (double)sums->highest + 66 * degree + 2;
    double coefficient = (order + sums->power - 1) * log2(horizon);
    double remainder = log2(degree + 1) + order + sums->power + coefficient;
    double roundings =
        (double)(sums->highest - division->first + 1) +
        (division->squarings ? 3 * degree * (division->squarings + 1) : (double)division->first);
    double rounding = sums->power * sums->die->total_bits + 1;
    double reorder = order > sums->order ? order - sums->order
                                         : (sums->order - order) * log2((double)sums->most_lag + 2);
    return division->squarings * log2(3) + log2(roundings) + rounding + remainder + reorder +
           sums->weight_bits + 1;
}

double division_bits(const struct division *division, uint64_t total)
{
    return arith_bits(&division->arith, distribution_exact_bits(division->sums->die, total));
}

static double lead_bits(const struct division *division)
{
    return division->sums->power * division->sums->die->total_bits;
}

/* Seconds to take a multiple of D from numbers of this size. */
static double subtraction_cost(const struct division *division, double bits, bool by_blocks)
{
    double term_bits =
        fmin(lead_bits(division), division->arith.kind == ARITH_RESIDUE ? 63 : INFINITY);
    if (!by_blocks)
        return (division->terms - 1) * ARRAY_SLOWDOWN *
               (cost_multiply(bits, term_bits) + (term_bits > 64 ? cost_fresh(bits) : 0));
    double cost = DIVISION_BLOCK / 2.0 * ARRAY_SLOWDOWN * cost_multiply(bits, term_bits);
    for (uint64_t half = DIVISION_BLOCK; half / 2 < division->degree; half *= 2) {
        struct shape done = {(double)half, bits};
        struct shape divisor = {(double)lesser(2 * half, division->degree), term_bits};
        cost += cost_product(done, divisor, (double)half) / (2 * (double)half);
    }
    return cost;
}

double division_step_cost(const struct division *division, double bits)
{
    return ARRAY_SLOWDOWN * cost_divide(bits, lead_bits(division)) +
           subtraction_cost(division, bits, division->by_blocks);
}

static double terms_of(const struct sums *sums, int order)
{
    const size_t *terms = sums->die->terms;
    double dense = (double)(sums->power * sums->die->longest) + order + 1;
    if (order >= 0)
        dense =
            fmin(dense, (double)(sums->power == 1 ? terms[order]
                                                  : terms[order / 2] * terms[order - order / 2]));
    return fmin(dense, (double)sums->highest + 2);
}

bool division_init(struct division *division, const struct plan *plan, bool squaring)
{
    const struct sums *sums = plan->problem;
    const struct distribution *die = sums->die;
    int order = plan->variant - 1;
    bool one_exact_sum = squaring && sums->rows == 1 && plan->arith.kind == ARITH_EXACT;
    int least = sums->cumulative ? (int)sums->order : one_exact_sum && die->longest > 1 ? -1 : 0;
    if (sums->endless || order < least)
        return false;
    for (int lower = order == 0 ? least : least < 0 ? 0 : least; lower < order; lower++)
        if (terms_of(sums, order) >= terms_of(sums, lower))
            return false;

    uint64_t lag = order < 0 ? greater(sums->most_lag, die->longest)
                             : sums->most_lag + excess((uint64_t)order, sums->order);
    *division = (struct division){
        .sums = sums,
        .order = order,
        .ends_in_dot_product = one_exact_sum,
        .degree = (uint64_t)((int64_t)(sums->power * die->longest) + order),
        .terms = terms_of(sums, order),
        .first = excess(sums->lowest, lag),
        .arith = plan->arith,
    };
    for (uint64_t total = division->first; squaring && total >= 2 * division->degree;
         division->squarings++)
        total = division_halve(division, total);
    if ((squaring && division->squarings == 0) ||
        (order < 1 && division->squarings > 1 &&
         division->terms > TOO_DENSE * (double)die->terms[1]))
        return false;

    division->degree = lesser(division->degree, sums->highest + 1);
    if (plan->arith.kind == ARITH_FIXED)
        division->arith = arith_sharper(&plan->arith, guard_bits(division));
    double bits = division_bits(division, sums->highest);
    division->by_blocks =
        division->terms > 2 * DIVISION_BLOCK &&
        subtraction_cost(division, bits, true) < subtraction_cost(division, bits, false);
    return true;
}

struct price division_price(const struct division *division)
{
    const struct sums *sums = division->sums;
    double bits = division_bits(division, sums->highest);
    double lead = lead_bits(division);
    double degree = (double)division->degree;
    double count = (double)(sums->highest - division->first + 1);
    double reorder = fabs((double)division->order - sums->order);

    double divisor =
        (2 + division->order) * degree * cost_linear(lead) + division->terms * cost_fresh(lead);
    double step =
        division_step_cost(division, bits) + cost_fresh(bits) + reorder * cost_linear(bits);
    struct price price = {
        SETUP_SECONDS + divisor + count * step + sums_kernel_cost(sums, bits) + cost_power(bits),
        bytes_of_numbers(degree, lead) + bytes_to_multiply(bits) +
            bytes_of_numbers(fmax(count, division->first ? degree : 0), bits + SPARE_BITS),
    };
    if (sums->power == 2) {
        struct shape half = {degree / 2 + 1, lead / 2};
        price = price_sum(price, product_price(half, half, degree));
    }
    if (division->by_blocks)
        price.bytes +=
            product_price((struct shape){degree, bits}, (struct shape){degree, lead}, degree).bytes;
    return price;
}
