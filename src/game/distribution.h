/* A die worked out, and brought to the form that the methods use: the draws that move the total,
 * in units of their common factor, with weights in lowest terms. */
#ifndef NEW21_GAME_DISTRIBUTION_H
#define NEW21_GAME_DISTRIBUTION_H

#include "game/die.h"
#include "number/cost.h"
#include "number/poly.h"

#include <stdbool.h>

enum { WALK_ORDERS = 4 };

/* A face's weight is the sum of `drop` over the edges at or above it. So every die is a signed
 * mixture of plain dice, one for each edge, and a formula need only be written for a plain die. */
struct edge {
    uint64_t face;
    mpz_t drop;   /* this face's weight less the next one's */
    mpz_t weight; /* of each face after the previous edge, up to this one */
};

struct walk {
    uint64_t stride; /* the die's faces are this times the walk's */
    uint64_t shortest, longest;
    struct edge *edges; /* in rising order */
    size_t edge_count;
    mpz_t total;       /* of the weights: S */
    double total_bits; /* its logarithm */
    /* With the face 0, in the die's own lowest terms: a draw moves with chance moving / all. */
    mpz_t all, moving;
    /* How many terms (1 - p(z)) (1 - z)^i has, where p is the walk's generating function. */
    size_t terms[WALK_ORDERS];
};

struct price walk_price(const struct die *die);

/* Without `factor_out` the stride is 1, whatever factor the faces share. */
void walk_init(struct walk *walk, const struct die *die, bool factor_out, struct work *work);
void walk_clear(struct walk *walk);

static inline bool walk_is_plain(const struct walk *walk)
{
    return walk->edge_count == 1;
}

static inline bool walk_can_stay(const struct walk *walk)
{
    return mpz_cmp(walk->all, walk->moving) != 0;
}

/* The first face that has the weight of edge i. */
static inline uint64_t walk_run_start(const struct walk *walk, size_t i)
{
    return i ? walk->edges[i - 1].face + 1 : 1;
}

/* The weight of a face from 1 to `longest`. */
mpz_srcptr walk_weight(const struct walk *walk, uint64_t face);

/* Given how many of some totals are marked before each index, whether a face leads from `origin`
 * (`direction` 1) or back from it (-1) to a marked index. */
bool walk_meets(const struct walk *walk, const uint32_t *marks_before, size_t length,
                int64_t origin, int direction);

/* A new polynomial: S (1 - p(z)) (1 - z)^order, cut off after `limit` entries. The order is -1 or
 * more. */
struct poly walk_polynomial(const struct walk *walk, int order, size_t limit);

/* The size of the denominator that the chance to pass through `total` may have. */
double walk_exact_bits(const struct walk *walk, uint64_t total);

double log2_of(const mpz_t positive);

#endif
