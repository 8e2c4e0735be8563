/* What can be said of the rows of a rising game's table with no arithmetic. */
#ifndef NEW21_ENGINE_ROWS_H
#define NEW21_ENGINE_ROWS_H

#include "base/integer.h"
#include "engine/planner.h"

/* The rows from `first` on, and before `end`. */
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

/* The threshold of a row that has a draw. It is counted from the start and in strides, so that the
 * methods see only play from 0. */
uint64_t threshold_in(const struct task *task, uint64_t row);

/* The methods give the overshoot or the last draw of that play from 0. Times the stride and plus
 * this offset, it is the question's outcome. */
uint64_t outcome_offset(const struct task *task, uint64_t row);

/* The outcome at this index of a law of the final total, the overshoot or the last draw. */
uint64_t outcome_at(const struct task *task, uint64_t index);

/* Of `count` outcomes that go up from `first` by `step`, how many the question wants. */
uint64_t outcomes_wanted(const struct question *question, uint64_t first, uint64_t step,
                         uint64_t count);

/* The outcome of a row in which play starts at or past k. */
uint64_t outcome_without_draws(const struct question *question, uint64_t row);

/* The rows in which, on a die whose largest face is `most`, play may end on either side of n. */
struct rows rows_around_n(const struct question *question, uint64_t most);

/* The same rows for the task's die. With a stride, play may be able to end on only one side of n
 * after all, and such rows are trimmed from both ends. */
struct rows rows_in_doubt(const struct task *task);

/* In a row around n, the least overshoot that ends above n, in strides. */
uint64_t overshoot_above_n(const struct task *task, uint64_t row);

/* In a row that is not in doubt, the chance that is asked for, which is 1 or 0. */
bool certain_chance(const struct question *question, uint64_t stride, uint64_t row);

#endif
