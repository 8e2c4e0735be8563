/* The best chance in a duel. One duel serves a whole range of starts, but a range of n or k needs a
 * duel for each row. */
#include "base/alloc.h"
#include "engine/rising/duel/duel.h"
#include "engine/rising/reachable.h"
#include "engine/rising/rising.h"

#include <stdlib.h>

enum { SAMPLES = 9 }; /* The price of a range is judged from this many of its duels. */

/* The duel that is planned, or solved, for the rows from `row` on. */
struct state {
    struct duel duel;
    uint64_t row;
    bool solved;
    struct worth worth;
    signed char *low_gains;
    uint64_t safe; /* Where the win is sure, the least total that beats the dealer; or 0. */
};

static bool starts_vary(const struct question *question)
{
    return question_ranges_over(question, ARG_START);
}

static void forget_duel(struct state *state)
{
    duel_clear(&state->duel);
    if (state->solved)
        worth_clear(&state->worth);
    free(state->low_gains);
    *state = (struct state){0};
}

static void release(void *state)
{
    forget_duel(state);
    free(state);
}

static struct price plan_duel(struct table *table, uint64_t row)
{
    struct state *state = table->state;
    struct point point = question_row(table->task.question, row);
    uint64_t start = point.of[ARG_START];
    uint64_t more = starts_vary(table->task.question) ? rows_count(table->open) - 1 : 0;
    forget_duel(state);
    state->row = row;
    state->duel = (struct duel){table->task.die, point.of[ARG_N], point.of[ARG_K], start,
                                .last = start + more};
    return duel_plan(&state->duel, &table->task);
}

static double planning_seconds(const struct question *question)
{
    static const double MOST_FOR_A_DUEL = 150e-6;
    return starts_vary(question) ? 0
                                 : (double)(lesser(question->rows, SAMPLES) - 1) * MOST_FOR_A_DUEL;
}

/* The player is sure to win if k > n. With M for the longest face, that also holds if
 * n >= k + 2M - 1: the dealer ends below k + M, and drawing to k + M cannot pass n. */
static struct rows contested_rows(const struct task *task)
{
    const struct question *question = task->question;
    struct rows rows = rows_where(question, (struct rows){0, question->rows}, ARG_N, ARG_START, 0);
    rows = rows_where(question, rows, ARG_N, ARG_K, 0);
    return rows_where(question, rows, ARG_K, ARG_N, 2 - 2 * (int64_t)task->die->longest);
}

static void plan(struct table *table)
{
    static const double SECONDS_TO_PLAN = 10e-6; /* This is for a duel that can be admitted. */
    const struct question *question = table->task.question;
    struct rows open = table->open = contested_rows(&table->task);
    uint64_t duels = starts_vary(question) ? lesser(rows_count(open), 1) : rows_count(open);
    struct state *state = table->state = allocate(1, sizeof *state);
    struct outline *outline = &table->outline;
    outline->long_rows = (double)rows_count(open);
    if (starts_vary(question) && duels == 0 && !distribution_is_plain(table->task.die))
        table->price = reachable_price(table->task.die, question->first.of[ARG_K]);

    uint64_t samples = lesser(duels, SAMPLES);
    for (uint64_t i = samples; i-- > 0;) {
        struct price price =
            plan_duel(table, open.first + (duels - 1) * i / greater(samples - 1, 1));
        if (starts_vary(question))
            price = price_sum(price, duel_low_gains_price(&state->duel));
        table->price.seconds =
            fmax(table->price.seconds, (double)duels * (price.seconds + SECONDS_TO_PLAN));
        table->price.bytes = fmax(table->price.bytes, price.bytes);
        outline->mean_bits += duel_exact_bits(&state->duel) / (double)samples;
        outline->most_bits = fmax(outline->most_bits, duel_exact_bits(&state->duel));
    }
}

/* Sets the value of a contested row. If the starts vary, it returns the sign of what a draw gains,
 * or GAIN_UNSURE. */
static int get_open(struct table *table, uint64_t index, struct value *value)
{
    struct state *state = table->state;
    bool advises = starts_vary(table->task.question);
    if (!advises && state->row != index)
        plan_duel(table, index);
    if (!state->solved) {
        duel_solve(&state->worth, &state->duel);
        state->low_gains =
            advises ? duel_low_gains(&state->duel, &state->worth, table->task.arith.work) : NULL;
        state->solved = true;
    }
    uint64_t i = index - state->row;
    uint64_t low_rows = duel_low_rows(&state->duel);
    if (i >= low_rows) {
        column_get(value, &state->worth.top, i - low_rows);
        return state->worth.gain[i - low_rows];
    }
    column_get(value, &state->worth.low, low_rows - 1 - i);
    return advises ? state->low_gains[i] : 0;
}

/* The same for a row in which the player is bust already, or is sure to win. */
static int get_certain(struct table *table, uint64_t index, struct value *value)
{
    struct state *state = table->state;
    struct point point = question_row(table->task.question, index);
    bool wins = point.of[ARG_START] <= point.of[ARG_N];
    value_set_whole(value, wins);
    if (!wins || !starts_vary(table->task.question) || point.of[ARG_K] > point.of[ARG_N])
        return 0;
    uint64_t k = point.of[ARG_K];
    if (!state->safe)
        state->safe = k + (k > 0 ? largest_overshoot(table->task.die, k) : 0) + 1;
    return point.of[ARG_START] < state->safe;
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    int gain = (rows_have(table->open, index) ? get_open : get_certain)(table, index, &row->value);
    if (starts_vary(table->task.question)) {
        row->action = gain == 1 ? ACTION_DRAW : ACTION_STOP;
        row->unsure = gain == GAIN_UNSURE;
    }
    return true;
}

const struct formula beat_formula = {plan, get, release, planning_seconds};
