#include "solve/draws/shortfall.h"

const struct shortfall_method *const shortfall_methods[] = {
    &shortfall_by_convolution,
    &shortfall_by_counting,
    &shortfall_by_tail_bound,
    NULL,
};

const struct shortfall_method *shortfall_plan(const struct shortfall *shortfall,
                                              const struct ring *ring, struct price *price)
{
    const struct shortfall_method *best = NULL;
    for (const struct shortfall_method *const *method = shortfall_methods; *method; method++) {
        struct price offer = (*method)->price(shortfall, ring);
        if (!best || offer.seconds < price->seconds) {
            best = *method;
            *price = offer;
        }
    }
    return best;
}

void shortfall_solve(struct column *column, const struct shortfall *shortfall,
                     const struct ring *ring)
{
    struct price price;
    column_init(column, shortfall_rows(shortfall));
    shortfall_plan(shortfall, ring, &price)->run(column, shortfall, ring);
}
