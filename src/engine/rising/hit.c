/* The chance to meet a total is one of the visits. */
#include "engine/rising/rising.h"

static uint64_t distance_in(const struct question *question, uint64_t row)
{
    struct point point = question_row(question, row);
    return point.of[ARG_X] - point.of[ARG_START];
}

static void plan(struct table *table)
{
    const struct task *task = &table->task;
    const struct question *question = task->question;
    struct rows ahead = rows_where(question, (struct rows){0, question->rows}, ARG_X, ARG_START, 1);
    if (rows_count(ahead) == 0)
        return;
    uint64_t one_end = distance_in(question, ahead.first);
    uint64_t other_end = distance_in(question, ahead.end - 1);
    uint64_t first = divide_up(lesser(one_end, other_end), task->die->stride);
    uint64_t last = greater(one_end, other_end) / task->die->stride;
    /* No number of draws spans the gap between t longest faces and t + 1 shortest ones. */
    first = greater(first, divide_up(first, task->die->longest) * task->die->shortest);
    if (first > last)
        return;
    struct sums sums = sums_of_visits(task->die, first, last);
    table->open = (struct rows){first, last + 1}; /* Here these are totals, in strides. */
    table->plans[0] = rising_sums_plan(sums, task);
    outline_anchors(table, sums.rows, first, last);
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    /* The distance to a total behind the start wraps round, and so lies past all the open ones. */
    uint64_t distance = distance_in(table->task.question, index);
    uint64_t stride = table->task.die->stride;
    if (distance % stride == 0 && rows_have(table->open, distance / stride))
        column_get(&row->value, table->columns, distance / stride - table->open.first);
    else
        value_set_whole(&row->value, distance == 0);
    return true;
}

const struct formula hit_formula = {.plan = plan, .get = get};
