/* Arrays of integers, read as polynomials with the constant term first. */
#ifndef NEW21_NUMBER_POLY_H
#define NEW21_NUMBER_POLY_H

#include "base/work.h"
#include "number/big.h"
#include "number/cost.h"

#include <stddef.h>

/* A polynomial from poly_new() owns its entries, and is released with poly_free(). One from
 * poly_part() borrows them. */
struct poly {
    mpz_t *at;
    size_t length;
};

/* A new polynomial of zeros, and a new constant 1. */
struct poly poly_new(size_t length);
struct poly poly_one(void);
void poly_free(struct poly poly);

/* Frees the entries past `length`, or adds zeros up to it. */
void poly_resize(struct poly *poly, size_t length);

/* The entries from `first` up to but not including `end`. Both are cut back to the length. */
struct poly poly_part(struct poly poly, size_t first, size_t end);

/* The bits of the largest entry. */
size_t poly_bits(struct poly poly);

/* Multiplies the polynomial by the power series (1 - z)^exponent, and drops the terms past its
 * length. A positive exponent takes differences, and a negative one takes running sums. */
void poly_difference(struct poly poly, int exponent);

/* Adds the coefficient of z^(first + i) in a b to each sum[i]. */
void poly_add_product(struct poly sum, size_t first, struct poly a, struct poly b,
                      struct work *work);

/* Writes a^2 into `square`, which must be 2 a.length - 1 zeros. */
void poly_square(struct poly square, struct poly a, struct work *work);

/* A new polynomial: a b, cut off after `limit` entries. Neither factor may be empty. */
struct poly poly_product(struct poly a, struct poly b, size_t limit, struct work *work);

/* What a price needs to know of a polynomial: its length, and the bits of its entries. */
struct shape {
    double length, bits;
};

struct shape shape_of(struct poly poly);

/* Seconds for `wanted` coefficients of a product. */
double cost_product(struct shape a, struct shape b, double wanted);

/* product_price() gives the same seconds, and the bytes that are held beyond the factors and the
 * result. square_price() is for poly_square(), and square_as_product_price() for a whole square by
 * poly_add_product(). */
struct price product_price(struct shape a, struct shape b, double wanted);
struct price square_price(struct shape a);
struct price square_as_product_price(struct shape a);

/* The methods from which poly_square() picks the fastest. The list ends with an entry of NULLs.
 * `seconds` is the method's own price, by which it decides whether to borrow threads. */
extern const struct square_method {
    struct price (*price)(struct shape a);
    void (*run)(struct poly square, struct poly a, double seconds, struct work *work);
} square_methods[];

#endif
