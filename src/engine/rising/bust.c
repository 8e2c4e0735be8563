/* BUST is the chance of a large enough overshoot, and PROB is 1 - BUST before any rounding. */
#include "engine/rising/bust.h"

#include "engine/rising/renewal/payoff.h"

struct rows bust_open_rows(const struct question *question, uint64_t most)
{
    struct rows rows = rows_where(question, rows_with_draws(question), ARG_N, ARG_K, 0);
    return rows_where(question, rows, ARG_K, ARG_N, 2 - (int64_t)most);
}

bool bust_settled(const struct question *question, uint64_t row)
{
    struct point point = question_row(question, row);
    bool bust = point.of[ARG_N] < greater(point.of[ARG_K], point.of[ARG_START]);
    return bust == (question->verb == VERB_BUST);
}

uint64_t bust_overshoot(const struct task *task, uint64_t row)
{
    uint64_t least_bust = question_row(task->question, row).of[ARG_N] + 1;
    return divide_up(excess(least_bust, least_final(task, row)), task->die->stride);
}

static struct rows open_rows(const struct task *task)
{
    return bust_open_rows(task->question, task->die->longest * task->die->stride);
}

static void bust_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    const struct task *task = sums->context;
    uint64_t asked = open_rows(task).first + row;
    kernel->anchor = threshold_in(task, asked) - 1;
    if (row == 0 || !sums->same_taps)
        payoff_taps(kernel, task->die, OVERSHOOT_AT_LEAST, bust_overshoot(task, asked));
}

static struct sums bust_sums(const struct task *task)
{
    struct rows open = open_rows(task);
    if (rows_count(open) == 0)
        return (struct sums){0};
    struct sums sums = payoff_sums(task->die, OVERSHOOT_AT_LEAST, threshold_in(task, open.first),
                                   threshold_in(task, open.end - 1));
    sums.rows = rows_count(open);
    sums.kernel_of = bust_kernel;
    sums.same_taps = task->question->varying == ARG_START && task->die->stride == 1;
    sums.context = task;
    return sums;
}

static struct quote quote(const struct task *task)
{
    struct sums sums = bust_sums(task);
    return quote_rows(task, sums_price(&sums, &task->arith), sums.rows, sums.lowest, sums.highest);
}

static void run(const struct task *task, struct sink *sink)
{
    struct rows open = open_rows(task);
    struct sums sums = bust_sums(task);
    struct column column;
    sums_solve(&column, &sums, &task->arith);
    mpz_mul(column.den, column.den, task->die->total);

    struct value *value = &sink->row.value;
    for (uint64_t row = 0; row < task->question->rows; row++) {
        if (rows_have(open, row)) {
            column_get(value, &column, row - open.first);
            if (task->question->verb == VERB_PROB)
                value_affine(value, -1, 1);
        } else {
            value_set_whole(value, bust_settled(task->question, row));
        }
        if (!emit_row(task, sink, row))
            break;
    }
    column_clear(&column);
}

const struct formula bust_formula = {.quote = quote, .run = run};
