/* Every product and power of long integers goes through these functions, which choose between GMP
 * and a transform.
 *
 * They behave like the GMP functions of the same names, but take a `struct work`, which may be
 * NULL. They may borrow the work's threads. Once the work is stopped, any product may come out as
 * 1. */
#ifndef NEW21_NUMBER_BIG_H
#define NEW21_NUMBER_BIG_H

#include "base/work.h"

#include <gmp.h>
#include <stdint.h>

struct transform_cache;

/* One term of big_sum(). */
struct product {
    mpz_srcptr a, b;
    const struct transform_cache *a_cache, *b_cache; /* from big_cache_transform(), or NULL */
    bool twice, negative; /* the product counts double; it is subtracted */
};

/* Stores the transform of `factor` in the cache, for sums of up to this many products of up to
 * `product_limbs`. It does nothing if the cache already serves, or if the transform would not take
 * such products in one piece. The factor must not change while the cache is in use. */
void big_cache_transform(struct transform_cache *cache, const mpz_t factor, size_t product_limbs,
                         size_t products, struct work *work);

/* Sets `sum` to the sum of the products. The long ones share one inverse transform. `sum` may be
 * one of the factors. */
void big_sum(mpz_t sum, const struct product *products, size_t count, struct work *work);

/* The long case of big_addmul() and big_submul(): sum += a b, or sum -= a b if `negative`. */
void big_accumulate(mpz_t sum, const mpz_t a, const mpz_t b, bool negative, struct work *work);

/* A transform hardly ever pays on a factor shorter than this, so such a product goes straight to
 * GMP. */
enum { SHORT_LIMBS = 32 };

static inline bool big_has_short_factor(const mpz_t a, const mpz_t b)
{
    return mpz_size(b) < SHORT_LIMBS || mpz_size(a) < SHORT_LIMBS;
}

static inline void big_mul(mpz_t product, const mpz_t a, const mpz_t b, struct work *work)
{
    if (big_has_short_factor(a, b))
        mpz_mul(product, a, b);
    else
        big_sum(product, &(struct product){.a = a, .b = b}, 1, work);
}

static inline void big_addmul(mpz_t sum, const mpz_t a, const mpz_t b, struct work *work)
{
    if (big_has_short_factor(a, b))
        mpz_addmul(sum, a, b);
    else
        big_accumulate(sum, a, b, false, work);
}

static inline void big_submul(mpz_t sum, const mpz_t a, const mpz_t b, struct work *work)
{
    if (big_has_short_factor(a, b))
        mpz_submul(sum, a, b);
    else
        big_accumulate(sum, a, b, true, work);
}

void big_pow(mpz_t power, const mpz_t base, uint64_t exponent, struct work *work);
void big_ui_pow(mpz_t power, uint64_t base, uint64_t exponent, struct work *work);

/* Gives the number `count` limbs of 0, for the caller to write in two's complement.
 * big_finish_limbs() then makes a number of them. */
uint64_t *big_zero_limbs(mpz_t number, size_t count);
void big_finish_limbs(mpz_t number, uint64_t *limbs, size_t count, bool negative);

double log2_of(const mpz_t positive);

/* The greatest common divisor. Either number may be 0, which mpn_gcd_1() does not allow. */
static inline uint64_t gcd_of_words(uint64_t a, uint64_t b)
{
    return a && b ? mpn_gcd_1(&(mp_limb_t){a}, 1, b) : a | b;
}

/* Whether a product of factors with these numbers of limbs goes to the transform. */
bool big_is_transformed(double a_limbs, double b_limbs);

/* Whether big_cache_transform() takes a factor of this many limbs. */
bool big_cache_pays(double limbs, double product_limbs, double products);

/* Sets `binomial` to C(n, k), where k <= n. The time is close to linear in the result's size for
 * every k, and cost_binomial() gives it in seconds. */
void big_binomial(mpz_t binomial, uint64_t n, uint64_t k);
double cost_binomial(double n, double k);

#endif
