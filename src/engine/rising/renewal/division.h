/* Planning for the methods that divide by D(z) (see recurrence.h): which D, at what precision and
 * at what price. */
#ifndef NEW21_ENGINE_RISING_RENEWAL_DIVISION_H
#define NEW21_ENGINE_RISING_RENEWAL_DIVISION_H

#include "engine/rising/renewal/sums.h"

/* How a run will go. Any order gives the same sums: a higher one may have fewer terms, as the
 * sliding window of a plain die has, for a higher degree. Order -1 divides out D's root at 1,
 * which leaves fewer and shorter numbers, and is for a division that ends in a dot product. */
struct division {
    int order;
    unsigned squarings;
    bool ends_in_dot_product; /* in place of its last square, as one exact sum can */
    uint64_t degree;          /* of D, or of as much of it as matters */
    double terms;             /* of D */
    uint64_t first;           /* the series is needed from here to the highest anchor */
    struct arithmetic arith;  /* with the guard bits */
};

/* The total from which one squaring and its reduction lead to `total`. */
uint64_t division_halve(const struct division *division, uint64_t total);

/* Seconds for a step of the division, on numbers of this size. */
double division_step_cost(const struct division *division, const struct sums *sums, double bits);

/* Whether a dense D is better divided by halves, down to blocks of DIVISION_BLOCK steps. */
enum { DIVISION_BLOCK = 24 };
bool division_by_blocks(const struct division *division, const struct sums *sums, double bits);

/* The price of recurrence_init() and recurrence_finish(). */
struct price division_price(const struct division *division, const struct sums *sums);

typedef struct price division_pricer(const struct division *division, const struct sums *sums);

/* The cheapest division of all orders that squares a state whenever it can, or never; and its
 * price.
 */
struct price division_choose(struct division *best, const struct sums *sums,
                             const struct arithmetic *arith, bool squaring,
                             division_pricer *pricer);

#endif
