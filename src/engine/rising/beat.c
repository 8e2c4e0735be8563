/* BEAT. A range of starts is one duel; a range of n or k is a duel for each row. */
#include "engine/formula.h"
#include "engine/rising/duel/duel.h"

#include <stdlib.h>

static bool starts_vary(const struct question *question)
{
    return question->has_range && question->varying == ARG_START;
}

/* The rows in which the player is not bust from the start. */
static struct rows open_rows(const struct question *question)
{
    return rows_where(question, (struct rows){0, question->rows}, ARG_N, ARG_START, 0);
}

/* The duel that begins at this open row. */
static struct duel duel_at(const struct task *task, uint64_t row)
{
    const struct question *question = task->question;
    struct point point = question_row(question, row);
    uint64_t start = point.of[ARG_START];
    uint64_t more = starts_vary(question) ? rows_count(open_rows(question)) - 1 : 0;
    return (struct duel){task->die, point.of[ARG_N], point.of[ARG_K], start, start + more};
}

enum { SAMPLES = 9 }; /* of a range's duels, which are priced for all */

static double quoting_seconds(const struct question *question)
{
    static const double MOST_FOR_A_DUEL = 150e-6;
    return starts_vary(question) ? 0
                                 : (double)(lesser(question->rows, SAMPLES) - 1) * MOST_FOR_A_DUEL;
}

static struct quote quote(const struct task *task)
{
    static const double SECONDS_TO_PLAN = 10e-6;
    const struct question *question = task->question;
    struct rows open = open_rows(question);
    uint64_t duels = starts_vary(question) ? lesser(rows_count(open), 1) : rows_count(open);
    struct quote quote = {.rows = (double)question->rows, .long_rows = (double)rows_count(open)};

    uint64_t samples = lesser(duels, SAMPLES);
    for (uint64_t i = 0; i < samples; i++) {
        struct duel duel = duel_at(task, open.first + (duels - 1) * i / greater(samples - 1, 1));
        struct price price = duel_price(&duel, &task->arith);
        if (starts_vary(question))
            price = price_sum(price, duel_low_gains_price(&duel));
        quote.price.seconds =
            fmax(quote.price.seconds, (double)duels * (price.seconds + SECONDS_TO_PLAN));
        quote.price.bytes = fmax(quote.price.bytes, price.bytes);
        quote.mean_bits = quote.most_bits = fmax(quote.most_bits, duel_exact_bits(&duel));
    }
    return quote;
}

static void set_action(struct row *row, int gain)
{
    row->action = gain == 1 ? ACTION_DRAW : ACTION_STOP;
    row->unsure = gain == GAIN_UNSURE;
}

/* Emits a row for each of the duel's starts. */
static bool play_duel(const struct task *task, struct sink *sink, const struct duel *duel,
                      uint64_t row)
{
    struct worth worth;
    duel_solve(&worth, duel, &task->arith);
    signed char *low_gains =
        starts_vary(task->question) ? duel_low_gains(duel, &worth, task->arith.work) : NULL;

    uint64_t low_rows = duel_low_rows(duel);
    bool going = true;
    for (uint64_t i = 0; i <= duel->last - duel->first && going; i++) {
        if (i < low_rows)
            column_get(&sink->row.value, &worth.low, low_rows - 1 - i);
        else
            column_get(&sink->row.value, &worth.top, i - low_rows);
        if (low_gains)
            set_action(&sink->row, i < low_rows ? low_gains[i] : worth.gain[i - low_rows]);
        going = emit_row(task, sink, row + i);
    }
    free(low_gains);
    worth_clear(&worth);
    return going;
}

static void run(const struct task *task, struct sink *sink)
{
    struct rows open = open_rows(task->question);
    bool going = true;
    for (uint64_t row = 0; row < task->question->rows && going; row++) {
        if (rows_have(open, row)) {
            struct duel duel = duel_at(task, row);
            going = play_duel(task, sink, &duel, row);
            row += duel.last - duel.first;
        } else {
            value_set_whole(&sink->row.value, 0);
            if (starts_vary(task->question))
                set_action(&sink->row, 0);
            going = emit_row(task, sink, row);
        }
    }
}

const struct formula beat_formula = {
    .keeps_factor = true, .quoting_seconds = quoting_seconds, .quote = quote, .run = run};
