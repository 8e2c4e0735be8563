#include "engine/rising/rising.h"

static void plan_nothing(struct table *table)
{
    (void)table;
}

static bool get_certain(struct table *table, uint64_t index, struct row *row)
{
    value_set_whole(&row->value, 1);
    row->label = (int64_t)outcome_without_draws(table->task.question, index);
    return true;
}

static struct outcomes certain_outcome(const struct task *task, bool tight)
{
    (void)tight;
    int64_t outcome = (int64_t)outcome_without_draws(task->question, 0);
    return (struct outcomes){outcome, .most = outcome};
}

const struct formula *rising_formula(const struct question *question)
{
    /* Where play starts at or past k, a law has one outcome. */
    static const struct formula certain_formula = {
        .plan = plan_nothing, .get = get_certain, .outcomes = certain_outcome};
    static const struct formula *const formulas[QUANTITIES] = {
        [ENDS_AT_MOST] = &bust_formula,  [ENDS_ABOVE] = &bust_formula, [MEETS] = &hit_formula,
        [OVER_WITHIN] = &within_formula, [LAW] = &finals_formula,      [MEAN] = &moment_formula,
        [VARIANCE] = &moment_formula,    [DUEL] = &beat_formula,
    };
    if (question->quantity == LAW && rows_count(rows_with_draws(question)) == 0)
        return &certain_formula;
    if (question->quantity == ENDS_AT_MOST && question->subject == OF_LAST)
        return &last_formula;
    return question->quantity == LAW && question->subject == OF_DRAWS
               ? &draws_formula
               : formulas[question->quantity];
}
