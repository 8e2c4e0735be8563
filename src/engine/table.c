#include "engine/engine.h"

static void quote_chosen(struct table *table, double count)
{
    struct quote *quote = &table->quote;
    double bits = arith_bits(&table->task.arith, quote->most_bits);
    quote->price.seconds +=
        quote->rows * (2 * cost_linear(bits) + log2(count + 1) * cost_linear(0));
    quote->rows = fmin(quote->rows, count);
    quote->long_rows = fmin(quote->long_rows, count);
}

void table_plan(struct table *table, const struct formula *formula, const struct task *task)
{
    const struct question *question = task->question;
    *table = (struct table){formula, *task, .length = question->rows};
    table->quote = (struct quote){
        .rows = (double)question->rows,
        .largest = 1,
        .last_label = (double)(question->first.of[question->varying] + question->rows)};
    formula->plan(table);
    for (size_t i = 0; i < TABLE_PLANS; i++)
        table->quote.price = price_sum(table->quote.price, table->plans[i].price);
    if (question->chosen)
        quote_chosen(table, (double)question->chosen->count);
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

static bool is_wanted(const struct question *question, int64_t label)
{
    if (question->chosen)
        return numbers_have(question->chosen, label);
    return !question->has_upto || label <= question->upto;
}

bool table_get(struct table *table, uint64_t index, struct row *row)
{
    for (size_t i = 0; i < TABLE_PLANS && !table->computed; i++)
        plan_run(&table->columns[i], &table->plans[i]);
    table->computed = true;
    const struct question *question = table->task.question;
    row->label = (int64_t)(question->first.of[question->varying] + index);
    return !work_stopped(table->task.arith.work) && table->formula->get(table, index, row) &&
           !work_stopped(table->task.arith.work) && is_wanted(question, row->label);
}

void quote_anchors(struct table *table, uint64_t long_rows, uint64_t lowest, uint64_t highest)
{
    enum { LIMIT_FACTORS = 5 }; /* of a limit's denominator: each S times a mean, below 2^32 S */
    const struct distribution *die = table->task.die;
    struct quote *quote = &table->quote;
    quote->long_rows = (double)long_rows;
    if (table->task.question->endless) {
        quote->mean_bits = quote->most_bits = LIMIT_FACTORS * (die->total_bits + 32);
    } else if (long_rows > 0) {
        quote->mean_bits = distribution_exact_bits(die, lowest / 2 + highest / 2);
        quote->most_bits = distribution_exact_bits(die, highest);
    }
}
