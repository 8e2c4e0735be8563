#include "engine/rising/renewal/division.h"

uint64_t division_halve(const struct division *division, uint64_t total)
{
    return (total - division->degree + 1) / 2;
}

/* The bound of docs/algorithms.md, "Division in fixed point". */
static double guard_bits(const struct division *division, const struct sums *sums)
{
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

/* False if this order will not do. */
static bool division_init(struct division *division, const struct sums *sums,
                          const struct arithmetic *arith, int order, bool squaring)
{
    const struct distribution *die = sums->die;
    bool one_exact_sum = squaring && sums->rows == 1 && arith->kind == ARITH_EXACT;
    if (sums->endless || (sums->cumulative && order < (int)sums->order) ||
        (order < 0 && !(one_exact_sum && die->longest > 1)))
        return false;

    *division = (struct division){
        .order = order, .degree = (uint64_t)((int64_t)(sums->power * die->longest) + order)};
    uint64_t lag = order < 0 ? greater(sums->most_lag, die->longest)
                             : sums->most_lag + excess((uint64_t)order, sums->order);
    division->first = excess(sums->lowest, lag);
    for (uint64_t total = division->first; squaring && total >= 2 * division->degree;
         division->squarings++)
        total = division_halve(division, total);
    if (squaring && division->squarings == 0)
        return false;
    division->ends_in_dot_product = one_exact_sum;
    division->degree = lesser(division->degree, sums->highest + 1);

    division->terms = (double)division->degree + 1;
    if (order >= 0) {
        int half = order / 2;
        size_t terms =
            sums->power == 1 ? die->terms[order] : die->terms[half] * die->terms[order - half];
        division->terms = fmin(division->terms, (double)terms);
    }
    division->arith =
        arith->kind == ARITH_FIXED ? arith_sharper(arith, guard_bits(division, sums)) : *arith;
    return true;
}

struct price division_price(const struct division *division, const struct sums *sums)
{
    double bits = arith_bits(&division->arith, distribution_exact_bits(sums->die, sums->highest));
    double degree = (double)division->degree;
    double count = (double)(sums->highest - division->first + 1);
    double lead_bits = sums->power * sums->die->total_bits;
    double reorder = fabs((double)division->order - sums->order);

    struct price price = {
        .seconds = 40 * cost_fresh(0) + (2 + division->order) * degree * cost_linear(lead_bits) +
                   division->terms * cost_fresh(lead_bits) + cost_power(bits) +
                   count * (division_step_cost(division, sums, bits) + cost_fresh(bits) +
                            reorder * cost_linear(bits)) +
                   sums_kernel_cost(sums, bits),
        .bytes = bytes_of_numbers(degree, lead_bits) + bytes_to_multiply(bits) +
                 bytes_of_numbers(fmax(count, division->first ? degree : 0), bits + 128),
    };
    if (sums->power == 2) {
        struct shape half = {degree / 2 + 1, lead_bits / 2};
        price.seconds += cost_product(half, half, degree);
        price.bytes += bytes_of_product(half, half, degree);
    }
    if (division_by_blocks(division, sums, bits)) {
        struct shape block = {degree, bits};
        price.bytes += bytes_of_product(block, (struct shape){degree, lead_bits}, degree);
    }
    return price;
}

/* The size of a coefficient of D. */
static double term_bits(const struct division *division, const struct sums *sums)
{
    double bits = sums->power * sums->die->total_bits;
    return division->arith.kind == ARITH_RESIDUE ? fmin(bits, 63) : bits;
}

static double term_by_term_cost(const struct division *division, const struct sums *sums,
                                double bits)
{
    double lead_bits = term_bits(division, sums);
    double term = cost_multiply(bits, lead_bits) + (lead_bits > 64 ? cost_fresh(bits) : 0);
    return (division->terms - 1) * 1.5 * term;
}

static double by_blocks_cost(const struct division *division, const struct sums *sums, double bits)
{
    double lead_bits = term_bits(division, sums);
    double cost = DIVISION_BLOCK / 2.0 * 1.5 * cost_multiply(bits, lead_bits);
    for (uint64_t half = DIVISION_BLOCK; half / 2 < division->degree; half *= 2) {
        struct shape done = {(double)half, bits};
        struct shape divisor = {(double)lesser(2 * half, division->degree), lead_bits};
        cost += cost_product(done, divisor, (double)half) / (2 * (double)half);
    }
    return cost;
}

bool division_by_blocks(const struct division *division, const struct sums *sums, double bits)
{
    return division->terms > 2 * DIVISION_BLOCK &&
           by_blocks_cost(division, sums, bits) < term_by_term_cost(division, sums, bits);
}

double division_step_cost(const struct division *division, const struct sums *sums, double bits)
{
    double quotient = 1.5 * cost_divide(bits, sums->power * sums->die->total_bits);
    return quotient + (division_by_blocks(division, sums, bits)
                           ? by_blocks_cost(division, sums, bits)
                           : term_by_term_cost(division, sums, bits));
}

struct price division_choose(struct division *best, const struct sums *sums,
                             const struct arithmetic *arith, bool squaring, division_pricer *pricer)
{
    struct price lowest = PRICE_NEVER;
    for (int order = -1; order < ORDERS; order++) {
        struct division division;
        if (!division_init(&division, sums, arith, order, squaring))
            continue;
        /* Pricing takes time too. A higher degree must bring fewer terms, and one less never makes
         * up for many times the terms. */
        if ((lowest.seconds < INFINITY && division.terms >= best->terms) ||
            (order < 1 && division.squarings > 1 &&
             division.terms > 16 * (double)sums->die->terms[1]))
            continue;
        struct price price = pricer(&division, sums);
        if (price.seconds < lowest.seconds) {
            lowest = price;
            *best = division;
        }
    }
    return lowest;
}
