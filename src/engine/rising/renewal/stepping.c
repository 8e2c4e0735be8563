/* The scaled window: play from total 0, a total at a time. One pass serves every row. */
#include "engine/rising/renewal/recurrence.h"

static struct price price_of_route(const struct route *route, const struct sums *sums)
{
    double bits = ring_bits(&route->ring, walk_exact_bits(sums->walk, route->first));
    double steps = (double)route->first;
    double held = fmin(steps, (double)route->degree + 64) + fmin(steps, 1) * (double)route->degree;
    struct price approach = {
        steps * (route_step_cost(route, sums, bits) + cost_linear(0)) + held * cost_fresh(bits),
        bytes_of_numbers(held, bits + 128),
    };
    return price_sum(approach, route_price(route, sums));
}

static struct price price(const struct sums *sums, const struct ring *ring)
{
    struct route route;
    return route_choose(&route, sums, ring, false, price_of_route);
}

static void run(struct column *column, const struct sums *sums, const struct ring *ring)
{
    struct route route;
    route_choose(&route, sums, ring, false, price_of_route);

    struct recurrence recurrence;
    recurrence_init(&recurrence, sums, &route);
    recurrence_advance(&recurrence, route.first);
    recurrence_finish(column, &recurrence);
    recurrence_clear(&recurrence);
    column_blur(column, ring);
}

const struct sums_method sums_by_window = {"window", price, run};
