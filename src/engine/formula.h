/* A formula answers one kind of question from the primitives, in whichever arithmetic it is given.
 * Precision, rounding and reduction are the driver's business (solve.c). */
#ifndef NEW21_ENGINE_FORMULA_H
#define NEW21_ENGINE_FORMULA_H

#include "base/integer.h"
#include "game/distribution.h"
#include "game/question.h"
#include "number/value.h"

struct task {
    const struct question *question;
    const struct distribution *die;
    struct arithmetic arith;
};

struct quote {
    struct price price;
    double rows, long_rows;      /* all, and those that are no whole number known at a glance */
    double mean_bits, most_bits; /* of the long rows' exact denominators */
};

struct row {
    uint64_t label;
    enum action action;
    bool unsure; /* of the action, at this precision */
    struct value value;
};

/* Takes the rows in order, and may change them. It returns false to end the run. */
struct sink {
    bool (*take)(struct sink *sink, struct row *row);
    struct row row; /* for the formula to fill */
};

struct formula {
    bool keeps_factor; /* wants a distribution of stride 1 */
    /* Unless NULL, the seconds that the quote itself may take, where that is not a moment. */
    double (*quoting_seconds)(const struct question *question);
    struct quote (*quote)(const struct task *task);
    void (*run)(const struct task *task, struct sink *sink);
};

extern const struct formula bust_formula, hit_formula, within_formula, finals_formula,
    draws_formula, certain_formula, moment_formula, beat_formula, reference_formula;

const struct formula *formula_for(const struct question *question);

/* The rows from `first` up to `end`. */
struct rows {
    uint64_t first, end;
};

static inline uint64_t rows_count(struct rows rows)
{
    return excess(rows.end, rows.first);
}

static inline bool rows_have(struct rows rows, uint64_t row)
{
    return row >= rows.first && row < rows.end;
}

/* Those of the rows in which argument a is at least argument b plus `gap`. */
struct rows rows_where(const struct question *question, struct rows rows, enum argument a,
                       enum argument b, int64_t gap);

/* The rows in which play starts below k, so that there is a draw. */
struct rows rows_with_draws(const struct question *question);

/* The distribution's threshold in such a row: play from `start` is play from 0, in strides. */
uint64_t threshold_in(const struct task *task, uint64_t row);

/* The final total when the distribution ends on its threshold. */
uint64_t least_final(const struct task *task, uint64_t row);

/* What the question's subject has beyond the distribution's overshoot or last step, in strides. */
uint64_t outcome_offset(const struct task *task, uint64_t row);

/* Where play starts at or past k: the final total, the overshoot or the number of draws. */
uint64_t outcome_without_draws(const struct question *question, uint64_t row);

/* Hands on `sink->row`, with the label of this row of the question. */
bool emit_row(const struct task *task, struct sink *sink, uint64_t row);

/* A quote for the question's rows, of which `long_rows` have anchors between these two. */
struct quote quote_rows(const struct task *task, struct price price, uint64_t long_rows,
                        uint64_t lowest, uint64_t highest);

#endif
