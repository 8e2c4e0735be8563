#include "number/big.h"

#include "base/alloc.h"
#include "number/radix.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* The shorter factor is cut into at most this many pieces. Every piece meets the whole of the
     * other factor, so beyond that GMP is faster. */
    MOST_PIECES = 6,
    /* If a factor's transform serves many products, it pays on factors that are up to this many
     * times shorter than a lone product needs. `make calibrate` checks this in its picks. */
    MOST_SHARING = 4
};

double log2_of(const mpz_t positive)
{
    long exponent;
    double mantissa = mpz_get_d_2exp(&exponent, positive);
    return (double)exponent + log2(mantissa);
}

/* GMP's time goes with the product of the lengths, and a transform's with their sum. So the
 * harmonic mean of the lengths decides. */
bool big_is_transformed(double a_limbs, double b_limbs)
{
    double least = (double)current_path()->least_limbs;
    double shorter = a_limbs < b_limbs ? a_limbs : b_limbs;
    return 2 * a_limbs * b_limbs >= least * (a_limbs + b_limbs) && shorter > 0 &&
           shorter <= MOST_PIECES * MOST_TERMS;
}

bool big_cache_pays(double limbs, double product_limbs, double products)
{
    double gain = fmin(fmax(products / 2, 1), MOST_SHARING);
    return big_is_transformed(gain * limbs, gain * (product_limbs - limbs));
}

static bool is_filled(const struct transform_cache *cache)
{
    return cache && cache->values;
}

/* Whether the product goes to a transform. */
static bool is_long(const struct product *product)
{
    return (is_filled(product->a_cache) && is_filled(product->b_cache)) ||
           big_is_transformed((double)mpz_size(product->a), (double)mpz_size(product->b));
}

static struct operand magnitude_of(const mpz_t number, const struct transform_cache *cache)
{
    return (struct operand){mpz_limbs_read(number), mpz_size(number), cache};
}

static struct operand_pair pair_of(const struct product *product)
{
    return (struct operand_pair){magnitude_of(product->a, product->a_cache),
                                 magnitude_of(product->b, product->b_cache), product->twice,
                                 (mpz_sgn(product->a) != mpz_sgn(product->b)) != product->negative};
}

void big_cache_transform(struct transform_cache *cache, const mpz_t factor, size_t product_limbs,
                         size_t products, struct work *work)
{
    if (product_limbs <= MOST_LENGTH &&
        big_cache_pays((double)mpz_size(factor), (double)product_limbs, (double)products))
        cache_operand(cache, BINARY, magnitude_of(factor, NULL), product_limbs, products, work);
}

/* The length of transform for a product: what the product needs, or the length of a factor's cache
 * if that is more, so that the cache can serve. */
static size_t length_for(const struct product *product)
{
    size_t a = product->a_cache ? product->a_cache->length : 0;
    size_t b = product->b_cache ? product->b_cache->length : 0;
    return greater(mpz_size(product->a) + mpz_size(product->b), greater(a, b));
}

uint64_t *big_zero_limbs(mpz_t number, size_t count)
{
    uint64_t *limbs = mpz_limbs_write(number, (mp_size_t)count);
    mpn_zero(limbs, (mp_size_t)count);
    return limbs;
}

void big_finish_limbs(mpz_t number, uint64_t *limbs, size_t count, bool negative)
{
    if (negative)
        mpn_neg(limbs, limbs, (mp_size_t)count);
    mpz_limbs_finish(number, negative ? -(mp_size_t)count : (mp_size_t)count);
}

static void multiply_alone(mpz_t result, const struct product *product, struct work *work)
{
    size_t count = mpz_size(product->a) + mpz_size(product->b);
    struct operand_pair pair = pair_of(product);
    add_product(big_zero_limbs(result, count), count, BINARY, pair.a, pair.b, work);
    mpz_limbs_finish(result, pair.negative ? -(mp_size_t)count : (mp_size_t)count);
    if (pair.twice)
        mpz_mul_2exp(result, result, 1);
}

/* Sets `result` to the sum of the long products, by one transform. It skips the short ones. */
static void multiply_together(mpz_t result, const struct product *products, size_t count,
                              size_t length, struct work *work)
{
    struct operand_pair *pairs = allocate(count, sizeof *pairs);
    size_t made = 0;
    for (const struct product *product = products; product < products + count; product++)
        if (is_long(product))
            pairs[made++] = pair_of(product);
    size_t size = length + 1; /* with room for the carries */
    uint64_t *limbs = big_zero_limbs(result, size);
    big_finish_limbs(result, limbs, size,
                     add_products(limbs, size, BINARY, length, pairs, made, work) < 0);
    free(pairs);
}

static void add_short_products(mpz_t sum, const struct product *products, size_t count,
                               struct work *work)
{
    for (size_t i = 0; i < count && !work_stopped(work); i++)
        for (int times = 0; !is_long(&products[i]) && times <= products[i].twice; times++)
            (products[i].negative ? mpz_submul : mpz_addmul)(sum, products[i].a, products[i].b);
}

void big_sum(mpz_t sum, const struct product *products, size_t count, struct work *work)
{
    size_t terms = 0, length = 0; /* `terms` products of limbs add up to one coefficient */
    for (const struct product *product = products; product < products + count; product++) {
        if (is_long(product)) {
            terms += lesser(mpz_size(product->a), mpz_size(product->b)) << product->twice;
            length = greater(length, length_for(product));
        }
    }
    if (count == 1 && terms == 0 && !products->twice && !products->negative) {
        mpz_mul(sum, products->a, products->b);
        return;
    }
    mpz_t result;
    mpz_init(result);
    bool fits = terms <= MOST_TERMS && length <= MOST_LENGTH;
    if (count == 1 && terms > 0 && (!fits || !products->b_cache)) {
        multiply_alone(result, products, work);
    } else if (!fits) {
        big_sum(result, products, count / 2, work);
        big_sum(sum, products + count / 2, count - count / 2, work);
        mpz_add(result, result, sum);
    } else {
        if (terms > 0)
            multiply_together(result, products, count, length, work);
        add_short_products(result, products, count, work);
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

/* The base's factors of 2 become a shift, and its odd part is raised by repeated squaring. */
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
