#include "engine/rising/renewal/division.h"

uint64_t route_halve(const struct route *route, uint64_t total)
{
    return (total - route->degree + 1) / 2;
}

/* The bound of docs/algorithms.md, "Division in fixed point". */
static double guard_bits(const struct route *route, const struct sums *sums)
{
    double degree = (double)route->degree;
    double order = route->order;
    double horizon = 2 * (double)sums->highest + 66 * degree + 2;
    double coefficient = (order + sums->power - 1) * log2(horizon);
    double remainder = log2(degree + 1) + order + sums->power + coefficient;
    double roundings =
        (double)(sums->highest - route->first + 1) +
        (route->squarings ? 3 * degree * (route->squarings + 1) : (double)route->first);
    double rounding = sums->power * sums->walk->total_bits + 1;
    double reorder = order > sums->order ? order - sums->order
                                         : (sums->order - order) * log2((double)sums->reach + 2);
    return route->squarings * log2(3) + log2(roundings) + rounding + remainder + reorder +
           sums->weight_bits + 1;
}

/* False if this order will not do. */
static bool route_init(struct route *route, const struct sums *sums, const struct ring *ring,
                       int order, bool squaring)
{
    const struct walk *walk = sums->walk;
    bool one_exact_sum = squaring && sums->rows == 1 && ring->kind == RING_EXACT;
    if (sums->endless || (sums->cumulative && order < (int)sums->order) ||
        (order < 0 && !(one_exact_sum && walk->longest > 1)))
        return false;

    *route = (struct route){.order = order,
                            .degree = (uint64_t)((int64_t)(sums->power * walk->longest) + order)};
    uint64_t reach = order < 0 ? greater(sums->reach, walk->longest)
                               : sums->reach + excess((uint64_t)order, sums->order);
    route->first = excess(sums->lowest, reach);
    for (uint64_t total = route->first; squaring && total >= 2 * route->degree; route->squarings++)
        total = route_halve(route, total);
    if (squaring && route->squarings == 0)
        return false;
    route->ends_in_dot_product = one_exact_sum;
    route->degree = lesser(route->degree, sums->highest + 1);

    route->terms = (double)route->degree + 1;
    if (order >= 0) {
        int half = order / 2;
        size_t terms =
            sums->power == 1 ? walk->terms[order] : walk->terms[half] * walk->terms[order - half];
        route->terms = fmin(route->terms, (double)terms);
    }
    route->ring = ring->kind == RING_FIXED ? ring_sharper(ring, guard_bits(route, sums)) : *ring;
    return true;
}

struct price route_price(const struct route *route, const struct sums *sums)
{
    double bits = ring_bits(&route->ring, walk_exact_bits(sums->walk, sums->highest));
    double degree = (double)route->degree;
    double count = (double)(sums->highest - route->first + 1);
    double lead_bits = sums->power * sums->walk->total_bits;
    double reorder = fabs((double)route->order - sums->order);

    struct price price = {
        .seconds = 40 * cost_fresh(0) + (2 + route->order) * degree * cost_linear(lead_bits) +
                   route->terms * cost_fresh(lead_bits) + cost_power(bits) +
                   count * (route_step_cost(route, sums, bits) + cost_fresh(bits) +
                            reorder * cost_linear(bits)) +
                   sums_kernel_cost(sums, bits),
        .bytes = bytes_of_numbers(degree, lead_bits) + bytes_to_multiply(bits) +
                 bytes_of_numbers(fmax(count, route->first ? degree : 0), bits + 128),
    };
    if (sums->power == 2) {
        struct shape half = {degree / 2 + 1, lead_bits / 2};
        price.seconds += cost_product(half, half, degree);
        price.bytes += bytes_of_product(half, half, degree);
    }
    if (division_by_blocks(route, sums, bits)) {
        struct shape block = {degree, bits};
        price.bytes += bytes_of_product(block, (struct shape){degree, lead_bits}, degree);
    }
    return price;
}

/* The size of a coefficient of D. */
static double term_bits(const struct route *route, const struct sums *sums)
{
    double bits = sums->power * sums->walk->total_bits;
    return route->ring.kind == RING_RESIDUE ? fmin(bits, 63) : bits;
}

static double term_by_term_cost(const struct route *route, const struct sums *sums, double bits)
{
    double lead_bits = term_bits(route, sums);
    double term = cost_multiply(bits, lead_bits) + (lead_bits > 64 ? cost_fresh(bits) : 0);
    return (route->terms - 1) * 1.5 * term;
}

static double by_blocks_cost(const struct route *route, const struct sums *sums, double bits)
{
    double lead_bits = term_bits(route, sums);
    double cost = DIVISION_BLOCK / 2.0 * 1.5 * cost_multiply(bits, lead_bits);
    for (uint64_t half = DIVISION_BLOCK; half / 2 < route->degree; half *= 2) {
        struct shape done = {(double)half, bits};
        struct shape divisor = {(double)lesser(2 * half, route->degree), lead_bits};
        cost += cost_product(done, divisor, (double)half) / (2 * (double)half);
    }
    return cost;
}

bool division_by_blocks(const struct route *route, const struct sums *sums, double bits)
{
    return route->terms > 2 * DIVISION_BLOCK &&
           by_blocks_cost(route, sums, bits) < term_by_term_cost(route, sums, bits);
}

double route_step_cost(const struct route *route, const struct sums *sums, double bits)
{
    double quotient = 1.5 * cost_divide(bits, sums->power * sums->walk->total_bits);
    return quotient + (division_by_blocks(route, sums, bits)
                           ? by_blocks_cost(route, sums, bits)
                           : term_by_term_cost(route, sums, bits));
}

struct price route_choose(struct route *best, const struct sums *sums, const struct ring *ring,
                          bool squaring, route_pricer *pricer)
{
    struct price lowest = PRICE_NEVER;
    for (int order = -1; order < WALK_ORDERS; order++) {
        struct route route;
        if (!route_init(&route, sums, ring, order, squaring))
            continue;
        /* Pricing takes time too. A higher degree must bring fewer terms, and one less never makes
         * up for many times the terms. */
        if ((lowest.seconds < INFINITY && route.terms >= best->terms) ||
            (order < 1 && route.squarings > 1 && route.terms > 16 * (double)sums->walk->terms[1]))
            continue;
        struct price price = pricer(&route, sums);
        if (price.seconds < lowest.seconds) {
            lowest = price;
            *best = route;
        }
    }
    return lowest;
}
