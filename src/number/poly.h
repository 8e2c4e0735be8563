/* Arrays of integers, read as polynomials with the constant term first. */
#ifndef NEW21_NUMBER_POLY_H
#define NEW21_NUMBER_POLY_H

#include "base/work.h"
#include "number/big.h"
#include "number/cost.h"

#include <stddef.h>

/* One from poly_new() owns its entries and goes to poly_free(); a poly_part() borrows them. */
struct poly {
    mpz_t *at;
    size_t length;
};

/* All zeros. */
struct poly poly_new(size_t length);
void poly_free(struct poly poly);

/* Frees the entries past `length`, or adds zeros up to it. */
void poly_resize(struct poly *poly, size_t length);

/* The entries from `first` up to `end`, as far as there are any. */
struct poly poly_part(struct poly poly, size_t first, size_t end);

/* The size of the largest entry. */
size_t poly_bits(struct poly poly);

/* Multiplies by (1 - z)^exponent as a power series, keeping the length: differences for a positive
 * exponent, running sums for a negative one. */
void poly_difference(struct poly poly, int exponent);

/* Adds the coefficient of z^(first + i) in a b to each sum[i]. */
void poly_add_product(struct poly sum, size_t first, struct poly a, struct poly b,
                      struct work *work);

/* Into 2 a.length - 1 zeros. */
void poly_square(struct poly square, struct poly a, struct work *work);

/* A new polynomial: a b, cut off after `limit` entries. Neither may be empty. */
struct poly poly_product(struct poly a, struct poly b, size_t limit, struct work *work);

/* The length and the entries' size of a factor that is only planned. */
struct shape {
    double length, bits;
};

struct shape shape_of(struct poly poly);

/* Seconds for `wanted` coefficients of a product. */
double cost_product(struct shape a, struct shape b, double wanted);

/* The same seconds, and the bytes held beyond the factors and the result; and those of a whole
 * square, by poly_square() and by poly_add_product(). */
struct price product_price(struct shape a, struct shape b, double wanted);
struct price square_price(struct shape a);
struct price square_as_product_price(struct shape a);

/* Of which poly_square() takes the fastest. The last has no functions. */
extern const struct square_method {
    struct price (*price)(struct shape a);
    void (*run)(struct poly square, struct poly a, double seconds, struct work *work);
} square_methods[];

#endif
