/* The shortfall in fixed point or in residues, by the squares and draws of draws/convolution.c.
 * Here a draw multiplies the law by N, and divides it by Q. */
#include "engine/rising/draws/convolution.h"

#include "engine/rising/exploding/rational_die.h"

/* Dividing by Q makes an error of under G = Q(0) / Q(1) units in each entry, and that error may
 * never die out. An entry of at most this many bits, which is below 8 G, counts as such noise. */
static size_t noise_bits(const struct rational_die *die)
{
    return (size_t)die->gain_bits + 3;
}

/* Errors are measured here by the sum of their sizes over all totals below the threshold K.
 *
 * A draw leaves under one unit of residual at each of those totals. Where it ends the division, it
 * leaves under 8 G |Q| / Q(0) at each of deg Q more, with |Q| for the sum of Q's absolute terms.
 * The division multiplies all that by G, and leaves earlier errors no larger. A square adds under K
 * units, and at most triples the earlier errors. */
static struct arithmetic guarded(const struct rational_shortfall *statement,
                                 const struct arithmetic *arith)
{
    const struct rational_die *die = statement->die;
    const struct shortfall *rows = &statement->rows;
    double squares = bit_length(rows->draws);
    double operations = 2 * squares + (double)(rows->last_draws - rows->draws) + 1;
    double each = log2((double)rows->last_threshold + (double)die->length) + 2 * die->gain_bits +
                  die->norm_bits + 4;
    return arith_sharper(arith, squares * log2(3) + log2(operations) + each);
}

static bool is_noise(const mpz_t entry, const struct sum_of_draws *sum)
{
    return mpz_sgn(entry) == 0 ||
           (sum->arith.kind == ARITH_FIXED && mpz_sizeinbase(entry, 2) <= noise_bits(sum->die));
}

/* Past the end of the product, the division goes on until all that it still reads is noise. */
static struct poly draw(const struct sum_of_draws *sum, size_t room)
{
    const struct rational_die *die = sum->die;
    size_t least = (size_t)die->num.least;
    struct poly next = poly_new(lesser(sum->law.weights.length + die->length, room));
    poly_add_product(poly_part(next, least, SIZE_MAX), 0, sum->law.weights, die->num.weights,
                     sum->arith.work);
    struct divisor lead = divisor_of(&sum->arith, die->den.at[0]);
    size_t end = next.length;
    for (size_t i = least; i < end && !work_stopped(sum->arith.work); i++) {
        if (i == next.length)
            poly_resize(&next, lesser(i + i / 8 + die->length, room));
        for (size_t j = 0; j < die->lag_count && die->lags[j] <= i; j++)
            big_submul(next.at[i], next.at[i - die->lags[j]], die->den.at[die->lags[j]], NULL);
        divide(next.at[i], &lead);
        if (!is_noise(next.at[i], sum))
            end = greater(end, lesser(i + die->den.length, room));
    }
    return next;
}

static void run(struct column *column, const struct plan *plan)
{
    const struct rational_shortfall *statement = plan->problem;
    struct arithmetic arith = guarded(statement, &plan->arith);
    convolve_draws(column, &statement->rows, &arith, draw, statement->die);
    arith_set_one(&arith, column->den);
    column_blur(column, &plan->arith);
}

/* In fixed point, what is left of the law is its bell, and above that the tail of one long draw. */
static struct shape shape_after(const struct rational_shortfall *statement,
                                const struct arithmetic *arith, double draws)
{
    const struct rational_die *die = statement->die;
    double low = draws * (double)die->num.least;
    double high = (double)statement->rows.last_threshold;
    if (arith->kind == ARITH_FIXED) {
        double nats = M_LN2 * (double)arith->precision;
        double bell = die->deviation * sqrt(2 * draws * nats);
        low = fmax(low, draws * die->mean - bell);
        high = fmin(high, draws * die->mean + bell + nats * fmax(die->decay, die->deviation));
    }
    return (struct shape){fmax(high - low, 0) + 2, arith_bits(arith, 0)};
}

static double draw_cost(const struct rational_die *die, struct shape law)
{
    struct shape num = shape_of(die->num.weights);
    double lead_bits = log2_of(die->den.at[0]);
    return SETUP_SECONDS + cost_product(law, num, law.length) +
           cost_of_pairs(law.length * (double)die->lag_count, law.bits, lead_bits) +
           law.length * (2 * cost_fresh(law.bits) + cost_divide(law.bits, lead_bits));
}

static struct price price(const struct plan *plan)
{
    enum { LAWS_HELD = 3, SQUARE_PASSES = 4, SAMPLES = 32 };
    const struct rational_shortfall *statement = plan->problem;
    const struct shortfall *rows = &statement->rows;
    if (plan->arith.kind == ARITH_EXACT)
        return PRICE_INAPPLICABLE;
    struct arithmetic arith = guarded(statement, &plan->arith);
    struct price price = exact_rows_price(plan, arith_bits(&arith, 0));
    struct shape widest = {1, arith_bits(&arith, 0)};
    for (uint64_t draws = rows->draws; draws > 0; draws /= 2) {
        struct shape half = shape_after(statement, &arith, floor((double)draws / 2));
        struct shape law = shape_after(statement, &arith, (double)draws);
        price.seconds += square_price(half).seconds +
                         SQUARE_PASSES * half.length * cost_fresh(half.bits) +
                         (draws % 2 ? draw_cost(statement->die, law) : 0);
        widest.length = fmax(widest.length, fmax(half.length, law.length));
    }
    double more = (double)(rows->last_draws - rows->draws);
    for (unsigned i = 0; i < SAMPLES && more > 0; i++) {
        /* The samples lie closer at the start, as the law may soon pass the threshold. */
        double from = more * i * i / (SAMPLES * SAMPLES);
        struct shape law = shape_after(statement, &arith, (double)rows->draws + from + 1);
        price.seconds += more * (2 * i + 1) / (SAMPLES * SAMPLES) * draw_cost(statement->die, law);
        widest.length = fmax(widest.length, law.length);
    }
    price.bytes += bytes_of_numbers(LAWS_HELD * widest.length, 2 * widest.bits + SPARE_BITS) +
                   product_price(widest, widest, 2 * widest.length).bytes;
    return price;
}

const struct method rational_shortfall_by_convolution = {"convolution", 0, price, run};
