/* DIST of the final total, the overshoot or the last draw. */
#include "engine/formula.h"
#include "engine/rising/endings.h"
#include "engine/rising/renewal/payoff.h"

static struct sums finals_sums(const struct task *task)
{
    enum payoff payoff = task->question->subject == OF_LAST ? LAST_IS : OVERSHOOT_IS;
    struct sums sums = payoff_law(task->die, payoff, threshold_in(task, 0), task->die->longest);
    sums.endless = task->question->endless;
    return sums;
}

static struct quote quote(const struct task *task)
{
    struct sums sums = finals_sums(task);
    struct price price =
        price_sum(sums_price(&sums, &task->arith), endings_price(task->die, sums.highest + 1));
    struct quote quote = quote_rows(task, price, sums.rows, sums.lowest, sums.highest);
    quote.rows = quote.long_rows;
    return quote;
}

static void run(const struct task *task, struct sink *sink)
{
    struct sums sums = finals_sums(task);
    struct column column;
    sums_solve(&column, &sums, &task->arith);
    mpz_mul(column.den, column.den, task->die->total);

    struct reachable reachable;
    struct endings endings;
    reachable_init(&reachable, task->die);
    endings_init(&endings, &reachable, sums.highest + 1);

    uint64_t label =
        task->question->subject == OF_LAST ? task->die->stride : outcome_offset(task, 0);
    for (uint64_t row = 0; row < sums.rows; row++) {
        if (task->question->subject == OF_LAST ? !endings_allow_last(&endings, row + 1)
                                               : !endings_allow_overshoot(&endings, row))
            continue;
        column_get(&sink->row.value, &column, row);
        sink->row.label = label + row * task->die->stride;
        if (!sink->take(sink, &sink->row))
            break;
    }
    endings_clear(&endings);
    reachable_clear(&reachable);
    column_clear(&column);
}

const struct formula finals_formula = {.quote = quote, .run = run};
