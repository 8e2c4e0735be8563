/* MEAN, VAR and SD. For SD this gives the variance, and the rounding takes its root. */
#include "engine/formula.h"
#include "engine/rising/renewal/payoff.h"

/* The sums for a first or second moment have a row for each of the walk's thresholds. */

static void moment_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    const enum payoff *payoff = sums->context;
    kernel->anchor = sums->lowest + row;
    if (row == 0)
        payoff_taps(kernel, sums->walk, *payoff, 0);
}

static struct sums moment_sums(const struct task *task, unsigned moment)
{
    static const enum payoff payoffs[2][2] = {{OVERSHOOT, OVERSHOOT_SQUARED}, {LAST, LAST_SQUARED}};
    const struct question *question = task->question;
    struct rows open = rows_with_draws(question);
    if (rows_count(open) == 0 || (moment == 2 && question->verb == VERB_MEAN))
        return (struct sums){0};

    const enum payoff *payoff = &payoffs[question->subject == OF_LAST][moment - 1];
    struct sums sums = payoff_sums(task->walk, *payoff, threshold_in(task, open.first),
                                   threshold_in(task, open.end - 1));
    if (question->subject == OF_DRAWS) {
        /* For T draws that move: E[T] adds up the visits, E[T (T + 1) / 2] their pairs. */
        sums = sums_of_visits(task->walk, sums.lowest, sums.highest);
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
static struct ring moment_ring(const struct task *task)
{
    const struct walk *walk = task->walk;
    double size = log2((double)(walk->longest * walk->stride));
    if (task->question->subject == OF_DRAWS)
        size = log2((double)task->question->first.of[ARG_K] + (double)task->question->rows) +
               log2_of(walk->all) - log2_of(walk->moving);
    return ring_sharper(&task->ring, 2 * size + 3);
}

static double exact_bits_of(const struct task *task, double bits)
{
    if (task->question->subject == OF_DRAWS)
        bits += log2_of(task->walk->moving);
    return task->question->verb == VERB_MEAN ? bits : 2 * bits;
}

static struct quote quote(const struct task *task)
{
    struct ring ring = moment_ring(task);
    struct sums first = moment_sums(task, 1);
    struct sums second = moment_sums(task, 2);
    struct price price = price_sum(sums_price(&first, &ring), sums_price(&second, &ring));
    struct quote quote = quote_rows(task, price, rows_count(rows_with_draws(task->question)),
                                    first.lowest, first.highest);
    if (second.rows > 0) {
        double bits = ring_bits(&ring, quote.most_bits) + 3 * second.weight_bits + 128;
        quote.price.seconds +=
            quote.long_rows * (8 * cost_multiply(bits, bits) + 40 * cost_fresh(bits));
        quote.price.bytes += bytes_of_numbers(8, 2 * bits) + 2 * bytes_to_multiply(2 * bits);
    }
    quote.mean_bits = exact_bits_of(task, quote.mean_bits);
    quote.most_bits = exact_bits_of(task, quote.most_bits);
    return quote;
}

/* The game's first or second moment from the walk's, but for the outcome's offset. */
static void read_moment(struct value *value, const struct task *task, const struct column *column,
                        uint64_t index, unsigned moment)
{
    const struct walk *walk = task->walk;
    column_get(value, column, index);
    if (task->question->subject != OF_DRAWS) {
        mpz_mul(value->den, value->den, walk->total);
        value_affine(value, (int64_t)(moment == 1 ? walk->stride : walk->stride * walk->stride), 0);
        return;
    }
    /* A face 0 stretches each draw that moves into all / moving draws. */
    for (unsigned i = 0; i < moment; i++)
        value_scale(value, walk->all, walk->moving);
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
    struct ring ring = moment_ring(task);
    struct sums first = moment_sums(task, 1);
    struct sums second = moment_sums(task, 2);
    struct column firsts, seconds;
    sums_solve(&firsts, &first, &ring);
    sums_solve(&seconds, &second, &ring);
    struct value mean;
    value_init(&mean);

    struct rows open = rows_with_draws(question);
    struct value *value = &sink->row.value;
    for (uint64_t row = 0; row < question->rows && !work_stopped(ring.work); row++) {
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
