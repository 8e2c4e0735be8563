/* The exact shortfall, by Miller's recurrence for a power of a quotient. Let N = z^a A, where a is
 * the least draw. The law of t draws is z^(t a) F with F = (A / Q)^t. The logarithmic
 * derivative is F' / F = t (A' / A - Q' / Q). With W = A Q and V = z (A' Q - A Q'), that is
 *
 *     n W[0] F[n] = sum over j >= 1 of (t V[j] - (n - j) W[j]) F[n - j]. */
#include "engine/rising/exploding/rational_die.h"

struct power {
    const struct rational_die *die;
    struct poly w, v;
    uint64_t exponent; /* The coefficients are numerators over Q(0) to this power. */
    struct work *work;
};

/* A new polynomial: z times the derivative. */
static struct poly weighed_by_exponents(struct poly poly)
{
    struct poly weighed = poly_new(poly.length);
    for (size_t i = 0; i < poly.length; i++)
        mpz_mul_ui(weighed.at[i], poly.at[i], i);
    return weighed;
}

/* V = 2 z A' Q - z W'. */
static struct poly v_of(const struct power *power)
{
    struct poly weighed = weighed_by_exponents(power->die->num.weights);
    struct poly v = poly_product(weighed, power->die->den, SIZE_MAX, power->work);
    for (size_t i = 0; i < v.length; i++) {
        mpz_mul_2exp(v.at[i], v.at[i], 1);
        mpz_submul_ui(v.at[i], power->w.at[i], i);
    }
    poly_free(weighed);
    return v;
}

/* Sets the rows to the shortfalls of these draws, at the thresholds that end with `last`. */
static void fill_rows(struct poly rows, const struct power *power, uint64_t draws, uint64_t last)
{
    uint64_t count = excess(last, draws * (uint64_t)power->die->num.least);
    struct poly ring = poly_new(power->w.length); /* F[n] is at n modulo the length. */
    mpz_t sum, factor;
    mpz_inits(sum, factor, NULL);
    big_pow(ring.at[0], power->die->num.weights.at[0], draws, power->work);
    big_pow(factor, power->die->den.at[0], power->exponent - draws, power->work);
    big_mul(ring.at[0], ring.at[0], factor, power->work);
    for (uint64_t n = 0; n < count && !work_stopped(power->work); n++) {
        mpz_ptr next = ring.at[n % ring.length];
        if (n > 0) {
            mpz_set_ui(next, 0);
            for (size_t j = 1; j < ring.length && j <= n; j++) {
                mpz_mul_ui(factor, power->v.at[j], draws);
                mpz_submul_ui(factor, power->w.at[j], n - j);
                big_addmul(next, ring.at[(n - j) % ring.length], factor, NULL);
            }
            mpz_mul_ui(factor, power->w.at[0], n);
            mpz_divexact(next, next, factor);
        }
        mpz_add(sum, sum, next);
        if (count - n <= rows.length)
            mpz_set(rows.at[rows.length - (count - n)], sum);
    }
    mpz_clears(sum, factor, NULL);
    poly_free(ring);
}

/* An exponent that serves every row. */
static uint64_t exponent_of(const struct rational_shortfall *statement)
{
    const struct shortfall *rows = &statement->rows;
    return rational_exponent(statement->die, rows->draws, rows->last_threshold) +
           (rows->last_draws - rows->draws);
}

static void run(struct column *column, const struct plan *plan)
{
    const struct rational_shortfall *statement = plan->problem;
    const struct shortfall *rows = &statement->rows;
    const struct rational_die *die = statement->die;
    struct work *work = plan->arith.work;
    struct power power = {die, poly_product(die->num.weights, die->den, SIZE_MAX, work),
                          .exponent = exponent_of(statement), work};
    power.v = v_of(&power);
    size_t each = rows->last_threshold - rows->threshold + 1;
    for (uint64_t row = 0; row < plan->rows && !work_stopped(work); row += each)
        fill_rows(poly_part(column->nums, row, row + each), &power, rows->draws + row,
                  rows->last_threshold);
    big_pow(column->den, die->den.at[0], power.exponent, work);
    poly_free(power.w);
    poly_free(power.v);
}

static struct price price(const struct plan *plan)
{
    const struct rational_shortfall *statement = plan->problem;
    const struct shortfall *rows = &statement->rows;
    const struct rational_die *die = statement->die;
    double passes = (double)(rows->last_draws - rows->draws) + 1;
    double draws = (double)rows->draws + (passes - 1) / 2;
    double steps = fmax((double)rows->last_threshold - draws * (double)die->num.least, 1);
    double terms = (double)(die->num.weights.length + die->den.length);
    double lead_bits = log2_of(die->den.at[0]);
    double bits = (double)exponent_of(statement) * lead_bits;
    double factor_bits = 2 * (lead_bits + die->norm_bits) + log2(steps + draws);
    double step = terms * (cost_multiply(bits, factor_bits) + 2 * cost_linear(factor_bits)) +
                  cost_divide(bits, factor_bits) + cost_linear(bits);
    struct price own = {passes * (steps * step + 2 * cost_power(bits) + terms * cost_fresh(bits)),
                        bytes_of_numbers(terms + 2, bits + SPARE_BITS)};
    return price_sum(own, exact_rows_price(plan, bits));
}

const struct method rational_shortfall_by_miller = {"Miller's recurrence", 0, price, run};
