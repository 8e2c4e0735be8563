/* Play is over within m draws unless their sum falls short of k. The differences of those chances
 * give the law of the draws. */
#include "engine/rising/exploding/rational_die.h"
#include "engine/rising/rising.h"

/* Whether m draws end play. It changes monotonically along any range. */
enum outlook { NEVER = -2, ALL_BUT_NEVER, MAYBE, ALL_BUT_ALWAYS, ALWAYS };

/* By Hoeffding's inequality, a sum of t draws that span R strays by d to one side with chance at
 * most exp(-2 d^2 / (t R^2)). Returns whether that is below 2^-precision. */
static bool is_far(const struct task *task, double draws, double from, double to)
{
    static const double BITS = 2.8; /* 2 / ln 2 is 2.885; the rest is a margin for these doubles */
    double span = (double)(task->die->longest - least_draw(task->die));
    double distance = to - from - 8 * DBL_EPSILON * to;
    return task->arith.kind == ARITH_FIXED && distance > 0 &&
           BITS * distance * distance >= (double)task->arith.precision * span * span * draws;
}

static enum outlook outlook(const struct task *task, uint64_t row)
{
    struct point point = question_row(task->question, row);
    uint128 draws = point.of[ARG_M];
    uint64_t threshold = point.of[ARG_START] < point.of[ARG_K] ? threshold_in(task, row) : 0;
    if (draws * least_draw(task->die) >= threshold)
        return ALWAYS;
    /* An exploding die draws at least as much as its head. So the head can show that play ends,
     * but not that it goes on. */
    bool has_tail = task->rational && draws > 0;
    if (!has_tail && draws * task->die->longest < threshold)
        return NEVER;
    double mean = (double)draws * task->die->mean;
    if (!has_tail && is_far(task, (double)draws, mean, (double)threshold))
        return ALL_BUT_NEVER;
    return is_far(task, (double)draws, (double)(threshold - 1), mean) ? ALL_BUT_ALWAYS : MAYBE;
}

/* The first row whose outlook is at least this. Along a range of k the outlook falls, so there its
 * negative is compared. */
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

/* The size of a row's exact denominator. */
static double exact_bits_in(const struct task *task, uint64_t row)
{
    struct point point = question_row(task->question, row);
    if (!task->rational)
        return (double)point.of[ARG_M] * log2_of(task->die->all);
    return (double)rational_exponent(task->rational, point.of[ARG_M], threshold_in(task, row)) *
           log2_of(task->rational->den.at[0]);
}

/* Plans the rows that are MAYBE, and `margin` more at each end. The task's question must be a
 * WITHIN, which the law of the draws poses for this. */
static void plan_rows(struct table *table, const struct task *task, uint64_t margin)
{
    const struct question *question = task->question;
    struct rows uncertain = {first_row_from(task, ALL_BUT_NEVER), first_row_from(task, ALWAYS)};
    struct rows open = {excess(first_row_from(task, MAYBE), margin),
                        lesser(first_row_from(task, ALL_BUT_ALWAYS) + margin, question->rows)};
    open = table->open = rows_count(open) > margin ? open : (struct rows){0, 0};
    if (rows_count(open) + rows_count(uncertain) == 0)
        return;
    double first_bits = exact_bits_in(task, uncertain.first);
    double last_bits = exact_bits_in(task, uncertain.end + margin - 1);
    table->outline.long_rows = (double)(rows_count(uncertain) + margin);
    table->outline.mean_bits = (first_bits + last_bits) / 2;
    table->outline.most_bits = fmax(first_bits, last_bits);
    if (rows_count(open) == 0)
        return;

    uint64_t one_end = threshold_in(task, open.first);
    uint64_t other_end = threshold_in(task, open.end - 1);
    struct shortfall shortfall = {task->die, question_row(question, open.first).of[ARG_M],
                                  question_row(question, open.end - 1).of[ARG_M],
                                  lesser(one_end, other_end), greater(one_end, other_end)};
    table->plans[0] = (task->rational ? rational_shortfall_plan : shortfall_plan)(shortfall, task);
}

/* Sets the value to 0, with an error of up to 2^-precision. */
static void set_negligible(struct value *value, const struct arithmetic *arith)
{
    mpz_set_ui(value->num, 0);
    mpz_set_ui(value->radius, 1);
    arith_set_one(arith, value->den);
}

static void plan_within(struct table *table)
{
    plan_rows(table, &table->task, 0);
}

static bool get_within(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    const struct shortfall *shortfall = table->plans[0].problem;
    enum outlook seen = rows_have(table->open, index) ? MAYBE : outlook(task, index);
    if (seen == MAYBE) {
        uint64_t draws = question_row(task->question, index).of[ARG_M];
        column_get(&row->value, table->columns,
                   draws - shortfall->draws + threshold_in(task, index) - shortfall->threshold);
    } else if (seen == NEVER || seen == ALWAYS) {
        value_set_whole(&row->value, 0);
    } else {
        set_negligible(&row->value, &task->arith);
    }
    if (seen >= MAYBE)
        value_affine(&row->value, -1, 1);
    return true;
}

const struct formula within_formula = {.plan = plan_within, .get = get_within};

/* The number of draws before the first that is listed. Each row costs a step, so only the rows that
 * are wanted are listed. */
static uint64_t draws_passed_over(const struct task *task)
{
    const struct numbers *chosen = task->chosen;
    return (uint64_t)(chosen && chosen->count > 0 ? chosen->at[0] : rising_outcomes(task).least) -
           1;
}

static void plan_draws(struct table *table)
{
    struct task task = table->task;
    struct question within = *task.question;
    struct outcomes draws = rising_outcomes(&task);
    uint64_t before = draws_passed_over(&task);
    within.varying = ARG_M;
    within.first.of[ARG_M] = before;
    table->length = outcomes_wanted(&within, before + 1, 1, (uint64_t)draws.most - before);
    within.rows = table->length + 1;
    task.question = &within;
    plan_rows(table, &task, 1);
    table->outline.rows = (double)table->length;
    table->outline.last_label = (double)(before + table->length);
}

static bool get_draws(struct table *table, uint64_t index, struct row *row)
{
    row->label = (int64_t)(draws_passed_over(&table->task) + index + 1);
    if (!rows_have(table->open, index) || !rows_have(table->open, index + 1)) {
        set_negligible(&row->value, &table->task.arith);
        return true;
    }
    size_t before = index - table->open.first;
    column_get(&row->value, table->columns, before);
    mpz_sub(row->value.num, row->value.num, table->columns->nums.at[before + 1]);
    mpz_mul_2exp(row->value.radius, row->value.radius, 1);
    return true;
}

const struct formula draws_formula = {.plan = plan_draws, .get = get_draws};
