/* DIST of the final total, the overshoot or the last draw. */
#include "engine/formula.h"
#include "engine/rising/endings.h"
#include "engine/rising/renewal/payoff.h"

static struct sums landing_sums(const struct task *task)
{
    enum payoff payoff = task->question->subject == OF_LAST ? LAST_IS : OVERSHOOT_IS;
    struct sums sums = payoff_law(task->walk, payoff, threshold_in(task, 0), task->walk->longest);
    sums.endless = task->question->endless;
    return sums;
}

static struct quote quote(const struct task *task)
{
    struct sums sums = landing_sums(task);
    struct price price =
        price_sum(sums_price(&sums, &task->ring), approach_price(task->walk, sums.highest + 1));
    struct quote quote = quote_rows(task, price, sums.rows, sums.lowest, sums.highest);
    quote.rows = quote.long_rows;
    return quote;
}

static void run(const struct task *task, struct sink *sink)
{
    struct sums sums = landing_sums(task);
    struct column column;
    sums_solve(&column, &sums, &task->ring);
    mpz_mul(column.den, column.den, task->walk->total);

    struct reach reach;
    struct approach approach;
    reach_init(&reach, task->walk);
    approach_init(&approach, &reach, sums.highest + 1);

    uint64_t label =
        task->question->subject == OF_LAST ? task->walk->stride : outcome_offset(task, 0);
    for (uint64_t row = 0; row < sums.rows; row++) {
        if (task->question->subject == OF_LAST ? !approach_allows_last(&approach, row + 1)
                                               : !approach_allows_overshoot(&approach, row))
            continue;
        column_get(&sink->row.value, &column, row);
        sink->row.label = label + row * task->walk->stride;
        if (!sink->take(sink, &sink->row))
            break;
    }
    approach_clear(&approach);
    reach_clear(&reach);
    column_clear(&column);
}

const struct formula landing_formula = {.quote = quote, .run = run};
