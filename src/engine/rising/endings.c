#include "engine/rising/endings.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

struct price approach_price(const struct walk *walk, uint64_t threshold)
{
    double length = (double)lesser(threshold, walk->longest);
    double checks = (double)walk->longest * (walk->shortest == 1 ? 1 : (double)walk->edge_count);
    struct price own = {(length + checks) * cost_linear(0), length * sizeof(uint32_t)};
    return price_sum(own, reach_price(walk));
}

void approach_init(struct approach *approach, const struct reach *reach, uint64_t threshold)
{
    size_t length = lesser(threshold, reach->walk->longest);
    uint32_t *before = allocate(length + 1, sizeof *before);
    for (size_t i = 0; i < length; i++)
        before[i + 1] = before[i] + reach_has(reach, threshold - length + i);
    *approach = (struct approach){reach->walk, length, before};
}

void approach_clear(struct approach *approach)
{
    free(approach->reached_before);
}

bool approach_allows_overshoot(const struct approach *approach, uint64_t overshoot)
{
    return walk_meets(approach->walk, approach->reached_before, approach->length,
                      (int64_t)(approach->length + overshoot), -1);
}

bool approach_allows_last(const struct approach *approach, uint64_t face)
{
    const uint32_t *before = approach->reached_before;
    return mpz_sgn(walk_weight(approach->walk, face)) &&
           before[approach->length] > before[excess(approach->length, face)];
}
