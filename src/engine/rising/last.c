/* The chance that the last draw is at most n. Only a range of n is asked for. */
#include "engine/rising/renewal/payoff.h"
#include "engine/rising/rising.h"

static void last_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    const struct task *task = sums->context;
    kernel->anchor = sums->highest;
    payoff_taps(kernel, sums->die, LAST_ABOVE,
                question_row(task->question, row).of[ARG_N] / sums->die->stride);
}

static void plan(struct table *table)
{
    const struct task *task = &table->task;
    uint64_t threshold = threshold_in(task, 0);
    struct sums sums = payoff_sums(task->die, LAST_ABOVE, threshold, threshold);
    sums.rows = table->length;
    sums.kernel_of = last_kernel;
    sums.context = task;
    table->plans[0] = rising_sums_plan(sums, task);
    outline_anchors(table, sums.rows, sums.lowest, sums.highest);
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    payoff_get(&row->value, table->columns, index, table->task.die);
    value_affine(&row->value, -1, 1);
    return true;
}

const struct formula last_draw_formula = {.plan = plan, .get = get};
