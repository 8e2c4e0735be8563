/* Planning for the methods that divide by D(z) (see recurrence.h): which D, at what precision and
 * at what price. */
#ifndef NEW21_ENGINE_RISING_RENEWAL_DIVISION_H
#define NEW21_ENGINE_RISING_RENEWAL_DIVISION_H

#include "engine/rising/renewal/sums.h"

/* Any order gives the same sums. A higher one has a higher degree, but may have fewer terms. Order
 * -1 divides out D's root at 1, which leaves fewer and shorter numbers for a dot product. */
struct division {
    const struct sums *sums;
    int order;
    unsigned squarings;
    bool ends_in_dot_product; /* in place of its last square, as one exact sum can */
    bool by_blocks;
    uint64_t degree;         /* of D, or of as much of it as matters */
    double terms;            /* of D */
    uint64_t first;          /* the series is needed from here to the highest anchor */
    struct arithmetic arith; /* with the guard bits */
};

/* The division for a plan of sums whose variant is the order plus 1, and which squares a state
 * whenever it can, or never. False if that order will not do, or another is sure to be better. */
bool division_init(struct division *division, const struct plan *plan, bool squaring);

/* The total from which one squaring and its reduction lead to `total`. */
uint64_t division_halve(const struct division *division, uint64_t total);

/* A dense D is divided by halves, down to blocks of this many steps. */
enum { DIVISION_BLOCK = 24 };

/* The size of the numbers at this total, and the seconds for a step on numbers of some size. */
double division_bits(const struct division *division, uint64_t total);
double division_step_cost(const struct division *division, double bits);

/* The price of recurrence_init() and recurrence_finish(). */
struct price division_price(const struct division *division);

#endif
