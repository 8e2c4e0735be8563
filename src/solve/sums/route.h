/* Planning for the methods that divide by D(z) (see recurrence.h): which D, at what precision and
 * at what price. */
#ifndef NEW21_SOLVE_SUMS_ROUTE_H
#define NEW21_SOLVE_SUMS_ROUTE_H

#include "solve/sums/sums.h"

/* How a run will go. Any order gives the same sums: a higher one may have fewer terms, as the
 * sliding window of a plain die has, for a higher degree. */
struct route {
    unsigned order;
    unsigned squarings;
    uint64_t degree;  /* of D, or of as much of it as matters */
    double terms;     /* of D */
    uint64_t first;   /* the series is needed from here to the highest anchor */
    struct ring ring; /* with the guard bits */
};

/* The route that squares a state whenever it can, or never. False if this order will not do. */
bool route_init(struct route *route, const struct sums *sums, const struct ring *ring,
                unsigned order, bool squaring);

/* The total from which one squaring and its reduction lead to `total`. */
uint64_t route_halve(const struct route *route, uint64_t total);

/* Seconds for a step of the division, on numbers of this size. */
double route_step_cost(const struct route *route, const struct sums *sums, double bits);

/* Whether a dense D is better divided by halves, down to blocks of DIVISION_BLOCK steps. */
enum { DIVISION_BLOCK = 24 };
bool division_by_blocks(const struct route *route, const struct sums *sums, double bits);

/* The price of recurrence_init() and recurrence_finish(). */
struct price route_price(const struct route *route, const struct sums *sums);

typedef struct price route_pricer(const struct route *route, const struct sums *sums);

/* The cheapest route of all orders, and its price. */
struct price route_choose(struct route *best, const struct sums *sums, const struct ring *ring,
                          bool squaring, route_pricer *pricer);

#endif
