/* One exact sum for a plain die, as a single series whose neighbouring terms have small ratios.
 * Binary splitting adds it up.
 *
 * Let n be the anchor, and let the kernel weigh the running sums of the visits at the lags j = 0..W
 * by c_j. The series has one step for each s from 0 to n, and W + 1 steps make a lap. Step s lies
 * in lap l = s / (W + 1), at j = s mod (W + 1). With d = n - s,
 *
 *     W^n sum = sum over s of c_j b_s (W + 1)^d W^(s - l),   b_s = (-1)^l C(d + l, l).
 *
 * From one step to the next, b is multiplied by d / (d + l). At the end of a lap the factor is
 * -d / (l + 1). The products of these numerators and denominators grow much longer than b itself.
 * So the series is cut into chunks. Each chunk's sum is divided out exactly, and becomes one term
 * of a join (see join.h). */
#include "base/alloc.h"
#include "engine/rising/renewal/binary_splitting.h"
#include "engine/rising/renewal/join.h"
#include "engine/rising/renewal/sums.h"
#include "number/hensel.h"

#include <stdlib.h>

struct series {
    struct steps steps;
    uint64_t chunk;     /* the steps in a chunk, which make a whole number of laps */
    struct term *terms; /* one for each chunk */
    size_t count;
    atomic_size_t claimed;
};

/* What one thread carries from chunk to chunk. */
struct summer {
    struct split splits[64];
    mpz_t binomial;
    size_t chunk;             /* the binomial is b at the first step of this chunk */
    struct hensel ups, downs; /* the powers of W + 1 and W in a whole chunk's q and p */
    struct hensel rest;       /* this chunk's q without its power of W + 1 */
};

/* Sets a chunk's term of the join. With p, q and t from binary_splitting.h, and with b, d, s and l
 * taken at its first step, the chunk adds up to b (t / q) (W + 1)^d W^(s - l). So
 *
 *     coefficient = b (t / (W + 1)) / (q / ups),    next b = b (p / downs) / (q / ups),
 *
 * and both are whole numbers. The next chunk's b is worked out only if `carry` is set. */
static void sum_chunk(struct summer *summer, const struct series *series, size_t index, bool carry)
{
    uint64_t faces = series->steps.faces, anchor = series->steps.anchor;
    struct work *work = series->steps.work;
    uint64_t laps = index * (series->chunk / (faces + 1));
    uint64_t start = index * series->chunk;
    uint64_t steps = lesser(series->chunk, anchor + 1 - start);
    if (summer->chunk != index) {
        big_binomial(summer->binomial, anchor - laps * faces, laps);
        if (laps % 2)
            mpz_neg(summer->binomial, summer->binomial);
    }
    struct split *whole = summer->splits;
    split_steps(whole, &series->steps, start, start + steps);
    if (steps < series->chunk)
        big_ui_pow(hensel_value(&summer->ups), faces + 1, steps, NULL);
    if (work_stopped(work))
        return;
    /* This division must not be stopped, because its result is a divisor and may not be 0. */
    hensel_divide(whole->q, &summer->ups, NULL);
    mpz_swap(hensel_value(&summer->rest), whole->q);

    struct term *term = &series->terms[index];
    term->up = anchor + 1 - start - steps;
    term->down = laps * faces;
    mpz_divexact_ui(whole->t, whole->t, faces + 1);
    big_mul(term->coefficient, whole->t, summer->binomial, work);
    hensel_divide(term->coefficient, &summer->rest, work);
    if (!carry)
        return;
    hensel_divide(whole->p, &summer->downs, work);
    big_mul(summer->binomial, summer->binomial, whole->p, work);
    hensel_divide(summer->binomial, &summer->rest, work);
    summer->chunk = index + 1;
}

/* Later chunks cost more, so threads claim a few at a time instead of a fixed share. */
static void sum_chunks(void *context, size_t first, size_t end)
{
    enum { CLAIMS = 16 };
    struct series *series = context;
    uint64_t faces = series->steps.faces;
    size_t claim = end - first == series->count ? series->count : series->count / CLAIMS + 1;
    size_t depth = bit_length(series->chunk);
    struct summer summer;
    struct hensel *divisors[] = {&summer.ups, &summer.downs, &summer.rest};
    summer.chunk = SIZE_MAX;
    mpz_init(summer.binomial);
    for (size_t i = 0; i < depth; i++)
        split_init(&summer.splits[i]);
    for (size_t i = 0; i < COUNT_OF(divisors); i++)
        hensel_init(divisors[i]);
    big_ui_pow(hensel_value(&summer.ups), faces + 1, series->chunk, NULL);
    big_ui_pow(hensel_value(&summer.downs), faces, series->chunk / (faces + 1) * faces, NULL);

    while ((first = atomic_fetch_add(&series->claimed, claim)) < series->count) {
        end = lesser(first + claim, series->count);
        for (size_t i = first; i < end && !work_stopped(series->steps.work); i++)
            sum_chunk(&summer, series, i, i + 1 < end);
    }
    mpz_clear(summer.binomial);
    for (size_t i = 0; i < depth; i++)
        split_clear(&summer.splits[i]);
    for (size_t i = 0; i < COUNT_OF(divisors); i++)
        hensel_clear(divisors[i]);
}

/* Chooses the steps in a chunk so that its products are about as long as the binomial b. */
static uint64_t chunk_steps(uint64_t faces, uint64_t anchor)
{
    enum { LAPS_A_STEP = 6 }; /* a chunk has one step for every 6 laps of the whole series */
    uint64_t laps = anchor / (faces + 1);
    return (faces + 1) * (laps / (LAPS_A_STEP * (faces + 1)) + 1);
}

static void sum_series(mpz_t sum, const struct kernel *kernel, uint64_t faces, double seconds,
                       struct work *work)
{
    int64_t *weights = allocate(faces + 1, sizeof *weights);
    struct poly spread = kernel_spread(kernel, 1, faces + 1);
    for (size_t lag = 0; lag <= faces; lag++)
        weights[lag] = mpz_get_si(spread.at[lag]);
    poly_free(spread);
    struct series series = {{faces, kernel->anchor, weights, .work = work},
                            .chunk = chunk_steps(faces, kernel->anchor)};
    steps_prepare(&series.steps, series.chunk);

    size_t count = series.count = kernel->anchor / series.chunk + 1;
    series.terms = allocate(count, sizeof *series.terms);
    for (size_t i = 0; i < count; i++)
        mpz_init(series.terms[i].coefficient);
    work_share(work, seconds, count, sum_chunks, &series);
    if (!work_stopped(work))
        join_terms(sum, series.terms, count, faces, seconds, work);
    terms_free(series.terms, count);
    steps_clear(&series.steps);
    free(weights);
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

/* A lap has room for only W + 1 lags, and their weights must fit words. */
static bool applies(const struct plan *plan)
{
    const struct sums *sums = plan->problem;
    uint64_t faces = sums->die->longest;
    return plan->arith.kind == ARITH_EXACT && distribution_is_plain(sums->die) &&
           sums->power == 1 && !sums->endless && !sums->any_kernels && faces > 1 &&
           faces <= MAX_FACES && sums->highest <= MAX_ANCHOR;
}

static double chunks_cost(uint64_t faces, uint64_t anchor)
{
    /* The mean size of b, as a share of the size of C(n, n / W). */
    static const double MEAN_BINOMIAL = 0.6;
    double steps = (double)lesser(chunk_steps(faces, anchor), anchor + 1);
    double binomial = MEAN_BINOMIAL * (double)anchor / (double)faces * log2(M_E * (double)faces);
    double power = steps * log2((double)faces);
    double bits;
    double chunk = split_cost((double)faces, (double)anchor, steps, &bits);
    chunk += 2 * (cost_hensel(bits - power, power) + cost_multiply(binomial, bits) +
                  cost_hensel(binomial + power / 2, bits - power));
    return ceil(((double)anchor + 1) / steps) * chunk;
}

static struct price price(const struct plan *plan)
{
    enum { SPLITS_HELD = 16 };
    const struct sums *sums = plan->problem;
    uint64_t faces = sums->die->longest;
    if (!applies(plan))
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
