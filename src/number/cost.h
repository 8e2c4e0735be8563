/* What operations on long integers cost on one thread. Sizes are in bits and are doubles, because a
 * request may be far too large for an integer to describe. */
#ifndef NEW21_NUMBER_COST_H
#define NEW21_NUMBER_COST_H

#include "base/strict_math.h"

#include <math.h>
#include <stdbool.h>

struct price {
    double seconds;
    double bytes; /* at the peak */
};

/* What a number may have beyond its estimate: a whole part, and the carries of sums. */
enum { SPARE_BITS = 128 };

/* Of an operation on numbers in a long array, against one on numbers in the cache. */
#define ARRAY_SLOWDOWN 1.5

/* For a method's few allocations, whatever the size of its problem. */
#define SETUP_SECONDS 1.2e-6

/* An allowance that covers any price. */
#define PRICE_UNLIMITED ((struct price){INFINITY, INFINITY})

/* The price of a method that does not apply. */
#define PRICE_INAPPLICABLE ((struct price){INFINITY, INFINITY})

static inline struct price price_sum(struct price a, struct price b)
{
    return (struct price){a.seconds + b.seconds, a.bytes + b.bytes};
}

static inline bool price_within(struct price price, struct price most)
{
    return price.seconds <= most.seconds && price.bytes <= most.bytes;
}

/* One that fits the room is better than one that does not, and else the faster is. */
static inline bool price_is_better(struct price a, struct price b, struct price room)
{
    bool alike = price_within(a, room) == price_within(b, room);
    return alike ? a.seconds < b.seconds : price_within(a, room);
}

/* Seconds to add two numbers, or to multiply one by a word. */
double cost_linear(double bits);

/* Seconds to make a number, fill it once and free it. */
double cost_fresh(double bits);

double cost_multiply(double a_bits, double b_bits);
double cost_gmp_multiply(double a_bits, double b_bits); /* as its divisions do */
double cost_square(double bits);
double cost_divide(double quotient_bits, double divisor_bits);
double cost_gcd(double bits);

/* Seconds to add up this many products. */
static inline double cost_of_pairs(double pairs, double a_bits, double b_bits)
{
    return pairs * (cost_multiply(a_bits, b_bits) + cost_linear(a_bits + b_bits));
}

/* Seconds for some transforms of factors, products of those, and sums that are turned back into
 * integers, all of these limbs. */
double cost_transformed(double limbs, double factors, double products, double sums);

/* Seconds to raise a small number to a power of this size. */
double cost_power(double bits);

/* Seconds to write a number in decimal. */
double cost_decimal(double bits);

/* Bytes that `count` numbers take in an array. */
double bytes_of_numbers(double count, double bits);

/* Bytes that are held while a product of this size is made, the product included. */
double bytes_to_multiply(double product_bits);

/* The same where nothing else is counted with room to spare. A transform may take twice as much. */
double most_bytes_to_multiply(double product_bits);

#endif
