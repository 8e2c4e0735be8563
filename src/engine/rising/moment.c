/* MEAN, VAR and SD. For SD this gives the variance, and the rounding takes its root. */
#include "engine/formula.h"
#include "engine/rising/renewal/payoff.h"

/* The sums for a first or second moment have a row for each of the distribution's thresholds. */

static void moment_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    const enum payoff *payoff = sums->context;
    kernel->anchor = sums->lowest + row;
    if (row == 0)
        payoff_taps(kernel, sums->die, *payoff, 0);
}

static struct sums moment_sums(const struct task *task, unsigned moment)
{
    static const enum payoff payoffs[2][2] = {{OVERSHOOT, OVERSHOOT_SQUARED}, {LAST, LAST_SQUARED}};
    const struct question *question = task->question;
    struct rows open = rows_with_draws(question);
    if (rows_count(open) == 0 || (moment == 2 && question->verb == VERB_MEAN))
        return (struct sums){0};

    const enum payoff *payoff = &payoffs[question->subject == OF_LAST][moment - 1];
    struct sums sums = payoff_sums(task->die, *payoff, threshold_in(task, open.first),
                                   threshold_in(task, open.end - 1));
    if (question->subject == OF_DRAWS) {
        /* For T draws that move: E[T] adds up the visits, E[T (T + 1) / 2] their pairs. */
        sums = sums_of_visits(task->die, sums.lowest, sums.highest);
        sums.order = 1;
        sums.power = moment;
        sums.cumulative = true;
        return sums;
    }
    sums.rows = sums.highest - sums.lowest + 1;
    sums.endless = question->endless;
    sums.kernel_of = moment_kernel;
    sums.same_taps = true;
    sums.context = payoff;
    return sums;
}

/* Scaling and squaring multiply an error by up to twice the square of the mean's size. */
static struct arithmetic moment_arith(const struct task *task)
{
    const struct distribution *die = task->die;
    double size = log2((double)(die->longest * die->stride));
    if (task->question->subject == OF_DRAWS)
        size = log2((double)task->question->first.of[ARG_K] + (double)task->question->rows) +
               log2_of(die->all) - log2_of(die->moving);
    return arith_sharper(&task->arith, 2 * size + 3);
}

static double exact_bits_of(const struct task *task, double bits)
{
    if (task->question->subject == OF_DRAWS)
        bits += log2_of(task->die->moving);
    return task->question->verb == VERB_MEAN ? bits : 2 * bits;
}

static struct quote quote(const struct task *task)
{
    struct arithmetic arith = moment_arith(task);
    struct sums first = moment_sums(task, 1);
    struct sums second = moment_sums(task, 2);
    struct price price = price_sum(sums_price(&first, &arith), sums_price(&second, &arith));
    struct quote quote = quote_rows(task, price, rows_count(rows_with_draws(task->question)),
                                    first.lowest, first.highest);
    if (second.rows > 0) {
        double bits = arith_bits(&arith, quote.most_bits) + 3 * second.weight_bits + 128;
        quote.price.seconds +=
            quote.long_rows * (8 * cost_multiply(bits, bits) + 40 * cost_fresh(bits));
        quote.price.bytes += bytes_of_numbers(8, 2 * bits) + 2 * bytes_to_multiply(2 * bits);
    }
    quote.mean_bits = exact_bits_of(task, quote.mean_bits);
    quote.most_bits = exact_bits_of(task, quote.most_bits);
    return quote;
}

/* The game's first or second moment from the distribution's, but for the outcome's offset. */
static void read_moment(struct value *value, const struct task *task, const struct column *column,
                        uint64_t index, unsigned moment)
{
    const struct distribution *die = task->die;
    column_get(value, column, index);
    if (task->question->subject != OF_DRAWS) {
        mpz_mul(value->den, value->den, die->total);
        value_affine(value, (int64_t)(moment == 1 ? die->stride : die->stride * die->stride), 0);
        return;
    }
    /* A face 0 stretches each draw that moves into all / moving draws. */
    for (unsigned i = 0; i < moment; i++)
        value_scale(value, die->all, die->moving);
}

/* Turns the second moment into the variance. The mean is used up. */
static void to_variance(struct value *second, struct value *mean, enum subject subject)
{
    if (subject == OF_DRAWS) {
        value_affine(second, 2, 0);
        value_subtract(second, mean);
    }
    value_square(mean);
    value_subtract(second, mean);
}

static void run(const struct task *task, struct sink *sink)
{
    const struct question *question = task->question;
    struct arithmetic arith = moment_arith(task);
    struct sums first = moment_sums(task, 1);
    struct sums second = moment_sums(task, 2);
    struct column firsts, seconds;
    sums_solve(&firsts, &first, &arith);
    sums_solve(&seconds, &second, &arith);
    struct value mean;
    value_init(&mean);

    struct rows open = rows_with_draws(question);
    struct value *value = &sink->row.value;
    for (uint64_t row = 0; row < question->rows && !work_stopped(arith.work); row++) {
        uint64_t index = rows_have(open, row) ? threshold_in(task, row) - 1 - first.lowest : 0;
        if (!rows_have(open, row)) {
            value_set_whole(value,
                            question->verb == VERB_MEAN ? outcome_without_draws(question, row) : 0);
        } else if (question->verb == VERB_MEAN) {
            read_moment(value, task, &firsts, index, 1);
            value_affine(value, 1, outcome_offset(task, row));
        } else {
            read_moment(&mean, task, &firsts, index, 1);
            read_moment(value, task, &seconds, index, 2);
            to_variance(value, &mean, question->subject);
        }
        if (!emit_row(task, sink, row))
            break;
    }
    value_clear(&mean);
    column_clear(&firsts);
    column_clear(&seconds);
}

const struct formula moment_formula = {.quote = quote, .run = run};
