/* The limit, as in the renewal theorem. Far along, the coefficients of the series approach the
 * polynomial that its pole at z = 1 gives. That polynomial is the exact answer for the threshold
 * `inf`, and for a die of one face. For any other game, docs/algorithms.md proves under "The limit"
 * how close it is. */
#include "engine/rising/renewal/sums.h"

static bool is_exact(const struct sums *sums)
{
    return sums->endless || sums->die->longest == 1;
}

/* Returns the first `length` terms of (S (1 - p) / y)^power as a series in y = 1 - z. For a plain
 * die of W faces,
 *
 *     S (1 - p) / y = sum over i of (-y)^i C(W + 1, i + 2). */
static struct poly expand_at_one(const struct sums *sums, size_t length, struct work *work)
{
    const struct distribution *die = sums->die;
    struct poly series = poly_new(length);
    mpz_t binomial;
    mpz_init(binomial);
    for (size_t i = 0; i < length; i++) {
        for (size_t j = 0; j < die->plateau_count; j++) {
            mpz_bin_uiui(binomial, die->plateaus[j].last + 1, i + 2);
            big_addmul(series.at[i], binomial, die->plateaus[j].drop, NULL);
        }
        if (i % 2)
            mpz_neg(series.at[i], series.at[i]);
    }
    mpz_clear(binomial);
    if (sums->power == 1)
        return series;
    struct poly square = poly_product(series, series, length, work);
    poly_free(series);
    return square;
}

/* Returns the principal part of the series at z = 1, and sets its denominator. Entry i, over `den`,
 * is the coefficient of 1 / y^(length - i), where length = order + power. */
static struct poly polar_part(mpz_t den, const struct sums *sums, struct work *work)
{
    size_t length = sums->order + sums->power;
    struct poly divisor = expand_at_one(sums, length, work);
    struct poly part = poly_new(length);
    big_pow(den, divisor.at[0], length, NULL);
    big_pow(part.at[0], sums->die->total, sums->power, NULL);
    big_mul(part.at[0], part.at[0], den, NULL);
    for (size_t i = 0; i < length && !work_stopped(work); i++) {
        for (size_t j = 1; j <= i; j++)
            big_submul(part.at[i], part.at[i - j], divisor.at[j], NULL);
        mpz_divexact(part.at[i], part.at[i], divisor.at[0]);
    }
    poly_free(divisor);
    return part;
}

/* Sets `sum` to the coefficient of z^index in the principal part. In 1 / y^(j + 1) that coefficient
 * is C(index + j, j). */
static void coefficient(mpz_t sum, mpz_t binomial, struct poly part, uint64_t index)
{
    mpz_set(sum, part.at[part.length - 1]);
    mpz_set_ui(binomial, 1);
    for (size_t j = 1; j < part.length; j++) {
        mpz_mul_ui(binomial, binomial, index + j);
        mpz_divexact_ui(binomial, binomial, j);
        big_addmul(sum, binomial, part.at[part.length - 1 - j], NULL);
    }
}

static void run(struct column *column, const struct plan *plan)
{
    const struct sums *sums = plan->problem;
    const struct arithmetic *arith = &plan->arith;
    column->primes = NULL;
    struct poly part = polar_part(column->den, sums, arith->work);
    struct kernel kernel;
    kernel_init(&kernel, sums->order);
    mpz_t term, binomial;
    mpz_inits(term, binomial, NULL);

    for (uint64_t row = 0; row < sums->rows && !work_stopped(arith->work); row++) {
        sums->kernel_of(sums, row, &kernel);
        for (size_t i = 0; i < kernel.count; i++) {
            if (kernel.taps[i].lag > kernel.anchor)
                continue;
            coefficient(term, binomial, part, kernel.anchor - kernel.taps[i].lag);
            big_addmul(column->nums.at[row], term, kernel.taps[i].weight, NULL);
        }
        if (!is_exact(sums))
            mpz_mul_2exp(column->nums.at[row], column->nums.at[row], arith->precision);
    }
    if (!is_exact(sums)) {
        mpz_mul_2exp(column->den, column->den, arith->precision);
        column_blur(column, arith);
    }
    mpz_clears(term, binomial, NULL);
    kernel_clear(&kernel);
    poly_free(part);
}

/* The spread of the visits is the largest less the smallest of `longest` visits in a row. This
 * returns a number of totals over which the spread at least halves, or INFINITY if none is known.
 * In the names of docs/algorithms.md, `roughness` is delta, `shift` is L, `overlap` is alpha and
 * `shifts` is c. */
static double halving_length(const struct distribution *die)
{
    static const double MARGIN = 1 + 1e-9; /* covers the rounding errors of these doubles */
    double longest = (double)die->longest;
    if (distribution_is_plain(die))
        return longest;
    mpz_t changes;
    mpz_init_set(changes, die->plateaus[0].weight);
    for (size_t i = 0; i < die->plateau_count; i++)
        (mpz_sgn(die->plateaus[i].drop) < 0 ? mpz_sub : mpz_add)(changes, changes,
                                                                 die->plateaus[i].drop);
    double roughness = MARGIN * exp2(log2_of(changes) - die->total_bits - 1);
    mpz_clear(changes);

    double shift = fmax(floor(1 / (3 * roughness)), 1);
    double overlap = 1 - shift * roughness;
    double shifts = ceil(longest / shift);
    return overlap > 0 ? longest * ceil(4 * shifts * shifts / overlap) : INFINITY;
}

/* Whether the limit is within 2^-precision of every row. With H for the halving length, the
 * coefficient at x is within 2 (2H)^order 2^(-x/H) of the polynomial. For power 2, that bound is
 * multiplied by 16 (x + 3H). */
static bool is_close_enough(const struct sums *sums, uint64_t precision)
{
    double lowest = (double)excess(sums->lowest, sums->most_lag);
    if (lowest < (double)precision * (double)sums->die->longest)
        return false;
    double length = halving_length(sums->die);
    if (isinf(length))
        return false;
    double error_bits = sums->weight_bits + sums->order * log2(2 * length) + 2 -
                        floor(lowest / length) +
                        (sums->power - 1) * (log2((double)sums->highest + 3 * length) + 4);
    return error_bits <= -(double)precision;
}

/* The bound on the distance from the limit holds only for a true die. */
static bool applies(const struct plan *plan)
{
    const struct sums *sums = plan->problem;
    return is_exact(sums) || (plan->arith.kind == ARITH_FIXED && sums->signed_bits == 0 &&
                              is_close_enough(sums, plan->arith.precision));
}

static struct price price(const struct plan *plan)
{
    enum { NUMBERS = 20, TAP_CALLS = 4 }; /* for each pole */
    const struct sums *sums = plan->problem;
    if (!applies(plan))
        return PRICE_INAPPLICABLE;
    double poles = sums->order + sums->power;
    double rows = (double)sums->rows;
    double bits = poles * (sums->power * sums->die->total_bits + GMP_NUMB_BITS);
    double tap = poles * (cost_multiply(bits, SPARE_BITS) + TAP_CALLS * cost_linear(SPARE_BITS));
    return (struct price){(NUMBERS + (double)sums->die->plateau_count) * poles * cost_fresh(bits) +
                              sums_kernel_cost(sums, bits) + rows * sums->taps * tap,
                          bytes_of_numbers(rows + NUMBERS, bits)};
}

const struct method sums_by_limit = {"limit", 0, price, run};
