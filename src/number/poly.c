#include "number/poly.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

struct poly poly_new(size_t length)
{
    struct poly poly = {0};
    poly_resize(&poly, length);
    return poly;
}

struct poly poly_one(void)
{
    struct poly one = poly_new(1);
    mpz_set_ui(one.at[0], 1);
    return one;
}

void poly_free(struct poly poly)
{
    for (size_t i = 0; i < poly.length; i++)
        mpz_clear(poly.at[i]);
    free(poly.at);
}

void poly_resize(struct poly *poly, size_t length)
{
    for (size_t i = length; i < poly->length; i++)
        mpz_clear(poly->at[i]);
    poly->at = reallocate(poly->at, length, sizeof *poly->at);
    for (size_t i = poly->length; i < length; i++)
        mpz_init(poly->at[i]);
    poly->length = length;
}

struct poly poly_part(struct poly poly, size_t first, size_t end)
{
    end = lesser(end, poly.length);
    first = lesser(first, end);
    return (struct poly){poly.at + first, end - first};
}

size_t poly_bits(struct poly poly)
{
    size_t bits = 1;
    for (size_t i = 0; i < poly.length; i++)
        bits = greater(bits, mpz_sizeinbase(poly.at[i], 2));
    return bits;
}

void poly_difference(struct poly poly, int exponent)
{
    for (; exponent > 0; exponent--)
        for (size_t i = poly.length; i > 1; i--)
            if (mpz_sgn(poly.at[i - 2]))
                mpz_sub(poly.at[i - 1], poly.at[i - 1], poly.at[i - 2]);
    for (; exponent < 0; exponent++)
        for (size_t i = 1; i < poly.length; i++)
            mpz_add(poly.at[i], poly.at[i], poly.at[i - 1]);
}
