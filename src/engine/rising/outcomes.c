/* Which outcomes a rising game can have. This is decided from the faces, with no chances. */
#include "engine/rising/reachable.h"
#include "engine/rising/rising.h"

static bool has_draws(const struct task *task)
{
    return rows_count(rows_with_draws(task->question)) > 0;
}

/* Every number of draws between the bounds can happen. To see that, raise t draws one at a time
 * from the shortest face to the longest. Their sum then rises by less than the longest face each
 * time, so it cannot skip all the totals from which that face ends play. */
struct outcomes rising_outcomes(const struct task *task)
{
    const struct distribution *die = task->die;
    if (!has_draws(task)) {
        int64_t outcome = (int64_t)outcome_without_draws(task->question, 0);
        return (struct outcomes){outcome, outcome};
    }
    uint64_t threshold = threshold_in(task, 0);
    if (task->question->subject == OF_DRAWS)
        return (struct outcomes){
            task->rational ? 1 : (int64_t)divide_up(threshold, die->longest),
            distribution_can_stay(die) ? NO_MOST : (int64_t)divide_up(threshold, die->shortest)};
    return (struct outcomes){(int64_t)outcome_at(task, 0),
                             die_explodes(&task->question->game->die)
                                 ? NO_MOST
                                 : (int64_t)outcome_at(task, die->longest - 1)};
}

/* The longest face can always be the last draw, but play may be unable to reach the total from
 * which that face overshoots most. */
static bool may_fall_short(const struct task *task)
{
    enum subject subject = task->question->subject;
    return has_draws(task) && (subject == OF_TOTAL || subject == OF_OVERSHOOT) &&
           !die_explodes(&task->question->game->die) && !distribution_is_plain(task->die);
}

static void plan_last_outcome(struct table *table)
{
    if (may_fall_short(&table->task))
        table->price = reachable_price(table->task.die, threshold_in(&table->task, 0));
}

static bool get_last_outcome(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    value_set_whole(&row->value, 1);
    row->label =
        may_fall_short(task)
            ? (int64_t)outcome_at(task, largest_overshoot(task->die, threshold_in(task, index)))
            : rising_outcomes(task).most;
    return true;
}

const struct formula last_outcome_formula = {plan_last_outcome, .get = get_last_outcome};

/* Where play starts at or past k, the law has one outcome, whose chance is 1. */
const struct formula no_draw_formula = {.get = get_last_outcome};
