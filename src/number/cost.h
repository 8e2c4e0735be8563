/* What GMP's operations cost on one thread. Sizes are in bits and are doubles, because a request
 * may be far too large for an integer to describe. */
#ifndef NEW21_NUMBER_COST_H
#define NEW21_NUMBER_COST_H

#include "base/strict_math.h"

#include <math.h>

struct price {
    double seconds;
    double bytes; /* at the peak */
};

/* An allowance that covers any price. */
#define PRICE_UNLIMITED ((struct price){INFINITY, INFINITY})

/* The price of a method that does not apply. */
#define PRICE_NEVER ((struct price){INFINITY, INFINITY})

static inline struct price price_sum(struct price a, struct price b)
{
    return (struct price){a.seconds + b.seconds, a.bytes + b.bytes};
}

/* Seconds to add two numbers, or to multiply one by a word. */
double cost_linear(double bits);

/* Seconds to make a number, fill it once and free it. */
double cost_fresh(double bits);

double cost_multiply(double a_bits, double b_bits);
double cost_square(double bits);
double cost_divide(double quotient_bits, double divisor_bits);

/* Seconds to raise a small number to a power of this size. */
double cost_power(double bits);

/* Seconds to write a number in decimal. */
double cost_decimal(double bits);

/* Bytes that `count` numbers take in an array. */
double bytes_of_numbers(double count, double bits);

/* Bytes that GMP holds while it makes a product of this size, the product included. */
double bytes_to_multiply(double product_bits);

#endif
