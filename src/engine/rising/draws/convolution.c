/* The law of the sum of t draws is the t-th power of the die's polynomial. We reach the first row
 * by repeated squaring, and each later row by one more draw. Totals from the threshold on are cut
 * off. In fixed point the far tails round to 0 and are dropped, so the law's width grows only as
 * sqrt(t). */
#include "engine/rising/draws/convolution.h"

#include "base/integer.h"

/* A finite die, prepared for draws. */
struct weights {
    const struct distribution *die;
    mpz_t stay, multiple; /* the weight of face 0, and die->moving / die->total */
    struct divisor all;
};

/* Every rounding is downward, and loses less than one unit of the last place. A square at most
 * doubles what was lost before it. So t draws below the threshold K lose less than 4 t K units in
 * all. */
static struct arithmetic guarded(const struct shortfall *shortfall, const struct arithmetic *arith)
{
    return arith_sharper(arith, log2((double)shortfall->last_draws + 1) +
                                    log2((double)shortfall->last_threshold) + 2);
}

static double plateaus_cost(const struct distribution *die, struct shape law)
{
    return law.length * (2 * (double)die->plateau_count + 2) *
           cost_multiply(law.bits, die->total_bits);
}

static double product_cost(const struct distribution *die, struct shape law)
{
    struct shape faces = {fmin((double)die->longest + 1, law.length), die->total_bits};
    return faces.length * cost_fresh(faces.bits) + cost_product(law, faces, law.length);
}

static bool is_dense(const struct distribution *die, struct shape law)
{
    return product_cost(die, law) < plateaus_cost(die, law);
}

/* Replaces the law's chances with new ones that begin at the same total. The law then owns them. */
static void replace_chances(struct sum_of_draws *sum, struct poly chances)
{
    poly_free(sum->law.weights);
    sum->law.weights = chances;
    law_trim(&sum->law);
}

static uint64_t least_total(const struct sum_of_draws *sum)
{
    return (uint64_t)sum->law.least;
}

/* Fills `next`, which is all zeros, with the chances convolved with the weights of the faces above
 * 0. A die with few plateaus has few weights that differ from their neighbours. For such a die we
 * convolve with the differences of the weights, and then take running sums. */
static void spread(struct poly next, const struct sum_of_draws *sum, const struct distribution *die)
{
    struct poly chances = sum->law.weights;
    if (is_dense(die, (struct shape){(double)next.length, (double)poly_bits(chances)})) {
        struct poly weights = distribution_weights(die, next.length);
        poly_add_product(next, 0, chances, weights, sum->arith.work);
        poly_free(weights);
        return;
    }
    for (size_t i = 0; i < chances.length && i + 1 < next.length; i++)
        big_mul(next.at[i + 1], chances.at[i], die->plateaus[0].weight, NULL);
    for (size_t j = 0; j < die->plateau_count && !work_stopped(sum->arith.work); j++) {
        size_t lag = die->plateaus[j].last + 1;
        for (size_t i = 0; i < chances.length && i + lag < next.length; i++)
            big_submul(next.at[i + lag], chances.at[i], die->plateaus[j].drop, NULL);
    }
    poly_difference(next, -1);
}

static struct poly draw_by_weights(const struct sum_of_draws *sum, size_t room)
{
    const struct weights *weights = sum->die;
    struct poly next = poly_new(lesser(sum->law.weights.length + weights->die->longest, room));
    spread(next, sum, weights->die);
    for (size_t i = 0; i < next.length; i++) {
        if (mpz_sgn(weights->stay)) {
            big_mul(next.at[i], next.at[i], weights->multiple, NULL);
            if (i < sum->law.weights.length)
                big_addmul(next.at[i], sum->law.weights.at[i], weights->stay, NULL);
        }
        if (sum->arith.kind != ARITH_EXACT)
            divide(next.at[i], &weights->all);
    }
    return next;
}

static void draw_once(struct sum_of_draws *sum)
{
    replace_chances(sum, sum->draw(sum, sum->limit - least_total(sum)));
}

static void draw_as_often_again(struct sum_of_draws *sum)
{
    if (2 * least_total(sum) >= sum->limit) {
        replace_chances(sum, poly_new(1));
        return;
    }
    sum->law.least *= 2;
    struct poly square = poly_product(sum->law.weights, sum->law.weights,
                                      sum->limit - least_total(sum), sum->arith.work);
    for (size_t i = 0; i < square.length; i++)
        arith_reduce(&sum->arith, square.at[i]);
    replace_chances(sum, square);
}

static void fill_by_threshold(struct column *column, struct sum_of_draws *sum, uint64_t threshold)
{
    poly_difference(sum->law.weights, -1);
    for (size_t row = 0; row < column->nums.length; row++) {
        size_t below = lesser(excess(threshold + row, least_total(sum)), sum->law.weights.length);
        if (below > 0)
            mpz_set(column->nums.at[row], sum->law.weights.at[below - 1]);
    }
}

static void fill_by_draws(struct column *column, struct sum_of_draws *sum)
{
    struct poly rows = column->nums;
    for (size_t row = 0; row < rows.length && !work_stopped(sum->arith.work); row++) {
        if (row > 0)
            draw_once(sum);
        for (size_t i = 0; i < sum->law.weights.length; i++)
            mpz_add(rows.at[row], rows.at[row], sum->law.weights.at[i]);
    }
}

void convolve_draws(struct column *column, const struct shortfall *shortfall,
                    const struct arithmetic *arith, draw_function *draw, const void *die)
{
    struct sum_of_draws sum = {*arith, shortfall->last_threshold, law_new(0, 0), draw, die};
    arith_set_one(arith, sum.law.weights.at[0]);
    for (unsigned bit = bit_length(shortfall->draws); bit-- > 0 && !work_stopped(arith->work);) {
        draw_as_often_again(&sum);
        if (shortfall->draws >> bit & 1)
            draw_once(&sum);
    }
    if (shortfall_draws_vary(shortfall))
        fill_by_draws(column, &sum);
    else
        fill_by_threshold(column, &sum, shortfall->threshold);
    law_free(sum.law);
}

static void run(struct column *column, const struct plan *plan)
{
    const struct shortfall *shortfall = plan->problem;
    const struct distribution *die = shortfall->die;
    struct arithmetic arith = guarded(shortfall, &plan->arith);
    struct weights weights = {die, .all = divisor_of(&arith, die->all)};
    mpz_inits(weights.stay, weights.multiple, NULL);
    mpz_sub(weights.stay, die->all, die->moving);
    mpz_divexact(weights.multiple, die->moving, die->total);
    convolve_draws(column, shortfall, &arith, draw_by_weights, &weights);
    if (arith.kind == ARITH_EXACT)
        share_last_denominator(column, shortfall, &arith);
    else
        arith_set_one(&arith, column->den);
    column_blur(column, &plan->arith);
    mpz_clears(weights.stay, weights.multiple, NULL);
}

enum { LAWS_HELD = 3, SQUARE_PASSES = 4, SAMPLES = 32 };

struct growth {
    const struct shortfall *shortfall;
    struct arithmetic arith;
    double draw_bits;
};

static struct shape shape_after(const struct growth *growth, uint64_t count)
{
    const struct distribution *die = growth->shortfall->die;
    double draws = (double)count;
    double low = draws * (double)least_draw(die);
    double high = fmin((double)growth->shortfall->last_threshold, draws * (double)die->longest);
    if (growth->arith.kind == ARITH_FIXED) { /* by Hoeffding's inequality */
        double deviation = (double)(die->longest - least_draw(die)) *
                           sqrt(M_LN2 / 2 * draws * (double)growth->arith.precision);
        low = fmax(low, draws * die->mean - deviation);
        high = fmin(high, draws * die->mean + deviation);
    }
    return (struct shape){fmax(high - low, 0) + 2,
                          arith_bits(&growth->arith, draws * growth->draw_bits)};
}

/* Adds the price of `times` draws that each lead to a law of this shape. */
static void add_draws(struct price *price, const struct growth *growth, struct shape law,
                      double times)
{
    const struct distribution *die = growth->shortfall->die;
    law.length = fmin(law.length + (double)die->longest, (double)growth->shortfall->last_threshold);
    double dividing =
        law.length * (2 * cost_fresh(law.bits) + cost_divide(law.bits, growth->draw_bits));
    double bytes =
        bytes_of_numbers(LAWS_HELD * law.length, law.bits + growth->draw_bits + SPARE_BITS);
    if (is_dense(die, law))
        bytes += product_price(law, (struct shape){law.length, die->total_bits}, law.length).bytes;
    price->seconds += times * ((is_dense(die, law) ? product_cost : plateaus_cost)(die, law) +
                               dividing + SETUP_SECONDS);
    price->bytes = fmax(price->bytes, bytes);
}

static struct price price(const struct plan *plan)
{
    const struct shortfall *shortfall = plan->problem;
    struct growth growth = {shortfall, guarded(shortfall, &plan->arith),
                            log2_of(shortfall->die->all)};

    struct price price = {0, 0};
    for (uint64_t draws = shortfall->draws; draws > 0; draws /= 2) {
        struct shape half = shape_after(&growth, draws / 2);
        price.seconds +=
            square_price(half).seconds + SQUARE_PASSES * half.length * cost_fresh(half.bits);
        price.bytes = fmax(price.bytes,
                           bytes_of_numbers(LAWS_HELD * half.length, 2 * half.bits + SPARE_BITS) +
                               product_price(half, half, 2 * half.length).bytes);
        if (draws % 2)
            add_draws(&price, &growth, shape_after(&growth, draws), 1);
    }
    uint64_t more = shortfall->last_draws - shortfall->draws;
    uint64_t spacing = more / SAMPLES + 1;
    for (uint64_t done = 0; done < more; done += spacing)
        add_draws(&price, &growth, shape_after(&growth, shortfall->draws + done + 1),
                  (double)spacing);

    return price_sum(price,
                     exact_rows_price(plan, shape_after(&growth, shortfall->last_draws).bits));
}

const struct method shortfall_by_convolution = {"convolution", 0, price, run};
