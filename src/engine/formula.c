#include "engine/formula.h"

const struct formula *formula_for(const struct question *question)
{
    static const struct formula *const by_verb[VERBS] = {
        [VERB_PROB] = &bust_formula,   [VERB_BUST] = &bust_formula,
        [VERB_HIT] = &hit_formula,     [VERB_WITHIN] = &within_formula,
        [VERB_DIST] = &finals_formula, [VERB_MEAN] = &moment_formula,
        [VERB_VAR] = &moment_formula,  [VERB_SD] = &moment_formula,
        [VERB_BEAT] = &beat_formula,
    };
    if (question->reference)
        return &reference_formula;
    if (question->verb == VERB_DIST && rows_count(rows_with_draws(question)) == 0)
        return &certain_formula;
    if (question->verb == VERB_DIST && question->subject == OF_DRAWS)
        return &draws_formula;
    return by_verb[question->verb];
}

struct rows rows_where(const struct question *question, struct rows rows, enum argument a,
                       enum argument b, int64_t gap)
{
    int64_t spare = (int64_t)question->first.of[a] - (int64_t)question->first.of[b] - gap;
    if (question->varying == a)
        rows.first = greater(rows.first, spare < 0 ? (uint64_t)-spare : 0);
    else if (spare < 0)
        rows.end = 0;
    else if (question->varying == b)
        rows.end = lesser(rows.end, (uint64_t)spare + 1);
    return rows;
}

struct rows rows_with_draws(const struct question *question)
{
    return rows_where(question, (struct rows){0, question->rows}, ARG_K, ARG_START, 1);
}

uint64_t threshold_in(const struct task *task, uint64_t row)
{
    struct point point = question_row(task->question, row);
    return divide_up(point.of[ARG_K] - point.of[ARG_START], task->die->stride);
}

uint64_t least_final(const struct task *task, uint64_t row)
{
    uint64_t start = question_row(task->question, row).of[ARG_START];
    return start + threshold_in(task, row) * task->die->stride;
}

uint64_t outcome_offset(const struct task *task, uint64_t row)
{
    if (task->question->subject == OF_TOTAL)
        return least_final(task, row);
    if (task->question->subject == OF_OVERSHOOT)
        return least_final(task, row) - question_row(task->question, row).of[ARG_K];
    return 0;
}

uint64_t outcome_without_draws(const struct question *question, uint64_t row)
{
    struct point point = question_row(question, row);
    if (question->subject == OF_DRAWS)
        return 0;
    return point.of[ARG_START] - (question->subject == OF_OVERSHOOT ? point.of[ARG_K] : 0);
}

bool emit_row(const struct task *task, struct sink *sink, uint64_t row)
{
    sink->row.label = task->question->first.of[task->question->varying] + row;
    return sink->take(sink, &sink->row);
}

struct quote quote_rows(const struct task *task, struct price price, uint64_t long_rows,
                        uint64_t lowest, uint64_t highest)
{
    struct quote quote = {price, (double)task->question->rows, (double)long_rows, 0, 0};
    if (task->question->endless) {
        quote.mean_bits = quote.most_bits = 5 * (task->die->total_bits + 32);
    } else if (long_rows > 0) {
        quote.mean_bits = distribution_exact_bits(task->die, lowest / 2 + highest / 2);
        quote.most_bits = distribution_exact_bits(task->die, highest);
    }
    return quote;
}
