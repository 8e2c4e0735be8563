/* One exact sum of a plain die as a single series, by binary splitting.
 *
 * Let the kernel weigh the running sums of the visits at lags j = 0..W by c_j. For s from 0 to the
 * anchor n, with l = s / (W + 1), j = s mod (W + 1) and d = n - s:
 *
 *     W^n sum = sum over s of c_j b_s (W + 1)^d W^(s - l),   b_s = (-1)^l C(d + l, l)
 *
 * From one term to the next, b changes by d / (d + l), or at the end of a lap by -d / (l + 1).
 * The products of these ratios outgrow b, so the series is cut into chunks, each of which is
 * divided out exactly and becomes a term of a join. */
#include "base/alloc.h"
#include "engine/rising/renewal/join.h"
#include "engine/rising/renewal/sums.h"

#include <stdlib.h>

/* Up to here ratios fit a word, and a kernel's weights, at most about W^3 / 3, stay below 2^49. */
#define MAX_FACES UINT64_C(100000)
#define MAX_ANCHOR (UINT64_C(1) << 40)

enum { LEAF_STEPS = 80, CLAIMS = 16, SPLITS_HELD = 16 };

struct series {
    uint64_t faces, anchor;
    int64_t *weights;   /* c_j */
    uint64_t chunk;     /* steps, a whole number of laps */
    struct term *terms; /* one for each chunk */
    size_t count;
    atomic_size_t claimed;
    struct work *work;
};

/* Over some steps the terms, without their c_j, change by p/q. With them they add up to t/q times
 * the first. Two runs of steps join as (p, q, t) = (p1 p2, q1 q2, t1 q2 + p1 t2). */
struct split {
    mpz_t p, q, t;
};

static void split_init(struct split *split)
{
    mpz_inits(split->p, split->q, split->t, NULL);
}

static void split_clear(struct split *split)
{
    mpz_clears(split->p, split->q, split->t, NULL);
}

/* Appends steps that fit in words. */
static void append_words(struct split *split, uint64_t p, bool negative, uint64_t q, int128 t)
{
    mpz_mul_ui(split->t, split->t, q);
    if (t != 0) {
        uint128 magnitude = (uint128)(t < 0 ? -t : t);
        mp_limb_t limbs[2] = {(mp_limb_t)magnitude, (mp_limb_t)(magnitude >> 64)};
        mpz_t view;
        big_addmul(split->t, split->p, mpz_roinit_n(view, limbs, t < 0 ? -2 : 2), NULL);
    }
    mpz_mul_ui(split->q, split->q, q);
    mpz_mul_ui(split->p, split->p, p);
    if (negative)
        mpz_neg(split->p, split->p);
}

static void split_leaf(struct split *split, const struct series *series, uint64_t first,
                       uint64_t end)
{
    uint64_t faces = series->faces;
    uint64_t lap = first / (faces + 1);
    uint64_t lag = first % (faces + 1);
    mpz_set_ui(split->p, 1);
    mpz_set_ui(split->q, 1);
    mpz_set_ui(split->t, 0);

    uint64_t p = 1, q = 1;
    bool negative = false;
    int128 t = 0;
    for (uint64_t step = first; step < end; step++) {
        uint64_t rest = series->anchor - step;
        uint64_t over = lag < faces ? rest * faces : rest;
        uint64_t under = (lag < faces ? greater(rest + lap, 1) : lap + 1) * (faces + 1);
        if (((uint128)p * over | (uint128)q * under) >> 64) {
            append_words(split, p, negative, q, t);
            p = q = 1;
            negative = false;
            t = 0;
        }
        t = (t + (negative ? -series->weights[lag] : series->weights[lag]) * (int128)p) * under;
        p *= over;
        q *= under;
        if (lag++ == faces) {
            lag = 0;
            lap++;
            negative = !negative;
        }
    }
    append_words(split, p, negative, q, t);
}

/* `spare` holds a split for each level below this one. */
static void split_steps(struct split *split, struct split *spare, const struct series *series,
                        uint64_t first, uint64_t end)
{
    if (end - first <= LEAF_STEPS) {
        split_leaf(split, series, first, end);
        return;
    }
    uint64_t middle = first + (end - first) / 2;
    split_steps(split, spare, series, first, middle);
    split_steps(spare, spare + 1, series, middle, end);
    big_mul(split->t, split->t, spare->q, series->work);
    big_addmul(split->t, split->p, spare->t, series->work);
    big_mul(split->p, split->p, spare->p, series->work);
    big_mul(split->q, split->q, spare->q, series->work);
}

/* What one thread carries from chunk to chunk. */
struct summer {
    struct split splits[64];
    mpz_t binomial;
    size_t chunk;     /* at whose start the binomial stands */
    mpz_t ups, downs; /* the powers of W + 1 and W in a whole chunk's q and p */
};

/* A chunk's terms add up to b t / q (W + 1)^d W^(s - l), all taken at its first step. Each step
 * puts a factor W + 1 into q, so its coefficient is b (t / (W + 1)) / (q / (W + 1)^steps), a whole
 * number, and the next chunk's b is b (p / downs) / (q / ups). */
static void sum_chunk(struct summer *summer, const struct series *series, size_t index, bool carry)
{
    uint64_t faces = series->faces;
    uint64_t laps = index * (series->chunk / (faces + 1));
    uint64_t start = index * series->chunk;
    uint64_t steps = lesser(series->chunk, series->anchor + 1 - start);
    if (summer->chunk != index) {
        big_binomial(summer->binomial, series->anchor - laps * faces, laps);
        if (laps % 2)
            mpz_neg(summer->binomial, summer->binomial);
    }
    struct split *whole = summer->splits;
    split_steps(whole, whole + 1, series, start, start + steps);
    if (steps < series->chunk)
        big_ui_pow(summer->ups, faces + 1, steps, NULL);
    mpz_divexact(whole->q, whole->q, summer->ups);

    struct term *term = &series->terms[index];
    term->up = series->anchor + 1 - start - steps;
    term->down = laps * faces;
    mpz_divexact_ui(whole->t, whole->t, faces + 1);
    big_mul(whole->t, whole->t, summer->binomial, series->work);
    mpz_divexact(term->coefficient, whole->t, whole->q);
    if (!carry)
        return;
    mpz_divexact(whole->p, whole->p, summer->downs);
    big_mul(summer->binomial, summer->binomial, whole->p, series->work);
    mpz_divexact(summer->binomial, summer->binomial, whole->q);
    summer->chunk = index + 1;
}

/* Later chunks cost more, so threads claim a few at a time instead of a fixed share. */
static void sum_chunks(void *context, size_t first, size_t end)
{
    struct series *series = context;
    uint64_t faces = series->faces;
    size_t claim = end - first == series->count ? series->count : series->count / CLAIMS + 1;
    size_t depth = bit_length(series->chunk);
    struct summer summer;
    summer.chunk = SIZE_MAX;
    for (size_t i = 0; i < depth; i++)
        split_init(&summer.splits[i]);
    mpz_inits(summer.binomial, summer.ups, summer.downs, NULL);
    big_ui_pow(summer.ups, faces + 1, series->chunk, NULL);
    big_ui_pow(summer.downs, faces, series->chunk / (faces + 1) * faces, NULL);

    while ((first = atomic_fetch_add(&series->claimed, claim)) < series->count) {
        end = lesser(first + claim, series->count);
        for (size_t i = first; i < end && !work_stopped(series->work); i++)
            sum_chunk(&summer, series, i, i + 1 < end);
    }
    mpz_clears(summer.binomial, summer.ups, summer.downs, NULL);
    for (size_t i = 0; i < depth; i++)
        split_clear(&summer.splits[i]);
}

/* A chunk's products are about half as long as the binomial that is carried past it. */
static uint64_t chunk_steps(uint64_t faces, uint64_t anchor)
{
    uint64_t laps = anchor / (faces + 1);
    return (faces + 1) * (laps / (8 * (faces + 1)) + 1);
}

static void sum_series(mpz_t sum, const struct kernel *kernel, uint64_t faces, double seconds,
                       struct work *work)
{
    struct series series = {
        .faces = faces,
        .anchor = kernel->anchor,
        .weights = allocate(faces + 1, sizeof *series.weights),
        .chunk = chunk_steps(faces, kernel->anchor),
        .work = work,
    };
    struct poly weights = kernel_spread(kernel, 1, faces + 1);
    for (size_t lag = 0; lag <= faces; lag++)
        series.weights[lag] = mpz_get_si(weights.at[lag]);
    poly_free(weights);

    size_t count = series.count = series.anchor / series.chunk + 1;
    series.terms = allocate(count, sizeof *series.terms);
    for (size_t i = 0; i < count; i++)
        mpz_init(series.terms[i].coefficient);
    work_share(work, seconds, count, sum_chunks, &series);
    if (!work_stopped(work))
        join_terms(sum, series.terms, count, faces, seconds, work);
    terms_free(series.terms, count);
    free(series.weights);
}

static void run(struct column *column, const struct plan *plan)
{
    const struct sums *sums = plan->problem;
    uint64_t faces = sums->die->longest;
    struct kernel kernel;
    kernel_init(&kernel, sums->order);
    for (uint64_t row = 0; row < sums->rows && !work_stopped(plan->arith.work); row++) {
        sums->kernel_of(sums, row, &kernel);
        sum_series(column->nums.at[row], &kernel, faces, join_seconds(plan), plan->arith.work);
        big_ui_pow(column->den, faces, sums->highest - kernel.anchor, plan->arith.work);
        big_mul(column->nums.at[row], column->nums.at[row], column->den, plan->arith.work);
    }
    kernel_clear(&kernel);
    big_ui_pow(column->den, faces, sums->highest, plan->arith.work);
}

static double chunks_cost(uint64_t faces, uint64_t anchor)
{
    enum { WORD_BITS = 50, WORD_PASSES = 5, JOIN_PRODUCTS = 4 }; /* as append_words() gets them */
    static const double MEAN_BINOMIAL = 0.6;                     /* of the largest, C(n, n / W) */
    static const double CARRY_PRODUCTS = 4.5; /* two products, and two exact quotients */
    double steps = (double)lesser(chunk_steps(faces, anchor), anchor + 1);
    double step_bits = log2(((double)anchor + 2) * (double)faces);
    double binomial = MEAN_BINOMIAL * (double)anchor / (double)faces * log2(M_E * (double)faces);
    double bits = steps * step_bits;

    double chunk = bits / WORD_BITS * WORD_PASSES * cost_linear(LEAF_STEPS * step_bits / 2);
    for (int level = 0; ldexp(steps, -level) > LEAF_STEPS; level++)
        chunk += ldexp(
            JOIN_PRODUCTS * cost_multiply(ldexp(bits, -level - 1), ldexp(bits, -level - 1)), level);
    chunk += CARRY_PRODUCTS * cost_multiply(binomial + bits / 4, bits) +
             2 * cost_multiply(bits, bits / 3);
    return ceil(((double)anchor + 1) / steps) * chunk;
}

static struct price price(const struct plan *plan)
{
    const struct sums *sums = plan->problem;
    uint64_t faces = sums->die->longest;
    if (plan->arith.kind != ARITH_EXACT || !distribution_is_plain(sums->die) || sums->power != 1 ||
        faces == 1 || faces > MAX_FACES || sums->highest > MAX_ANCHOR)
        return PRICE_INAPPLICABLE;
    double steps = (double)chunk_steps(faces, sums->highest);
    double bits = distribution_exact_bits(sums->die, sums->highest);
    double binomial = ((double)sums->highest / (double)faces) * log2(M_E * (double)faces);
    struct price row = join_price(ceil(((double)sums->highest + 1) / steps), bits, binomial, faces);
    row.seconds +=
        chunks_cost(faces, sums->highest) + (double)faces * cost_fresh(0) + SETUP_SECONDS;
    row.seconds = (double)sums->rows * row.seconds + cost_power(bits);
    row.bytes += bytes_of_numbers((double)faces, 64) +
                 SPLITS_HELD * bytes_to_multiply(steps * GMP_NUMB_BITS);
    return row;
}

const struct method sums_by_series = {"series", 0, price, run};
