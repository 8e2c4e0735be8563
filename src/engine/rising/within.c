/* WITHIN, and DIST of the draws: play is over within m draws unless they fall short of k. */
#include "engine/formula.h"
#include "engine/rising/draws/shortfall.h"

static struct quote quote_shortfall(const struct task *task, const struct shortfall *shortfall,
                                    uint64_t long_rows)
{
    struct quote quote = {.rows = (double)task->question->rows, .long_rows = (double)long_rows};
    if (long_rows == 0)
        return quote;
    double draw_bits = log2_of(task->die->all);
    quote.mean_bits = ((double)shortfall->draws + (double)shortfall->last_draws) / 2 * draw_bits;
    quote.most_bits = (double)shortfall->last_draws * draw_bits;
    /* Counting gives long exact numbers in any arithmetic, and each must then be divided. */
    if (shortfall_plan(shortfall, &task->arith, &quote.price) == &shortfall_by_counting)
        quote.price.seconds += quote.long_rows * 8 * cost_linear(quote.most_bits);
    return quote;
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

static struct rows open_rows(const struct task *task, struct shortfall *shortfall)
{
    struct rows open = {first_row_from(task, 0), first_row_from(task, 1)};
    if (rows_count(open) > 0) {
        uint64_t one_end = threshold_in(task, open.first);
        uint64_t other_end = threshold_in(task, open.end - 1);
        *shortfall = (struct shortfall){
            .die = task->die,
            .draws = question_row(task->question, open.first).of[ARG_M],
            .last_draws = question_row(task->question, open.end - 1).of[ARG_M],
            .threshold = lesser(one_end, other_end),
            .last_threshold = greater(one_end, other_end),
        };
    }
    return open;
}

static struct quote quote_within(const struct task *task)
{
    struct shortfall shortfall = {0};
    struct rows open = open_rows(task, &shortfall);
    return quote_shortfall(task, &shortfall, rows_count(open));
}

static void run_within(const struct task *task, struct sink *sink)
{
    struct shortfall shortfall = {0};
    struct rows open = open_rows(task, &shortfall);
    struct column column;
    if (rows_count(open) > 0)
        shortfall_solve(&column, &shortfall, &task->arith);
    else
        column_init(&column, 0);

    for (uint64_t row = 0; row < task->question->rows; row++) {
        if (rows_have(open, row)) {
            uint64_t draws = question_row(task->question, row).of[ARG_M];
            column_get(&sink->row.value, &column,
                       draws - shortfall.draws + threshold_in(task, row) - shortfall.threshold);
            value_affine(&sink->row.value, -1, 1);
        } else {
            value_set_whole(&sink->row.value, outlook(task, row) > 0);
        }
        if (!emit_row(task, sink, row))
            break;
    }
    column_clear(&column);
}

const struct formula within_formula = {.quote = quote_within, .run = run_within};

/* From the most draws that always fall short to the fewest that never do. Every count after the
 * first is possible: raising one draw at a time, the sums pass no stretch as long as a face. */
static struct shortfall every_count(const struct task *task)
{
    uint64_t threshold = threshold_in(task, 0);
    return (struct shortfall){task->die, divide_up(threshold, task->die->longest) - 1,
                              divide_up(threshold, task->die->shortest), threshold, threshold};
}

static struct quote quote_draws(const struct task *task)
{
    struct shortfall shortfall = every_count(task);
    struct quote quote = quote_shortfall(task, &shortfall, shortfall_rows(&shortfall) - 1);
    quote.rows = quote.long_rows;
    return quote;
}

static void run_draws(const struct task *task, struct sink *sink)
{
    struct shortfall shortfall = every_count(task);
    struct column column;
    shortfall_solve(&column, &shortfall, &task->arith);
    mpz_mul_2exp(column.radius, column.radius, 1);

    struct value *value = &sink->row.value;
    for (size_t row = 1; row < column.nums.length; row++) {
        column_get(value, &column, row - 1);
        mpz_sub(value->num, value->num, column.nums.at[row]);
        sink->row.label = shortfall.draws + row;
        if (!sink->take(sink, &sink->row))
            break;
    }
    column_clear(&column);
}

const struct formula draws_formula = {.quote = quote_draws, .run = run_draws};
