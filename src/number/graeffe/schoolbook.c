/* Graeffe's step by the schoolbook. Each long entry is transformed once, and serves all its
 * products. */
#include "base/alloc.h"
#include "number/graeffe/graeffe.h"
#include "number/transform/transform.h"

#include <stdlib.h>

struct schoolbook {
    struct quotient to, from;
    bool odd;
    struct work *work;
    size_t limbs;                   /* of the longest product */
    struct transform_cache *caches; /* for den[0], num[0], den[1], num[1]... */
};

static void cache_entries(void *context, size_t first, size_t end)
{
    const struct schoolbook *job = context;
    for (size_t i = first; i < end && !work_stopped(job->work); i++)
        big_cache_transform(&job->caches[i], (i % 2 ? job->from.num : job->from.den).at[i / 2],
                            job->limbs, job->from.den.length, job->work);
}

/* Sets entry j of E or O, or of Q'. In Q' the products of Q[a] and Q[b] come in equal pairs. */
static void sum_pairs(const struct schoolbook *job, bool of_num, size_t j, struct product *pairs)
{
    struct poly left = of_num ? job->from.num : job->from.den, right = job->from.den;
    size_t degree = 2 * j + (of_num && job->odd), count = 0;
    size_t last = lesser(of_num ? degree : j, right.length - 1);
    for (size_t b = excess(degree + 1, left.length); b <= last; b++) {
        size_t a = degree - b;
        pairs[count++] = (struct product){left.at[a],
                                          right.at[b],
                                          &job->caches[2 * a + of_num],
                                          &job->caches[2 * b],
                                          .twice = !of_num && a != b,
                                          .negative = b % 2};
    }
    big_sum((of_num ? job->to.num : job->to.den).at[j], pairs, count, job->work);
}

/* The entries have unequal numbers of products. So that threads get like shares, we take entries
 * from the two ends in turn. */
static void sum_entries(void *context, size_t first, size_t end)
{
    const struct schoolbook *job = context;
    struct product *pairs = allocate(job->from.den.length, sizeof *pairs);
    for (size_t i = first; i < end && !work_stopped(job->work); i++) {
        size_t j = i % 2 ? job->to.den.length - 1 - i / 2 : i / 2;
        sum_pairs(job, true, j, pairs);
        sum_pairs(job, false, j, pairs);
    }
    free(pairs);
}

static void run(struct quotient *quotient, bool odd, size_t length, double seconds,
                struct work *work)
{
    struct quotient from = *quotient, to = {poly_new(length), poly_new(length)};
    size_t entries = 2 * from.den.length;
    size_t bits = (size_t)quotient_shape(quotient).bits;
    struct schoolbook job = {to, from, odd, work, .limbs = 2 * divide_up(bits, GMP_NUMB_BITS)};
    job.caches = allocate(entries, sizeof *job.caches);
    work_share(work, seconds / 2, entries, cache_entries, &job);
    work_share(work, seconds / 2, to.den.length, sum_entries, &job);
    for (size_t i = 0; i < entries; i++)
        transform_cache_clear(&job.caches[i]);
    free(job.caches);
    quotient_clear(quotient);
    *quotient = to;
}

static struct price price(struct shape shape, double length)
{
    double limbs = shape.bits / GMP_NUMB_BITS;
    double cut = fmax(2 * length - shape.length, 0); /* degrees at which the products get fewer */
    double pairs = 1.5 * (length * length - cut * cut / 2) + length / 2;
    if (!big_cache_pays(limbs, 2 * limbs, shape.length) || shape.length * limbs > MOST_TERMS)
        return (struct price){cost_of_pairs(pairs, shape.bits, shape.bits) +
                                  2 * length * cost_fresh(2 * shape.bits),
                              bytes_to_multiply(2 * shape.bits)};
    struct transforms all = {2 * limbs, 2 * shape.length, pairs, 2 * length, shape.length};
    return (struct price){cost_transformed(all), bytes_of_caches(all.factors, all.limbs) +
                                                     bytes_to_multiply(2 * shape.bits)};
}

const struct graeffe_method graeffe_by_schoolbook = {price, run};
