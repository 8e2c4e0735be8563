/* Powering: the state at total n is z^-n modulo D, so squaring it doubles the total. */
#include "engine/rising/renewal/recurrence.h"

static double bits_at(const struct division *division, const struct sums *sums, uint64_t total)
{
    return arith_bits(&division->arith, distribution_exact_bits(sums->die, total));
}

static struct price jump_price(const struct division *division, const struct sums *sums,
                               uint64_t total)
{
    double degree = (double)division->degree;
    double bits = bits_at(division, sums, total);
    struct shape half = {degree, bits_at(division, sums, total / 2)};
    struct price price = {0, bytes_of_numbers(3 * degree, bits + half.bits) +
                                 bytes_of_product(half, half, 2 * degree)};

    /* Only exact numbers grow from level to level. */
    double level = 0;
    for (; total >= 2 * division->degree; total = division_halve(division, total)) {
        if (level == 0 || division->arith.kind == ARITH_EXACT) {
            bits = bits_at(division, sums, total);
            half.bits = bits_at(division, sums, division_halve(division, total));
            level = cost_poly_square(half) +
                    degree * (division_step_cost(division, sums, bits) + 6 * cost_fresh(bits));
        }
        price.seconds += level;
        /* Exact levels at least halve, so all below a small one add no more than it does. */
        if (division->arith.kind == ARITH_EXACT && level < price.seconds / 64)
            return (struct price){price.seconds + level, price.bytes};
    }
    price.seconds +=
        (double)total * division_step_cost(division, sums, bits_at(division, sums, total));
    return price;
}

static struct price price_of_division(const struct division *division, const struct sums *sums)
{
    if (!division->ends_in_dot_product)
        return price_sum(jump_price(division, sums, division->first),
                         division_price(division, sums));

    double degree = (double)division->degree;
    double half = bits_at(division, sums, division->first / 2);
    struct price dot = {
        degree * (cost_multiply(half, half) + 3 * division_step_cost(division, sums, half) +
                  degree * cost_multiply(half, sums->weight_bits) + 5 * cost_fresh(half)) +
            cost_power(2 * half) + 40 * cost_fresh(0),
        bytes_of_numbers(5 * degree, half) + 2 * bytes_to_multiply(2 * half),
    };
    return price_sum(jump_price(division, sums, division->first / 2), dot);
}

static struct price price(const struct sums *sums, const struct arithmetic *arith)
{
    struct division division;
    return division_choose(&division, sums, arith, true, price_of_division);
}

static void jump(struct recurrence *recurrence, uint64_t total)
{
    if (total < 2 * recurrence->division->degree) {
        recurrence_advance(recurrence, total);
        return;
    }
    jump(recurrence, division_halve(recurrence->division, total));
    recurrence_double(recurrence, total);
}

struct dot_product {
    struct poly left, right;
    struct work *work;
};

/* Leaves the part's sum in its first right factor, and zeros in the others. */
static void multiply_pairs(void *context, size_t first, size_t end)
{
    const struct dot_product *dot = context;
    for (size_t i = first; i < end && !work_stopped(dot->work); i++) {
        if (i == first)
            mpz_mul(dot->right.at[i], dot->right.at[i], dot->left.at[i]);
        else
            mpz_addmul(dot->right.at[first], dot->right.at[i], dot->left.at[i]);
        if (i != first)
            mpz_set_ui(dot->right.at[i], 0);
    }
}

/* Weighing the last visits by S P(die > lag) always gives S. Take as much of that from `factor`
 * times the weights as makes them add up to 0, and they weigh differences of visits instead; what
 * was taken is `steady`. */
static void separate_steady_part(struct poly weights, mpz_t steady, mpz_t factor,
                                 const struct distribution *die)
{
    struct poly tails = distribution_polynomial(die, -1, SIZE_MAX);
    mpz_set_ui(factor, 0);
    for (size_t lag = 0; lag < tails.length; lag++)
        mpz_add(factor, factor, tails.at[lag]);
    for (size_t lag = 0; lag < weights.length; lag++) {
        mpz_add(steady, steady, weights.at[lag]);
        mpz_mul(weights.at[lag], weights.at[lag], factor);
    }
    for (size_t lag = 0; lag < tails.length; lag++)
        mpz_submul(weights.at[lag], tails.at[lag], steady);
    poly_difference(weights, -1);
    mpz_mul(steady, steady, die->total);
    poly_free(tails);
}

/* If z^-m = sum r_i z^i modulo D, then any sum y(t) of the series obeys y(m + t) = sum r_i y(t -
 * i). */
static void finish_with_dot_product(struct column *column, struct recurrence *recurrence)
{
    const struct sums *sums = recurrence->sums;
    const struct division *division = recurrence->division;
    struct work *work = division->arith.work;
    size_t degree = division->degree;

    struct kernel kernel;
    kernel_init(&kernel, sums->order);
    sums->kernel_of(sums, 0, &kernel);
    size_t span = kernel.anchor - division->first + 1;
    struct poly weights =
        kernel_spread(&kernel, division->order < 0 ? 0 : (unsigned)division->order, span);
    kernel_clear(&kernel);
    mpz_t steady, factor;
    mpz_init(steady);
    mpz_init_set_ui(factor, 1);
    if (division->order < 0)
        separate_steady_part(weights, steady, factor, sums->die);

    uint64_t middle = division_halve(division, division->first);
    jump(recurrence, middle);
    struct dot_product dot = {poly_new(degree), poly_new(degree), work};
    for (size_t i = 0; i < degree; i++)
        mpz_set(dot.left.at[i], recurrence->state.at[degree - 1 - i]);
    uint64_t exponent = recurrence->exponent;

    size_t count = kernel.anchor - 2 * middle + 1;
    struct poly series = recurrence_expand(recurrence, count);
    poly_add_product(dot.right, count - degree, series, weights, work);
    poly_free(series);
    poly_free(weights);

    double bits = (double)poly_bits(dot.left);
    work_share(work, (double)degree * cost_multiply(bits, bits), degree, multiply_pairs, &dot);
    for (size_t i = 0; i < degree; i++)
        mpz_add(column->nums.at[0], column->nums.at[0], dot.right.at[i]);
    poly_free(dot.left);
    poly_free(dot.right);
    recurrence_denominator(column->den, recurrence, exponent + recurrence->exponent);
    mpz_addmul(column->nums.at[0], steady, column->den);
    mpz_divexact(column->nums.at[0], column->nums.at[0], factor);
    mpz_clears(steady, factor, NULL);
}

static void run(struct column *column, const struct sums *sums, const struct arithmetic *arith)
{
    struct division division;
    division_choose(&division, sums, arith, true, price_of_division);

    struct recurrence recurrence;
    recurrence_init(&recurrence, sums, &division);
    if (division.ends_in_dot_product) {
        finish_with_dot_product(column, &recurrence);
    } else {
        jump(&recurrence, division.first);
        recurrence_finish(column, &recurrence);
    }
    recurrence_clear(&recurrence);
    column_blur(column, arith);
}

const struct sums_method sums_by_powering = {"powering", price, run};
