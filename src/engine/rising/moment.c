/* The mean and the variance. The sums for each moment have a row for each threshold. */
#include "engine/rising/renewal/payoff.h"
#include "engine/rising/rising.h"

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
    if (rows_count(open) == 0 || moment > moments_wanted(question))
        return (struct sums){0};

    const enum payoff *payoff = &payoffs[question->subject == OF_LAST][moment - 1];
    struct sums sums = payoff_sums(task->die, *payoff, threshold_in(task, open.first),
                                   threshold_in(task, open.end - 1));
    if (question->subject == OF_DRAWS) {
        /* Let T count the draws that move. E[T] is the sum of the visits below the threshold, and
         * E[T (T + 1) / 2] is the sum over pairs of visits. */
        sums = sums_of_visits(task->die, sums.lowest, sums.highest);
        sums.order = 1;
        sums.power = moment;
        sums.cumulative = true;
        return sums;
    }
    sums.rows = sums.highest - sums.lowest + 1;
    sums.kernel_of = moment_kernel;
    sums.same_taps = true;
    sums.context = payoff;
    return sums;
}

/* Scaling a moment and squaring the mean multiply an error by up to twice the square of the largest
 * mean. `size` is the logarithm of that mean. */
static double guard_bits(const struct task *task)
{
    const struct distribution *die = task->die;
    double size = log2((double)(die->longest * die->stride));
    if (task->question->subject == OF_DRAWS)
        size = log2((double)task->question->first.of[ARG_K] + (double)task->question->rows) +
               log2_of(die->all) - log2_of(die->moving);
    return 2 * size + 3;
}

static double exact_bits_of(const struct task *task, double bits)
{
    if (task->question->subject == OF_DRAWS)
        bits += log2_of(task->die->moving);
    return moments_wanted(task->question) * bits;
}

static void plan(struct table *table)
{
    enum { PRODUCTS = 8, PASSES = 40 }; /* These turn a row's moments into its variance. */
    struct task sharper = table->task;
    sharper.arith = arith_sharper(&sharper.arith, guard_bits(&sharper));
    struct sums first = moment_sums(&sharper, 1);
    struct sums second = moment_sums(&sharper, 2);
    sharper.room.bytes /= second.rows ? 2 : 1;
    table->open = rows_with_draws(sharper.question);
    table->plans[0] = rising_sums_plan(first, &sharper);
    table->plans[1] = rising_sums_plan(second, &sharper);

    struct outline *outline = &table->outline;
    outline_anchors(table, rows_count(table->open), first.lowest, first.highest);
    if (second.rows > 0) {
        double bits =
            arith_bits(&sharper.arith, outline->most_bits) + 3 * second.weight_bits + SPARE_BITS;
        table->price.seconds =
            outline->long_rows * (PRODUCTS * cost_multiply(bits, bits) + PASSES * cost_fresh(bits));
        table->price.bytes = bytes_of_numbers(PRODUCTS, 2 * bits) + 2 * bytes_to_multiply(2 * bits);
    }
    struct point last = question_row(sharper.question, sharper.question->rows - 1);
    if (moments_wanted(sharper.question) == 1 && sharper.question->subject == OF_TOTAL)
        outline->largest = (double)greater(last.of[ARG_K], last.of[ARG_START]);
    outline->mean_bits = exact_bits_of(&sharper, outline->mean_bits);
    outline->most_bits = exact_bits_of(&sharper, outline->most_bits);
}

/* The first or second moment of the outcome less its offset. */
static void get_moment(struct value *value, const struct table *table, uint64_t index,
                       unsigned moment)
{
    const struct distribution *die = table->task.die;
    const struct sums *sums = table->plans[0].problem;
    uint64_t row = threshold_in(&table->task, index) - 1 - sums->lowest;
    if (table->task.question->subject != OF_DRAWS) {
        payoff_get(value, &table->columns[moment - 1], row, die);
        value_affine(value, (int64_t)(moment == 1 ? die->stride : die->stride * die->stride), 0);
        return;
    }
    /* With a face 0, each draw that moves takes all / moving draws on average. */
    column_get(value, &table->columns[moment - 1], row);
    for (unsigned i = 0; i < moment; i++)
        value_scale(value, die->all, die->moving);
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    const struct question *question = table->task.question;
    bool is_mean = moments_wanted(question) == 1;
    if (!rows_have(table->open, index)) {
        value_set_whole(&row->value, is_mean ? outcome_without_draws(question, index) : 0);
        value_set_whole(&row->first_moment, 0);
    } else if (is_mean) {
        get_moment(&row->value, table, index, 1);
        value_affine(&row->value, 1, outcome_offset(&table->task, index));
    } else {
        get_moment(&row->first_moment, table, index, 1);
        get_moment(&row->value, table, index, 2);
        if (question->subject == OF_DRAWS) { /* T^2 = 2 (T (T + 1) / 2) - T. */
            value_affine(&row->value, 2, 0);
            value_subtract(&row->value, &row->first_moment);
        }
    }
    return true;
}

const struct formula moment_formula = {.plan = plan, .get = get};
