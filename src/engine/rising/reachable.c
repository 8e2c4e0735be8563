#include "engine/rising/reachable.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

#define UNREACHED UINT64_MAX

struct reachable {
    const struct distribution *die;
    uint64_t *least; /* The least reachable total in each class modulo the shortest face. */
    size_t length;   /* How many totals just below the threshold a last draw can start on. */
    uint32_t *reached_before; /* For each of those, how many before it are reachable. */
};

/* Updates the least totals for one more face, by the round robin of Boecker and Liptak. The face
 * links the classes in cycles, and each cycle is followed twice round. */
static void allow_face(uint64_t *least, uint64_t classes, uint64_t face)
{
    uint64_t cycles = gcd_of_words(classes, face);
    uint64_t hop = face % classes;
    for (uint64_t cycle = 0; cycle < cycles; cycle++) {
        uint64_t from = cycle;
        for (uint64_t hops = 2 * classes / cycles; hops > 0; hops--) {
            uint64_t to = from + hop < classes ? from + hop : from + hop - classes;
            if (least[from] != UNREACHED)
                least[to] = lesser(least[to], least[from] + face);
            from = to;
        }
    }
}

bool is_reachable(const struct reachable *reachable, uint64_t total)
{
    return total >= reachable->least[total % reachable->die->shortest];
}

struct reachable *reachable_new(const struct distribution *die, uint64_t threshold)
{
    uint64_t classes = die->shortest;
    size_t length = lesser(threshold, die->longest);
    uint32_t *before = allocate(length + 1, sizeof *before);
    struct reachable *reachable = allocate(1, sizeof *reachable);
    *reachable = (struct reachable){die, allocate(classes, sizeof(uint64_t)), length, before};
    for (uint64_t i = 1; i < classes; i++)
        reachable->least[i] = UNREACHED;

    for (size_t i = 0; i < die->plateau_count && classes > 1; i++)
        for (uint64_t face = plateau_start(die, i); face <= die->plateaus[i].last; face++)
            if (mpz_sgn(die->plateaus[i].weight) && !is_reachable(reachable, face))
                allow_face(reachable->least, classes, face);
    for (size_t i = 0; i < length; i++)
        before[i + 1] = before[i] + is_reachable(reachable, threshold - length + i);
    return reachable;
}

void reachable_free(void *reachable)
{
    free(((struct reachable *)reachable)->least);
    free(((struct reachable *)reachable)->reached_before);
    free(reachable);
}

bool can_overshoot_by(const struct reachable *reachable, uint64_t overshoot)
{
    return distribution_meets(reachable->die, reachable->reached_before, reachable->length,
                              (int64_t)(reachable->length + overshoot), -1);
}

bool can_end_with(const struct reachable *reachable, uint64_t face)
{
    const uint32_t *before = reachable->reached_before;
    return mpz_sgn(distribution_weight(reachable->die, face)) &&
           before[reachable->length] > before[excess(reachable->length, face)];
}

uint64_t largest_overshoot(const struct distribution *die, uint64_t threshold)
{
    uint64_t overshoot = die->longest - 1;
    if (distribution_is_plain(die))
        return overshoot;
    struct reachable *reachable = reachable_new(die, threshold);
    while (!can_overshoot_by(reachable, overshoot))
        overshoot--;
    reachable_free(reachable);
    return overshoot;
}

struct price reachable_price(const struct distribution *die, uint64_t threshold)
{
    static const double SECONDS_A_HOP = 3e-9;
    /* A face that is already reachable is passed over, so there is at most one for each class. */
    double classes = (double)die->shortest;
    double hops = 2 * classes * fmin(classes, (double)die->terms[0]);
    double length = (double)lesser(threshold, die->longest);
    double checks = (double)die->longest * (die->shortest == 1 ? 1 : (double)die->plateau_count);
    return (struct price){hops * SECONDS_A_HOP + (length + checks) * cost_linear(0),
                          classes * sizeof(uint64_t) + length * sizeof(uint32_t)};
}
