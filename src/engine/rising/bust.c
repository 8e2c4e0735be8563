/* The chance to end above n, which is that of a large enough overshoot. For the chance to end at n
 * or less, we subtract it from 1 before any rounding. */
#include "engine/rising/renewal/payoff.h"
#include "engine/rising/rising.h"

static void bust_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    const struct table *table = sums->context;
    uint64_t asked = table->open.first + row;
    kernel->anchor = threshold_in(&table->task, asked) - 1;
    if (row == 0 || !sums->same_taps)
        payoff_taps(kernel, sums->die, OVERSHOOT_AT_LEAST, overshoot_above_n(&table->task, asked));
}

static void plan(struct table *table)
{
    const struct task *task = &table->task;
    struct rows open = table->open = rows_in_doubt(task);
    if (rows_count(open) == 0)
        return;
    struct sums sums = payoff_sums(task->die, OVERSHOOT_AT_LEAST, threshold_in(task, open.first),
                                   threshold_in(task, open.end - 1));
    sums.rows = rows_count(open);
    sums.kernel_of = bust_kernel;
    sums.same_taps = task->question->varying == ARG_START && task->die->stride == 1;
    sums.context = table;
    table->plans[0] = rising_sums_plan(sums, task);
    outline_anchors(table, sums.rows, sums.lowest, sums.highest);
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    if (!rows_have(table->open, index)) {
        value_set_whole(&row->value,
                        certain_chance(table->task.question, table->task.die->stride, index));
        return true;
    }
    payoff_get(&row->value, table->columns, index - table->open.first, table->task.die);
    if (!table->task.question->above)
        value_affine(&row->value, -1, 1);
    return true;
}

const struct formula bust_formula = {.plan = plan, .get = get};
