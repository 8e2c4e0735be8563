/* A distribution is a die in the form that the methods for rising games use. It has only the faces
 * that move the total, in units of their common factor, and their weights are in lowest terms. */
#ifndef NEW21_GAME_DISTRIBUTION_H
#define NEW21_GAME_DISTRIBUTION_H

#include "base/error.h"
#include "dice/law.h"
#include "game/question.h"
#include "number/cost.h"
#include "number/poly.h"

#include <stdbool.h>

enum { ORDERS = 4 }; /* The methods may take differences of an order below this. */

/* A plateau is equally likely faces in a row. A face's weight is the sum of `drop` over its plateau
 * and those above. So every die is a signed mixture of plain dice, and the formulas need only be
 * written for those. */
struct plateau {
    uint64_t last; /* Its highest face. */
    mpz_t drop;    /* Its weight less the next plateau's. */
    mpz_t weight;  /* The weight of each of its faces. */
};

struct distribution {
    uint64_t stride;            /* Faces and totals are counted in units of this. */
    bool is_coprime;            /* The faces that are not lumped share no factor. */
    double horizon;             /* The faces from this one on may be lumped. */
    uint64_t shortest, longest; /* Both are 0 if the die never moves. */
    struct plateau *plateaus;   /* They are in rising order. */
    size_t plateau_count;
    mpz_t total;       /* The sum of the weights, which the formulas call S. */
    double total_bits; /* The logarithm of S. */
    /* A draw moves with the chance moving / all. These are weights of the die with its face 0, in
     * that die's lowest terms. */
    mpz_t all, moving;
    mpz_t primes;         /* all * moving. Every prime of a denominator divides this. */
    double mean;          /* The mean face, 0 included, to within a few roundings. */
    size_t terms[ORDERS]; /* How many terms (1 - p(z)) (1 - z)^order has; p(z) is the die. */
};

struct price distribution_price(const struct question *question);

/* Works out the question's die, as far as the question needs it. Without `factor_out` the stride is
 * 1, whatever factor the faces share. The distribution must be cleared even after an error. */
enum cause distribution_init(struct distribution *die, const struct question *question,
                             bool factor_out, struct work *work);
/* The same for a law that is counted in strides, and has a face above 0 and none below. The call
 * uses its weights up. */
void distribution_of_law(struct distribution *die, struct law law, uint64_t stride,
                         struct work *work);
void distribution_clear(struct distribution *die);

/* Whether the die, which was worked out for a question of the same kind, is exact as far as this
 * one looks. */
bool distribution_serves(const struct distribution *die, const struct question *question);

static inline bool distribution_is_plain(const struct distribution *die)
{
    return die->plateau_count == 1;
}

static inline bool distribution_can_stay(const struct distribution *die)
{
    return mpz_cmp(die->all, die->moving) != 0;
}

/* The first face that has the weight of plateau i. */
static inline uint64_t plateau_start(const struct distribution *die, size_t i)
{
    return i ? die->plateaus[i - 1].last + 1 : 1;
}

/* The weight of a face from 1 to `longest`. */
mpz_srcptr distribution_weight(const struct distribution *die, uint64_t face);

/* The same for a face from 0 on, in the terms in which all weights add up to `all`. */
void distribution_own_weight(mpz_t weight, const struct distribution *die, uint64_t face);

/* Whether some face leads to a marked index from `origin`: upward if `direction` is 1, and downward
 * if it is -1. `marks_before` has, for each index up to `length`, the number of marked indices
 * below it. */
bool distribution_meets(const struct distribution *die, const uint32_t *marks_before, size_t length,
                        int64_t origin, int direction);

/* A new polynomial: S (1 - p(z)) (1 - z)^order, cut off after `limit` entries. The order is -1 or
 * more. */
struct poly distribution_polynomial(const struct distribution *die, int order, size_t limit);

/* A new polynomial: S p(z), cut off after `limit` entries. */
struct poly distribution_weights(const struct distribution *die, size_t limit);

/* The size of the denominator that the chance to pass through `total` may have. */
double distribution_exact_bits(const struct distribution *die, uint64_t total);

#endif
