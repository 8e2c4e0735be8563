/* MAX and MIN. A pass over the table finds the rows that may still be the best, and the next pass
 * looks at only those, at a higher precision. */
#include "base/alloc.h"
#include "solve/ladder.h"

#include <stdlib.h>

/* Each candidate's interval overlaps an earlier one, so two candidates may lie one interval's width
 * apart for each row. To count as tied, the intervals must be this many bits narrower. */
enum { OVERLAP_BITS = 64 };

/* The rows that may be the largest of those seen so far. */
struct candidates {
    struct numbers labels;
    size_t capacity;
    struct value floor, ceiling; /* Their highest lower end, and their highest upper end. */
    bool exact, sharp; /* Whether all are exact, and whether all are narrow enough to tie. */
};

static void consider(struct candidates *best, const struct row *row, const struct form *form)
{
    struct numbers *labels = &best->labels;
    const struct value *value = &row->value;
    if (labels->count > 0 && value_compare_end(value, UPPER_END, &best->floor) < 0)
        return;
    if (labels->count == 0 || value_compare_end(value, LOWER_END, &best->ceiling) > 0) {
        labels->count = 0;
        best->exact = best->sharp = true;
    }
    if (labels->count == 0 || value_compare_end(value, LOWER_END, &best->floor) > 0)
        value_set_end(&best->floor, value, LOWER_END);
    if (labels->count == 0 || value_compare_end(value, UPPER_END, &best->ceiling) > 0)
        value_set_end(&best->ceiling, value, UPPER_END);
    best->exact = best->exact && mpz_sgn(value->radius) == 0;
    best->sharp = best->sharp && is_sharp(value, form, TIE_BITS + OVERLAP_BITS);
    labels->at = make_room(labels->at, labels->count, &best->capacity, sizeof *labels->at);
    labels->at[labels->count++] = row->label;
}

/* Replaces the labels by those of the candidates, and returns whether these are the answer in the
 * form that was asked for. */
static bool narrow(struct numbers *labels, const struct ladder *ladder, struct table *table,
                   const struct form *form)
{
    struct candidates best = {.exact = true};
    struct row row;
    row_init(&row);
    value_init(&best.floor);
    value_init(&best.ceiling);
    for (uint64_t i = 0; i < table->length && table_goes_on(table); i++) {
        if (!table_get(table, i, &row))
            continue;
        if (table->task.question->extreme == LEAST)
            mpz_neg(row.value.num, row.value.num);
        consider(&best, &row, form);
    }
    row_clear(&row);
    value_clear(&best.floor);
    value_clear(&best.ceiling);
    free(labels->at);
    *labels = best.labels;
    return labels->count == 1 || best.exact ||
           (best.sharp && form->kind != FORM_FRACTION && ladder_allows_tie(ladder, table));
}

/* Shortens the question to the part of its table that holds these rows. A chance of at
 * least some outcome is made of the rows after it, so those stay. */
static void shorten(struct question *question, const struct numbers *labels)
{
    if (labels->count == 0 || question->cumulation == AT_LEAST)
        return;
    int64_t last = labels->at[labels->count - 1];
    if (question->has_range) {
        question->first.of[question->varying] = (uint64_t)labels->at[0];
        question->rows = (uint64_t)(last - labels->at[0]) + 1;
    } else {
        question->has_upto = true;
        question->upto = last;
    }
}

static struct price price_of_pass(const struct table *table)
{
    /* A row takes some products. There are two lists of labels, and one may be half empty. */
    enum { PRODUCTS = 4, LISTS = 3 };
    const struct outline *outline = &table->outline;
    /* Fixed-point rows share their denominator, and are compared as they are. */
    double bits = table->task.arith.kind == ARITH_EXACT ? outline->mean_bits : 0;
    return price_sum(table->price,
                     (struct price){PRODUCTS * outline->long_rows * cost_multiply(bits, bits),
                                    LISTS * outline->rows * sizeof(int64_t)});
}

bool deliver_wanted_rows(const struct solver *solver)
{
    if (solver->task.question->extreme == EVERY_ROW)
        return deliver_rows(solver);
    struct question question = *solver->task.question;
    struct numbers labels = {0};
    struct ladder ladder = ladder_of(*solver, final_precision(&solver->form) + OVERLAP_BITS);
    ladder.solver.task.question = &question;
    bool going = true;
    for (bool decided = false; going && !decided; ladder_climb(&ladder)) {
        struct table tables[2];
        struct table *table = ladder_plan(&ladder, tables);
        decided = ladder_spend(&ladder, price_of_pass(table), 0) &&
                  narrow(&labels, &ladder, table, &solver->form);
        going = goes_on(solver->inquiry, NO_CAUSE);
        table_clear(table);
        shorten(&question, &labels);
        ladder.solver.task.chosen = &labels;
    }
    struct solver winners = ladder.solver;
    winners.form = solver->form;
    winners.spent.bytes += (double)(2 * labels.count * sizeof *labels.at);
    going = going && deliver_rows(&winners);
    free(labels.at);
    return going;
}
