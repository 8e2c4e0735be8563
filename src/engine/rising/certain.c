/* DIST where play starts at or past k: one outcome, and it is certain. */
#include "engine/formula.h"

static struct quote quote(const struct task *task)
{
    return quote_rows(task, (struct price){0, 0}, 0, 0, 0);
}

static void run(const struct task *task, struct sink *sink)
{
    value_set_whole(&sink->row.value, 1);
    sink->row.label = outcome_without_draws(task->question, 0);
    sink->take(sink, &sink->row);
}

const struct formula certain_formula = {.quote = quote, .run = run};
