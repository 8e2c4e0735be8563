/* Renewal sums for the whole die, as sums over the visits v of its base. In series,
 *
 *     u = (Q / Q(0)) v.
 *
 * A kernel with the weight g(j) at the lag j is the series g times u. For a payoff, g has no end,
 * but it is a quotient over Q as the die is. So Q g is a short polynomial, and is the kernel on v.
 * The head of the law is long enough to give all its terms. */
#include "engine/rising/exploding/rational_die.h"

struct rational_sums {
    struct sums sums; /* for the head; this must come first */
    struct task task;
    size_t length; /* of Q^power g */
};

/* What the base's kernels are made from. */
struct filter {
    const struct rational_sums *statement;
    struct kernel *kernel; /* the head's */
    struct poly den;       /* Q^power */
};

static void filtered_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    const struct filter *filter = sums->context;
    const struct rational_sums *statement = filter->statement;
    statement->sums.kernel_of(&statement->sums, row, filter->kernel);
    kernel->anchor = filter->kernel->anchor;
    if (sums->same_taps && kernel->count > 0)
        return;
    struct poly weights = kernel_spread(filter->kernel, sums->order, statement->length);
    struct poly taps =
        poly_product(weights, filter->den, statement->length, statement->task.arith.work);
    kernel_reset(kernel);
    for (size_t lag = 0; lag < taps.length; lag++)
        if (mpz_sgn(taps.at[lag]))
            kernel_add_tap(kernel, lag, taps.at[lag], 1);
    poly_free(taps);
    poly_free(weights);
}

static struct plan plan_on_base(const struct rational_sums *statement, const struct filter *filter)
{
    const struct sums *asked = &statement->sums;
    const struct rational_die *die = statement->task.rational;
    double length = (double)statement->length;
    struct sums sums = *asked;
    sums.die = &die->base;
    sums.signed_bits = die->signed_bits;
    sums.order = asked->cumulative ? asked->order : 0;
    sums.most_lag = statement->length - 1;
    sums.taps = asked->most_lag ? length : (double)(asked->power * die->lag_count + 1);
    /* Each running sum of kernel_spread() adds a weight to at most `length` lags. */
    sums.weight_bits += die->head_norm_bits + (asked->order - sums.order) * log2(length) +
                        asked->power * (log2_of(die->den.at[0]) + die->norm_bits) + 1;
    sums.kernel_of = filtered_kernel;
    sums.any_kernels = true;
    sums.context = filter;
    return sums_plan(sums, &statement->task);
}

static void run(struct column *column, const struct plan *plan)
{
    const struct rational_sums *statement = plan->problem;
    struct poly q = statement->task.rational->den;
    bool squares = statement->sums.power == 2;
    struct kernel kernel;
    kernel_init(&kernel, statement->sums.order);
    struct filter filter = {statement, &kernel,
                            squares ? poly_product(q, q, SIZE_MAX, plan->arith.work) : q};
    struct plan on_base = plan_on_base(statement, &filter);
    column_clear(column);
    plan_run(column, &on_base);
    big_mul(column->den, column->den, filter.den.at[0], NULL);
    plan_clear(&on_base);
    if (squares)
        poly_free(filter.den);
    kernel_clear(&kernel);
}

static struct price price(const struct plan *plan)
{
    enum { PASSES = 8 };
    const struct rational_sums *statement = plan->problem;
    const struct sums *sums = &statement->sums;
    struct shape weights = {(double)statement->length, sums->weight_bits};
    struct price kernel =
        product_price(weights, shape_of(statement->task.rational->den), weights.length);
    kernel.seconds += PASSES * (weights.length + sums->taps) * cost_fresh(weights.bits);
    kernel.seconds *= sums->same_taps ? 1 : (double)sums->rows;
    kernel.bytes += bytes_of_numbers(PASSES * weights.length, weights.bits);

    struct plan on_base = plan_on_base(statement, NULL);
    struct price price = price_sum(on_base.price, kernel);
    plan_clear(&on_base);
    return price;
}

/* Q g is no longer than N and Q are. But if g compares the last draw with a number, Q g is longer
 * by that number, and so is the head. */
struct plan rational_sums_plan(struct sums sums, const struct task *task)
{
    static const struct method by_filter = {"filter", 0, price, run};
    static const struct method *const methods[] = {&by_filter, NULL};
    const struct rational_die *die = task->rational;
    struct rational_sums statement = {sums, *task, sums.power * (die->length - 1) + 1};
    if (task->question->subject == OF_LAST)
        statement.length += die->reach / task->die->stride;
    return plan_for((struct problem){methods, &statement, sizeof statement, .rows = sums.rows},
                    task);
}
