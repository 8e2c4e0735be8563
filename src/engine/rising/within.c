/* Play is over within m draws unless they fall short of k. That gives the law of the draws too. */
#include "engine/rising/draws/shortfall.h"
#include "engine/rising/rising.h"

static void plan_shortfall(struct table *table, struct shortfall shortfall)
{
    double draw_bits = log2_of(shortfall.die->all);
    table->quote.mean_bits =
        ((double)shortfall.draws + (double)shortfall.last_draws) / 2 * draw_bits;
    table->quote.most_bits = (double)shortfall.last_draws * draw_bits;
    table->plans[0] = plan_for((struct problem){shortfall_methods, &shortfall, sizeof shortfall,
                                                .rows = shortfall_rows(&shortfall)},
                               &table->task);
}

/* Whether m draws always end play (1), never do (-1), or may (0). It changes monotonically along
 * any range. */
static int outlook(const struct task *task, uint64_t row)
{
    struct point point = question_row(task->question, row);
    if (point.of[ARG_START] >= point.of[ARG_K])
        return 1;
    uint128 draws = point.of[ARG_M];
    uint64_t threshold = threshold_in(task, row);
    if (draws * least_draw(task->die) >= threshold)
        return 1;
    return draws * task->die->longest < threshold ? -1 : 0;
}

/* The first row whose outlook, counted the way that it rises, is at least this. */
static uint64_t first_row_from(const struct task *task, int least)
{
    int direction = task->question->varying == ARG_K ? -1 : 1;
    struct rows rows = {0, task->question->rows};
    while (rows.first < rows.end) {
        uint64_t middle = rows.first + (rows.end - rows.first) / 2;
        if (direction * outlook(task, middle) >= least)
            rows.end = middle;
        else
            rows.first = middle + 1;
    }
    return rows.first;
}

static void plan_within(struct table *table)
{
    const struct task *task = &table->task;
    struct rows open = table->open =
        (struct rows){first_row_from(task, 0), first_row_from(task, 1)};
    if (rows_count(open) == 0)
        return;
    uint64_t one_end = threshold_in(task, open.first);
    uint64_t other_end = threshold_in(task, open.end - 1);
    table->quote.long_rows = (double)rows_count(open);
    plan_shortfall(table,
                   (struct shortfall){task->die, question_row(task->question, open.first).of[ARG_M],
                                      question_row(task->question, open.end - 1).of[ARG_M],
                                      lesser(one_end, other_end), greater(one_end, other_end)});
}

static bool get_within(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    if (!rows_have(table->open, index)) {
        value_set_whole(&row->value, outlook(task, index) > 0);
        return true;
    }
    const struct shortfall *shortfall = table->plans[0].problem;
    uint64_t draws = question_row(task->question, index).of[ARG_M];
    column_get(&row->value, table->columns,
               draws - shortfall->draws + threshold_in(task, index) - shortfall->threshold);
    value_affine(&row->value, -1, 1);
    return true;
}

const struct formula within_formula = {
    .plan = plan_within, .get = get_within, .has_far_tails = true};

/* From the most draws that always fall short to the fewest that never do. Every count after the
 * first is possible: raising one draw at a time, the sums pass no stretch as long as a face. */
static void plan_draws(struct table *table)
{
    const struct distribution *die = table->task.die;
    uint64_t threshold = threshold_in(&table->task, 0);
    struct shortfall shortfall = {die, divide_up(threshold, die->longest) - 1,
                                  divide_up(threshold, die->shortest), threshold, threshold};
    table->length = shortfall_rows(&shortfall) - 1;
    table->quote.rows = table->quote.long_rows = (double)table->length;
    table->quote.last_label = (double)shortfall.last_draws;
    plan_shortfall(table, shortfall);
}

static bool get_draws(struct table *table, uint64_t index, struct row *row)
{
    column_get(&row->value, table->columns, index);
    mpz_sub(row->value.num, row->value.num, table->columns->nums.at[index + 1]);
    mpz_mul_2exp(row->value.radius, row->value.radius, 1);
    row->label = ((const struct shortfall *)table->plans[0].problem)->draws + index + 1;
    return true;
}

const struct formula draws_formula = {
    .plan = plan_draws, .get = get_draws, .needs_moving = true, .has_far_tails = true};
