/* Graeffe's step by Kronecker's substitution at x and at -x, where x^2 is one slot (Harvey):
 *
 *     Q'(x^2)   = Q(x) Q(-x)
 *     2 E(x^2)  = P(x) Q(-x) + P(-x) Q(x)
 *     2x O(x^2) = P(x) Q(-x) - P(-x) Q(x) */
#include "number/graeffe/graeffe.h"
#include "number/kronecker.h"
#include "number/radix.h"

struct packing {
    struct quotient *quotient;
    bool odd;
    size_t length;
    struct work *work;
    size_t slot, limbs; /* the limbs of a slot, and of a product */
    mpz_t den[2];       /* at x and at -x */
    struct transform_cache caches[2];
};

static void pack_both(mpz_t values[2], struct poly poly, size_t slot)
{
    mpz_t odd_part;
    mpz_inits(values[0], values[1], odd_part, NULL);
    kronecker_pack(values[1], poly, 2, slot);
    kronecker_pack(odd_part, poly_part(poly, 1, poly.length), 2, slot);
    mpz_mul_2exp(odd_part, odd_part, slot * GMP_NUMB_BITS / 2);
    mpz_add(values[0], values[1], odd_part);
    mpz_sub(values[1], values[1], odd_part);
    mpz_clear(odd_part);
}

static void cache_values(void *context, size_t first, size_t end)
{
    struct packing *job = context;
    for (size_t i = first; i < end; i++)
        big_cache_transform(&job->caches[i], job->den[i], job->limbs, 2, job->work);
}

static void unpack_all(struct poly *poly, const mpz_t packed, const struct packing *job)
{
    poly_resize(poly, job->length);
    for (size_t i = 0; i < job->length; i++)
        kronecker_unpack(poly->at[i], packed, i, job->slot);
}

static void multiply_num(const struct packing *job)
{
    mpz_t num[2];
    pack_both(num, job->quotient->num, job->slot);
    struct product both[] = {
        {num[0], job->den[1], .b_cache = &job->caches[1]},
        {num[1], job->den[0], .b_cache = &job->caches[0], .negative = job->odd}};
    big_sum(num[0], both, 2, job->work);
    mpz_tdiv_q_2exp(num[0], num[0], 1 + (job->odd ? job->slot * GMP_NUMB_BITS / 2 : 0));
    unpack_all(&job->quotient->num, num[0], job);
    mpz_clears(num[0], num[1], NULL);
}

static void multiply_den(const struct packing *job)
{
    mpz_t den;
    mpz_init(den);
    struct product product = {job->den[0], job->den[1], &job->caches[0],
                              .b_cache = &job->caches[1]};
    big_sum(den, &product, 1, job->work);
    unpack_all(&job->quotient->den, den, job);
    mpz_clear(den);
}

static void multiply_values(void *job, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        (i == 0 ? multiply_num : multiply_den)(job);
}

static void run(struct quotient *quotient, bool odd, size_t length, double seconds,
                struct work *work)
{
    static const double CACHING = 1.0 / 3; /* its rough share of the time */
    struct shape shape = quotient_shape(quotient);
    struct packing job = {quotient, odd, length, work,
                          .slot = (size_t)kronecker_slot(shape, shape)};
    job.limbs = quotient->den.length * job.slot + 2;
    pack_both(job.den, quotient->den, job.slot);
    work_share(work, CACHING * seconds, 2, cache_values, &job);
    work_share(work, (1 - CACHING) * seconds, 2, multiply_values, &job);
    for (size_t i = 0; i < 2; i++) {
        mpz_clear(job.den[i]);
        transform_cache_clear(&job.caches[i]);
    }
}

static struct price price(struct shape shape, double length)
{
    enum { PASSES = 12, PACKED = 4 }; /* passes over a packed number, and how many are held */
    double slot = kronecker_slot(shape, shape) * GMP_NUMB_BITS, bits = shape.length * slot / 2;
    double limbs = bits / GMP_NUMB_BITS;
    double products = 3 * cost_multiply(bits, bits);
    if (big_is_transformed(limbs, limbs) && 2 * limbs <= MOST_TERMS)
        products = cost_transformed((struct transforms){2 * limbs, 4, 3, 2, 2});
    double packing = PASSES * cost_fresh(bits) + 2 * (shape.length + length) * cost_fresh(slot);
    double caches = bytes_of_caches(2, fmin(2 * limbs, MOST_LENGTH));
    return (struct price){products + packing, bytes_of_numbers(PACKED, bits) + caches +
                                                  most_bytes_to_multiply(2 * bits)};
}

const struct graeffe_method graeffe_by_packing = {price, run};
