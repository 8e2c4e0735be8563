#include "engine/engine.h"

void row_init(struct row *row)
{
    *row = (struct row){0};
    value_init(&row->value);
    value_init(&row->first_moment);
}

void row_clear(struct row *row)
{
    value_clear(&row->value);
    value_clear(&row->first_moment);
}

/* Every row is still computed and looked up, but only the chosen ones are handed on. */
static void plan_chosen_rows(struct table *table, double count)
{
    struct outline *outline = &table->outline;
    double bits = arith_bits(&table->task.arith, outline->most_bits);
    table->price.seconds +=
        outline->rows * (2 * cost_linear(bits) + log2(count + 1) * cost_linear(0));
    outline->rows = fmin(outline->rows, count);
    outline->long_rows = fmin(outline->long_rows, count);
}

void table_plan(struct table *table, const struct task *task)
{
    const struct question *question = task->question;
    *table = (struct table){task->engine->formula(question), *task, .length = question->rows};
    table->outline = (struct outline){
        .rows = (double)question->rows,
        .largest = 1,
        .last_label = (double)(question->first.of[question->varying] + question->rows),
        .cancels_little = task->die && distribution_is_plain(task->die)};
    if (table->formula->plan)
        table->formula->plan(table);
    for (size_t i = 0; i < TABLE_PLANS; i++)
        table->price = price_sum(table->price, table->plans[i].price);
    if (task->chosen)
        plan_chosen_rows(table, (double)task->chosen->count);
}

void table_clear(struct table *table)
{
    if (table->state)
        table->formula->release(table->state);
    for (size_t i = 0; i < TABLE_PLANS; i++) {
        if (table->computed)
            column_clear(&table->columns[i]);
        plan_clear(&table->plans[i]);
    }
}

static bool is_wanted(const struct task *task, int64_t label)
{
    if (task->chosen)
        return numbers_have(task->chosen, label);
    return !task->question->has_upto || label <= task->question->upto;
}

bool table_get(struct table *table, uint64_t index, struct row *row)
{
    for (size_t i = 0; i < TABLE_PLANS && !table->computed; i++)
        plan_run(&table->columns[i], &table->plans[i]);
    table->computed = true;
    const struct question *question = table->task.question;
    row->label = (int64_t)(question->first.of[question->varying] + index);
    if (!table_goes_on(table) || !table->formula->get(table, index, row) || !table_goes_on(table) ||
        !is_wanted(&table->task, row->label))
        return false;
    if (moments_wanted(question) == 2) { /* Var X = E[X^2] - E[X]^2. */
        value_square(&row->first_moment);
        value_subtract(&row->value, &row->first_moment);
    }
    return true;
}
