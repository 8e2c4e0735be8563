/* The sum of the k highest of n throws. Let the lowest die that is kept show the face t, the
 * threshold, which has the weight w. Let B be the weight of the faces below t. If n - m throws lie
 * above t, the weights of the sum are those of
 *
 *     z^(k t) C(n, m) G(m) A(z)^(n - m),    G(m) = sum over j <= n - k of C(m, j) B^j w^(m - j),
 *
 * where A holds the weights of the faces above t, by their distance from t. Horner's rule adds
 * these up for m from n - k + 1 to n. */
#include "base/integer.h"
#include "dice/operation.h"

static struct demand demand(const struct expression *pool, size_t operand, struct demand own)
{
    return own.moments ? WHOLE_LAW : pool_demand(pool, operand, own);
}

/* The room is the distance from the least sum to the first sum that is lumped. */
static double room_of(const struct step *step, double least_face)
{
    double least = (double)step->expression->kept * least_face;
    return step->demand.moments ? INFINITY : fmax(step->demand.window.most - least, 0);
}

static void plan(struct law_plan *own, const struct step *step, struct law_plan die,
                 struct law_plan unused)
{
    enum { FACTOR_PRODUCTS = 4, POWERS = 2 };
    (void)unused;
    const struct expression *pool = step->expression;
    double kept = (double)pool->kept;
    double faces = range_length(die.span);
    double changes = expression_is_run(pool->operands[0]) ? 1 : fmin(faces / 2, 2 * die.count);
    own->bits *= (double)pool->count;
    own->count = pow(die.count, kept);
    /* A threshold matters only if it is low enough to give some sum that is not lumped. */
    double room = room_of(step, die.span.least);
    double thresholds = fmin(die.count, ceil(room / kept));
    double length = fmin(kept * faces, 2 * room);
    /* Each product of Horner's rule has a factor that is one die shorter than the product. */
    double shorter = 1 + fmin(fmax(kept - 2, 0) * faces, 2 * room) / 4;
    double pairs = thresholds * (kept - 1) * (shorter * changes + length / 2);
    own->span.most = fmin(own->span.most, own->span.least + room);
    double factors = kept * FACTOR_PRODUCTS * cost_multiply(own->bits, (double)pool->count);
    own->price = (struct price){
        cost_of_pairs(pairs, own->bits, die.bits) +
            (thresholds + 1) * ((kept - 1) * length * cost_fresh(own->bits) + factors +
                                POWERS * cost_power(own->bits)) +
            cost_binomial((double)pool->count, kept),
        bytes_of_numbers(2 * length, own->bits),
    };
}

/* Frees the polynomial, and returns the first `limit` terms of its product with A, as
 *
 *     poly A = poly ((1 - z) A) / (1 - z).
 *
 * The second factor has no term where two neighbouring faces have equal weights, and the division
 * takes only running sums. */
static struct poly times_above(struct poly poly, struct poly above, size_t limit, struct work *work)
{
    struct poly product = poly_new(lesser(poly.length + above.length, limit));
    mpz_t change;
    mpz_init(change);
    for (size_t j = 0; j <= above.length && !work_stopped(work); j++) {
        if (j < above.length)
            mpz_add(change, change, above.at[j]);
        for (size_t i = 0; mpz_sgn(change) && i < poly.length && i + j + 1 < product.length; i++)
            big_addmul(product.at[i + j + 1], poly.at[i], change, work);
        if (j < above.length)
            mpz_neg(change, above.at[j]);
    }
    poly_difference(product, -1);
    mpz_clear(change);
    poly_free(poly);
    return product;
}

struct threshold {
    uint64_t count, dropped; /* n, and n - k */
    mpz_t choices;           /* C(n, k) */
    mpz_t below, up_to;      /* B, and B + w */
    mpz_srcptr weight;
    struct poly above;
    size_t limit; /* how many terms are wanted */
};

/* G(m + 1) = (B + w) G(m) - C(m, n - k) B^(n - k + 1) w^(m - n + k). That last term, `excess`,
 * counts the ways in which one more throw below t is one too many. */
static struct poly weights_at(const struct threshold *t, struct work *work)
{
    struct poly horner = poly_new(1);
    mpz_t ways, excess, choices;
    mpz_inits(ways, excess, NULL);
    mpz_init_set(choices, t->choices);
    big_pow(ways, t->up_to, t->dropped, work);
    big_pow(excess, t->below, t->dropped + 1, work);
    for (uint64_t m = t->dropped; m < t->count && !work_stopped(work); m++) {
        if (m > t->dropped)
            horner = times_above(horner, t->above, t->limit, work);
        big_mul(ways, ways, t->up_to, work);
        mpz_sub(ways, ways, excess);
        big_mul(excess, excess, t->weight, work);
        mpz_mul_ui(excess, excess, m + 1);
        mpz_divexact_ui(excess, excess, m + 1 - t->dropped);
        mpz_mul_ui(choices, choices, t->count - m);
        mpz_divexact_ui(choices, choices, m + 1);
        big_mul(horner.at[0], ways, choices, work);
    }
    mpz_clears(ways, excess, choices, NULL);
    return horner;
}

static enum cause run(struct law *law, const struct step *step)
{
    const struct expression *pool = step->expression;
    struct law die = step->operands[0];
    int64_t kept = (int64_t)pool->kept;
    struct threshold t = {pool->count, .dropped = pool->count - pool->kept};
    mpz_inits(t.choices, t.below, t.up_to, NULL);
    big_binomial(t.choices, pool->count, pool->kept);
    size_t room = (size_t)fmin(room_of(step, (double)die.least),
                               (double)(pool->kept * (die.weights.length - 1)));
    *law = law_new(kept * die.least, kept * die.least + (int64_t)room);
    /* The last value gets all the weight that the others leave. */
    mpz_ptr rest = law->weights.at[room];
    law_total(rest, die);
    big_pow(rest, rest, pool->count, step->work);
    for (size_t face = 0; pool->kept * face < room && !work_stopped(step->work); face++) {
        t.weight = die.weights.at[face];
        if (mpz_sgn(t.weight) == 0)
            continue;
        t.above = poly_part(die.weights, face + 1, SIZE_MAX);
        t.limit = room - pool->kept * face;
        mpz_set(t.below, t.up_to);
        mpz_add(t.up_to, t.up_to, t.weight);
        struct poly weights = weights_at(&t, step->work);
        mpz_t *sums = law->weights.at + pool->kept * face;
        for (size_t i = 0; i < weights.length; i++) {
            mpz_add(sums[i], sums[i], weights.at[i]);
            mpz_sub(rest, rest, weights.at[i]);
        }
        poly_free(weights);
    }
    mpz_clears(t.choices, t.below, t.up_to, NULL);
    return NO_CAUSE;
}

const struct operation keeping_highest = {pool_range, demand, plan, .run = run};
