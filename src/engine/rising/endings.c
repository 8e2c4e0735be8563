#include "engine/rising/endings.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

struct price endings_price(const struct distribution *die, uint64_t threshold)
{
    double length = (double)lesser(threshold, die->longest);
    double checks = (double)die->longest * (die->shortest == 1 ? 1 : (double)die->plateau_count);
    struct price own = {(length + checks) * cost_linear(0), length * sizeof(uint32_t)};
    return price_sum(own, reachable_price(die));
}

void endings_init(struct endings *endings, const struct reachable *reachable, uint64_t threshold)
{
    size_t length = lesser(threshold, reachable->die->longest);
    uint32_t *before = allocate(length + 1, sizeof *before);
    for (size_t i = 0; i < length; i++)
        before[i + 1] = before[i] + reachable_has(reachable, threshold - length + i);
    *endings = (struct endings){reachable->die, length, before};
}

void endings_clear(struct endings *endings)
{
    free(endings->reached_before);
}

bool endings_allow_overshoot(const struct endings *endings, uint64_t overshoot)
{
    return distribution_meets(endings->die, endings->reached_before, endings->length,
                              (int64_t)(endings->length + overshoot), -1);
}

bool endings_allow_last(const struct endings *endings, uint64_t face)
{
    const uint32_t *before = endings->reached_before;
    return mpz_sgn(distribution_weight(endings->die, face)) &&
           before[endings->length] > before[excess(endings->length, face)];
}
