/* J. C. P. Miller's recurrence for the powers of a polynomial. Let s be the least draw, let q[0..d]
 * be the weights of the faces from s on, and let F = q^t. Then q F' = t q' F, that is
 *
 *     sum over j of (n - (t + 1) j) q[j] F[n - j] = 0.
 *
 * This gives each coefficient of F from the d before it, or from the d after it. A row needs the
 * sum F[0] + ... + F[R], where R = threshold - 1 - s t is the `ceiling`. That takes d R steps for
 * the first row, but only about 2 d^2 for each further draw. */
#include "base/integer.h"
#include "engine/rising/draws/shortfall.h"

struct power {
    struct arithmetic arith; /* residues if the plan asks for them, and exact otherwise */
    struct poly q;
    int64_t t, ceiling;
    struct poly last; /* last.at[i] is F[ceiling - i] */
    mpz_t ways;       /* F[0] + ... + F[ceiling] */
    mpz_t sum, factor;
};

/* Solves the recurrence at n = ceiling - lag for the coefficient F[n - unknown], and stores that in
 * `last`. */
static void solve_term(struct power *power, size_t lag, size_t unknown)
{
    int64_t n = power->ceiling - (int64_t)lag;
    mpz_set_ui(power->sum, 0);
    for (size_t j = 0; j < power->q.length; j++) {
        mpz_mul_si(power->factor, power->q.at[j], (power->t + 1) * (int64_t)j - n);
        if (j != unknown)
            big_addmul(power->sum, power->last.at[lag + j], power->factor, NULL);
    }
    mpz_mul_si(power->factor, power->q.at[unknown], (power->t + 1) * (int64_t)unknown - n);
    if (mpz_sgn(power->factor) == 0) { /* F's first or last coefficient, a plain power */
        arith_power(&power->arith, power->last.at[lag + unknown], power->q.at[unknown],
                    (uint64_t)power->t);
        return;
    }
    mpz_mul_si(power->sum, power->sum, -mpz_sgn(power->factor));
    mpz_abs(power->factor, power->factor);
    struct divisor divisor = divisor_of(&power->arith, power->factor);
    divide(power->sum, &divisor);
    mpz_swap(power->last.at[lag + unknown], power->sum);
}

static void raise_ceiling(struct power *power)
{
    for (size_t i = power->q.length - 1; i > 0; i--)
        mpz_swap(power->last.at[i], power->last.at[i - 1]);
    power->ceiling++;
    solve_term(power, 0, 0);
    mpz_add(power->ways, power->ways, power->last.at[0]);
}

/* Goes from F to q F, and lowers the ceiling R by s. First the recurrence runs backward, for the
 * earlier coefficients that this needs. Then the new ways are
 *
 *     sum over j of q[j] (F[0] + ... + F[R - s - j]). */
static void add_draw(struct power *power, size_t least)
{
    struct poly last = power->last;
    size_t degree = power->q.length - 1;
    for (size_t lag = 1; lag + degree < last.length && !work_stopped(power->arith.work); lag++)
        solve_term(power, lag, degree);

    mpz_swap(power->sum, power->ways);
    mpz_set_ui(power->ways, 0);
    for (size_t i = 0; i <= least + degree; i++) {
        if (i >= least)
            big_addmul(power->ways, power->sum, power->q.at[i - least], NULL);
        mpz_sub(power->sum, power->sum, last.at[i]);
    }
    arith_reduce(&power->arith, power->ways);
    for (size_t i = 0; i <= degree && !work_stopped(power->arith.work); i++) {
        big_mul(last.at[i], last.at[least + i], power->q.at[0], NULL);
        for (size_t j = 1; j <= degree; j++)
            big_addmul(last.at[i], last.at[least + i + j], power->q.at[j], NULL);
        arith_reduce(&power->arith, last.at[i]);
    }
    power->t++;
    power->ceiling -= (int64_t)least;
}

/* R in the first row, or -1 if that is negative. */
static int64_t first_ceiling(const struct shortfall *shortfall)
{
    return (int64_t)excess(shortfall->threshold, shortfall->draws * least_draw(shortfall->die)) - 1;
}

/* d, or less if the threshold puts the higher faces out of every row's reach. */
static uint64_t degree_of(const struct shortfall *shortfall)
{
    uint64_t degree = shortfall->die->longest - least_draw(shortfall->die);
    return shortfall_draws_vary(shortfall) ? degree : lesser(degree, shortfall->last_threshold);
}

/* Adding a draw reaches s + d further back than the recurrence does. */
static size_t coefficients_held(const struct shortfall *shortfall)
{
    size_t degree = degree_of(shortfall);
    return degree + 1 + (shortfall_draws_vary(shortfall) ? least_draw(shortfall->die) + degree : 0);
}

static void run(struct column *column, const struct plan *plan)
{
    const struct shortfall *shortfall = plan->problem;
    bool draws_vary = shortfall_draws_vary(shortfall);
    size_t least = least_draw(shortfall->die);
    size_t degree = degree_of(shortfall);
    struct power power = {plan->arith, poly_new(degree + 1), (int64_t)shortfall->draws, -1,
                          .last = poly_new(coefficients_held(shortfall))};
    power.arith.kind = plan->arith.kind == ARITH_RESIDUE ? ARITH_RESIDUE : ARITH_EXACT;
    mpz_inits(power.ways, power.sum, power.factor, NULL);
    for (size_t j = 0; j <= degree; j++)
        distribution_own_weight(power.q.at[j], shortfall->die, least + j);

    for (size_t row = 0; row < plan->rows && !work_stopped(plan->arith.work); row++) {
        if (draws_vary && row > 0)
            add_draw(&power, least);
        int64_t ceiling =
            draws_vary && row > 0 ? power.ceiling : first_ceiling(shortfall) + (int64_t)row;
        while (power.ceiling < ceiling && !work_stopped(plan->arith.work))
            raise_ceiling(&power);
        mpz_set(column->nums.at[row], power.ways);
    }
    share_last_denominator(column, shortfall, &power.arith);
    mpz_clears(power.ways, power.sum, power.factor, NULL);
    poly_free(power.q);
    poly_free(power.last);
}

/* Whether the modulus is a prime that divides neither q[0] nor q[d], and is large enough that all
 * numbers up to `most` have inverses. */
static bool modulus_is_large_enough(const struct distribution *die, uint64_t modulus, double most)
{
    mpz_t prime, first;
    mpz_init_set_ui(prime, modulus);
    mpz_init(first);
    distribution_own_weight(first, die, least_draw(die));
    bool suits = most < (double)modulus / 2 && !mpz_divisible_p(first, prime) &&
                 !mpz_divisible_p(distribution_weight(die, die->longest), prime) &&
                 mpz_probab_prime_p(prime, 1);
    mpz_clears(prime, first, NULL);
    return suits;
}

/* How many coefficients are worked out from the ones before them. */
static double forward_steps(const struct shortfall *shortfall)
{
    return (double)first_ceiling(shortfall) +
           (double)(shortfall->last_threshold - shortfall->threshold) + 1;
}

/* A bound on the magnitude of n - (t + 1) j. */
static double largest_factor(const struct shortfall *shortfall)
{
    return forward_steps(shortfall) +
           ((double)shortfall->last_draws + 2) * (double)coefficients_held(shortfall);
}

static bool applies(const struct plan *plan)
{
    const struct shortfall *shortfall = plan->problem;
    if (first_ceiling(shortfall) < 0 || largest_factor(shortfall) > 0x1p62)
        return false;
    /* Steps that only go forward divide by nothing larger than their index. */
    double largest_divisor =
        shortfall_draws_vary(shortfall) ? largest_factor(shortfall) : forward_steps(shortfall);
    return plan->arith.kind != ARITH_RESIDUE ||
           modulus_is_large_enough(shortfall->die, plan->arith.modulus, largest_divisor);
}

static struct price price(const struct plan *plan)
{
    static const double SECONDS_AN_INVERSE = 300e-9;
    const struct shortfall *shortfall = plan->problem;
    const struct distribution *die = shortfall->die;
    bool residues = plan->arith.kind == ARITH_RESIDUE;
    double terms = (double)degree_of(shortfall) + 1;
    double more = (double)(shortfall->last_draws - shortfall->draws);
    double held = (double)coefficients_held(shortfall);
    if (!applies(plan))
        return PRICE_INAPPLICABLE;
    double weight_bits = log2_of(die->all);
    double bits = residues ? GMP_NUMB_BITS : (double)shortfall->last_draws * weight_bits;
    double term =
        cost_multiply(bits, weight_bits + log2(largest_factor(shortfall))) + cost_linear(0);
    double coefficient =
        terms * term + cost_divide(bits, weight_bits) + (residues ? SECONDS_AN_INVERSE : 0);
    double draw = (held - terms) * (coefficient + 2 * term) + terms * terms * term;
    struct price own = {SETUP_SECONDS + held * cost_fresh(bits) +
                            forward_steps(shortfall) * coefficient + more * draw,
                        bytes_of_numbers(held + terms, bits + SPARE_BITS)};
    return price_sum(own, exact_rows_price(plan, bits));
}

const struct method shortfall_by_miller = {"Miller's recurrence", 0, price, run};
