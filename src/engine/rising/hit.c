/* HIT is one of the visits. */
#include "engine/formula.h"
#include "engine/rising/renewal/sums.h"

static struct rows rows_ahead(const struct question *question)
{
    return rows_where(question, (struct rows){0, question->rows}, ARG_X, ARG_START, 1);
}

static uint64_t distance_in(const struct question *question, uint64_t row)
{
    struct point point = question_row(question, row);
    return point.of[ARG_X] - point.of[ARG_START];
}

static struct sums hit_sums(const struct task *task)
{
    struct rows ahead = rows_ahead(task->question);
    if (rows_count(ahead) == 0)
        return (struct sums){0};
    uint64_t one_end = distance_in(task->question, ahead.first);
    uint64_t other_end = distance_in(task->question, ahead.end - 1);
    uint64_t first = divide_up(lesser(one_end, other_end), task->die->stride);
    uint64_t last = greater(one_end, other_end) / task->die->stride;
    if (first > last)
        return (struct sums){0};
    struct sums sums = sums_of_visits(task->die, first, last);
    sums.endless = task->question->endless;
    return sums;
}

static struct quote quote(const struct task *task)
{
    struct sums sums = hit_sums(task);
    return quote_rows(task, sums_price(&sums, &task->arith), sums.rows, sums.lowest, sums.highest);
}

static void run(const struct task *task, struct sink *sink)
{
    struct rows ahead = rows_ahead(task->question);
    struct sums sums = hit_sums(task);
    struct column column;
    sums_solve(&column, &sums, &task->arith);

    uint64_t stride = task->die->stride;
    for (uint64_t row = 0; row < task->question->rows; row++) {
        uint64_t distance = distance_in(task->question, row);
        if (rows_have(ahead, row) && distance % stride == 0) {
            column_get(&sink->row.value, &column, distance / stride - sums.lowest);
        } else {
            value_set_whole(&sink->row.value, distance == 0);
        }
        if (!emit_row(task, sink, row))
            break;
    }
    column_clear(&column);
}

const struct formula hit_formula = {.quote = quote, .run = run};
