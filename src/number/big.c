#include "number/big.h"

#include "base/alloc.h"
#include "number/radix.h"

#include <math.h>
#include <stdlib.h>

enum {
    UNEVEN = 3,     /* a factor may be this much shorter than the least, if the other makes up */
    MOST_PIECES = 6 /* in which the transform takes the shorter factor: each meets each */
};

double log2_of(const mpz_t positive)
{
    long exponent;
    double mantissa = mpz_get_d_2exp(&exponent, positive);
    return (double)exponent + log2(mantissa);
}

bool big_is_transformed(double a_limbs, double b_limbs)
{
    double least = (double)current_path()->least_limbs;
    double shorter = a_limbs < b_limbs ? a_limbs : b_limbs;
    return UNEVEN * shorter >= least && a_limbs + b_limbs >= 2 * least &&
           shorter <= MOST_PIECES * MOST_TERMS;
}

static bool is_long(const struct product *product)
{
    return big_is_transformed((double)mpz_size(product->a), (double)mpz_size(product->b));
}

static bool is_negative(const struct product *product)
{
    return mpz_sgn(product->a) != mpz_sgn(product->b);
}

static struct operand magnitude_of(const mpz_t number)
{
    return (struct operand){mpz_limbs_read(number), .count = mpz_size(number)};
}

static uint64_t *zero_limbs(mpz_t number, size_t count)
{
    uint64_t *limbs = mpz_limbs_write(number, (mp_size_t)count);
    mpn_zero(limbs, (mp_size_t)count);
    return limbs;
}

static void multiply_alone(mpz_t result, const struct product *product, struct work *work)
{
    size_t count = mpz_size(product->a) + mpz_size(product->b);
    add_product(zero_limbs(result, count), count, BINARY, magnitude_of(product->a),
                magnitude_of(product->b), work);
    mpz_limbs_finish(result, is_negative(product) ? -(mp_size_t)count : (mp_size_t)count);
}

/* Of the long products, of which the longest has `length` limbs. */
static void multiply_together(mpz_t result, const struct product *products, size_t count,
                              size_t length, struct work *work)
{
    struct transform transform = transform_for(length - 1, work);
    struct operand(*pairs)[2] = allocate(count, sizeof *pairs);
    size_t made = 0;
    for (const struct product *product = products; product < products + count; product++) {
        if (!is_long(product))
            continue;
        struct operand *pair = pairs[made++];
        pair[0] = magnitude_of(product->a);
        pair[0].negative = is_negative(product);
        pair[1] = magnitude_of(product->b);
        pair[1].kept = product->kept;
        if (product->kept)
            keep_values(product->kept, pair[1], &transform);
    }
    size_t size = length + 1; /* with room for the carries */
    uint64_t *limbs = zero_limbs(result, size);
    bool negative =
        add_products(limbs, size, BINARY, &transform, (const struct operand(*)[2])pairs, made) < 0;
    if (negative)
        mpn_neg(limbs, limbs, (mp_size_t)size);
    mpz_limbs_finish(result, negative ? -(mp_size_t)size : (mp_size_t)size);
    free(pairs);
}

void big_sum(mpz_t sum, const struct product *products, size_t count, struct work *work)
{
    size_t terms = 0, length = 0;
    for (const struct product *product = products; product < products + count; product++) {
        size_t a = mpz_size(product->a), b = mpz_size(product->b);
        terms += is_long(product) ? lesser(a, b) : 0;
        length = greater(length, is_long(product) ? a + b : 0);
    }
    if (count == 1 && terms == 0) {
        mpz_mul(sum, products->a, products->b);
        return;
    }
    mpz_t result;
    mpz_init(result);
    bool fits = terms <= MOST_TERMS && length <= MOST_LENGTH;
    if (count == 1 && (!fits || !products->kept)) {
        multiply_alone(result, products, work);
    } else if (!fits) {
        big_sum(result, products, count / 2, work);
        big_sum(sum, products + count / 2, count - count / 2, work);
        mpz_add(result, result, sum);
    } else {
        if (terms > 0)
            multiply_together(result, products, count, length, work);
        for (size_t i = 0; i < count && !work_stopped(work); i++)
            if (!is_long(&products[i]))
                mpz_addmul(result, products[i].a, products[i].b);
    }
    if (work_stopped(work))
        mpz_set_ui(result, 1);
    mpz_swap(sum, result);
    mpz_clear(result);
}

void big_accumulate(mpz_t sum, const mpz_t a, const mpz_t b, bool negative, struct work *work)
{
    mpz_t product;
    mpz_init(product);
    big_mul(product, a, b, work);
    (negative ? mpz_sub : mpz_add)(sum, sum, product);
    mpz_clear(product);
}

/* The twos are a shift, and an odd power is a square of a shorter one. */
void big_pow(mpz_t power, const mpz_t base, uint64_t exponent, struct work *work)
{
    double half = (double)mpz_sizeinbase(base, 2) * (double)exponent / (2 * GMP_NUMB_BITS);
    if (exponent < 2 || mpz_cmpabs_ui(base, 1) <= 0 || !big_is_transformed(half, half)) {
        mpz_pow_ui(power, base, exponent);
        return;
    }
    mpz_t odd;
    mpz_init(odd);
    mp_bitcnt_t twos = mpz_scan1(base, 0);
    mpz_tdiv_q_2exp(odd, base, twos);
    big_pow(power, odd, exponent / 2, work);
    big_mul(power, power, power, work);
    if (exponent % 2)
        big_mul(power, power, odd, work);
    mpz_mul_2exp(power, power, twos * exponent);
    mpz_clear(odd);
}

void big_ui_pow(mpz_t power, uint64_t base, uint64_t exponent, struct work *work)
{
    mpz_t view;
    big_pow(power, mpz_roinit_n(view, &base, 1), exponent, work);
}
