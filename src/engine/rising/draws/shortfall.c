#include "engine/rising/draws/shortfall.h"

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

void mean_draw(mpq_t mean, const struct walk *walk)
{
    mpq_set_ui(mean, 0, 1);
    for (size_t i = 0; i < walk->edge_count; i++) {
        uint64_t face = walk->edges[i].face;
        mpz_addmul_ui(mpq_numref(mean), walk->edges[i].drop, face * (face + 1) / 2);
    }
    mpz_mul(mpq_numref(mean), mpq_numref(mean), walk->moving);
    mpz_mul(mpq_denref(mean), walk->total, walk->all);
}
