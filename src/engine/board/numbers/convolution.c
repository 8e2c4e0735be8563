/* A long product is made in whole numbers. The reals of each factor are brought to one exponent
 * with no loss, so that even the least coefficient of the product has a small relative error. */
#include "engine/board/numbers/convolution.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

double products_a_call(enum number_kind kind)
{
    return kind == REALS ? 1 : 6;
}

/* In whole numbers a coefficient takes about a microsecond and a half, and more if it is long. */
double convolution_products(enum number_kind kind, double length, double spread)
{
    static const double CALLS_A_COEFFICIENT = 40, BITS_A_COEFFICIENT = 200;
    double each = CALLS_A_COEFFICIENT * products_a_call(kind) * (1 + spread / BITS_A_COEFFICIENT);
    return length * (kind == TAGS ? length : fmin(length, each));
}

static void by_schoolbook(struct semiring *ring, struct polynomial sum, size_t first,
                          struct polynomial a, struct polynomial b)
{
    for (size_t i = 0; i < a.length && semiring_goes_on(ring); i++) {
        size_t low = greater(first, i), end = lesser(first + sum.length, i + b.length);
        if (low < end)
            add_multiples(ring, vector_at(sum.at, low - first), vector_at(b.at, low - i),
                          vector_at(a.at, i), end - low);
    }
}

/* The i-th coefficient is wholes[i] times 2^exponents[i]. */
struct factor {
    struct poly wholes;
    int64_t *exponents, least, most;
};

static struct factor factor_of(struct semiring *ring, struct polynomial x)
{
    struct factor factor = {poly_new(x.length), allocate(x.length, sizeof(int64_t)), 0, 0};
    bool is_first = true;
    for (size_t i = 0; i < x.length; i++) {
        int64_t exponent = scalar_get_whole(ring, factor.wholes.at[i], vector_at(x.at, i));
        if (mpz_sgn(factor.wholes.at[i]) == 0)
            continue;
        factor.exponents[i] = exponent;
        factor.least = is_first ? exponent : lower(factor.least, exponent);
        factor.most = is_first ? exponent : higher(factor.most, exponent);
        is_first = false;
    }
    return factor;
}

static void factor_free(struct factor factor)
{
    poly_free(factor.wholes);
    free(factor.exponents);
}

static double spread_of(struct factor factor)
{
    return (double)((int128)factor.most - factor.least);
}

static struct poly aligned(struct factor factor)
{
    for (size_t i = 0; i < factor.wholes.length; i++)
        if (mpz_sgn(factor.wholes.at[i]))
            mpz_mul_2exp(factor.wholes.at[i], factor.wholes.at[i],
                         (uint64_t)(factor.exponents[i] - factor.least));
    return factor.wholes;
}

static void by_wholes(struct semiring *ring, struct polynomial sum, size_t first, struct factor a,
                      struct factor b)
{
    /* An exponent that is cut back to this is still far outside the range of the reals. */
    static const int64_t BEYOND = INT64_MAX / 4 * 3;
    int128 both = (int128)a.least + b.least;
    int64_t exponent = both < -BEYOND ? -BEYOND : both > BEYOND ? BEYOND : (int64_t)both;
    struct poly wholes = poly_new(sum.length);
    struct vector term = vector_new(ring, 1, false);
    poly_add_product(wholes, first, aligned(a), aligned(b), ring->work);
    for (size_t i = 0; i < sum.length; i++) {
        scalar_set_whole(ring, term, wholes.at[i], exponent);
        add_vector(ring, vector_at(sum.at, i), term, 1);
    }
    vector_free(term);
    poly_free(wholes);
}

static bool wholes_pay(const struct semiring *ring, size_t length, double spread)
{
    return ring_has_wholes(ring) && convolution_products(ring->kind, (double)length, spread) <
                                        (double)length * (double)length;
}

/* No coefficient has a derivative. */
static void add_plain_product(struct semiring *ring, struct polynomial sum, size_t first,
                              struct polynomial a, struct polynomial b)
{
    struct factor x = factor_of(ring, a), y = factor_of(ring, b);
    if (wholes_pay(ring, a.length, (spread_of(x) + spread_of(y)) / 2))
        by_wholes(ring, sum, first, x, y);
    else
        by_schoolbook(ring, sum, first, a, b);
    factor_free(x);
    factor_free(y);
}

static struct polynomial values_in(struct polynomial x)
{
    return (struct polynomial){values_of(x.at), x.length};
}

static struct polynomial derivatives_in(struct polynomial x)
{
    return (struct polynomial){derivatives_of(x.at), x.length};
}

void add_convolution(struct semiring *ring, struct polynomial sum, size_t first,
                     struct polynomial a, struct polynomial b)
{
    if (!wholes_pay(ring, a.length, 0)) {
        by_schoolbook(ring, sum, first, a, b);
        return;
    }
    add_plain_product(ring, values_in(sum), first, values_in(a), values_in(b));
    if (sum.at.pitch) {
        add_plain_product(ring, derivatives_in(sum), first, derivatives_in(a), values_in(b));
        add_plain_product(ring, derivatives_in(sum), first, values_in(a), derivatives_in(b));
    }
}
