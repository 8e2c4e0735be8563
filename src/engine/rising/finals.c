/* The law of the final total, the overshoot or the last draw. */
#include "engine/rising/endings.h"
#include "engine/rising/renewal/payoff.h"
#include "engine/rising/rising.h"

static uint64_t outcome_at(const struct task *task, uint64_t index)
{
    return outcome_offset(task, 0) +
           (index + (task->question->subject == OF_LAST)) * task->die->stride;
}

static void plan(struct table *table)
{
    const struct task *task = &table->task;
    enum payoff payoff = task->question->subject == OF_LAST ? LAST_IS : OVERSHOOT_IS;
    table->length =
        outcomes_wanted(task->question, outcome_at(task, 0), task->die->stride, task->die->longest);
    struct sums sums = payoff_law(task->die, payoff, threshold_in(task, 0), table->length);
    sums.endless = task->question->endless;
    table->plans[0] = sums_plan(sums, task);
    table->quote.price = endings_price(task->die, threshold_in(task, 0));
    uint64_t outcomes = payoff == LAST_IS ? lesser(task->die->terms[0] - 1, sums.rows) : sums.rows;
    table->quote.rows = (double)outcomes;
    table->quote.last_label = (double)outcome_at(task, sums.rows);
    quote_anchors(table, outcomes, sums.lowest, sums.highest);
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    if (!table->state)
        table->state = endings_new(task->die, threshold_in(task, 0));
    bool of_last = task->question->subject == OF_LAST;
    if (of_last ? !endings_allow_last(table->state, index + 1)
                : !endings_allow_overshoot(table->state, index))
        return false;
    payoff_get(&row->value, table->columns, index, task->die);
    row->label = (int64_t)outcome_at(task, index);
    return true;
}

const struct formula finals_formula = {.plan = plan, .get = get, .release = endings_free};
