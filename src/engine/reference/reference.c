/* method=window: one PROB or BUST by the plain recurrence, with nothing clever in it. */
#include "base/alloc.h"
#include "engine/rising/rising.h"
#include "number/fractions.h"

#include <assert.h>
#include <stdlib.h>

static void set_fraction(mpq_t fraction, const mpz_t num, const mpz_t den)
{
    mpq_set_num(fraction, num);
    mpq_set_den(fraction, den);
    mpq_canonicalize(fraction);
}

static double ratio_of(const mpz_t num, const mpz_t den)
{
    long above, below;
    double ratio = mpz_get_d_2exp(&above, num) / mpz_get_d_2exp(&below, den);
    return scalbln(ratio, above - below);
}

#define SLIDE slide_doubles
#define NUMBER double
#define NEW_NUMBERS(count) allocate(count, sizeof(double))
#define FREE_NUMBERS(array, count) free(array)
#define SET(x, y) ((x) = (y))
#define SET_WHOLE(x, n) ((x) = (n))
#define SET_RATIO(x, num, den) ((x) = ratio_of(num, den))
#define ADD(x, y) ((x) += (y))
#define SUBTRACT(x, y) ((x) -= (y))
#define DIVIDE(x, y, z) ((x) = (y) / (z))
#include "engine/reference/sliding_window.h"

#define SLIDE slide_fractions
#define NUMBER mpq_t
#define NEW_NUMBERS(count) new_fractions(count)
#define FREE_NUMBERS(array, count) free_fractions(array, count)
#define SET(x, y) mpq_set(x, y)
#define SET_WHOLE(x, n) mpq_set_ui(x, n, 1)
#define SET_RATIO(x, num, den) set_fraction(x, num, den)
#define ADD(x, y) mpq_add(x, x, y)
#define SUBTRACT(x, y) mpq_sub(x, x, y)
#define DIVIDE(x, y, z) mpq_div(x, y, z)
#include "engine/reference/sliding_window.h"

/* The final totals that count, in strides. */
static struct rows finals_of(const struct task *task)
{
    uint64_t threshold = threshold_in(task, 0);
    uint64_t bust = threshold + overshoot_above_n(task, 0);
    return task->question->above ? (struct rows){bust, threshold + task->die->longest}
                                 : (struct rows){threshold, bust};
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    value_set_whole(&row->value, certain_chance(task->question, task->die->stride, index));
    if (!rows_have(table->open, index))
        return true;
    mpq_t *chance = new_fractions(1);
    if (task->arith.kind == ARITH_EXACT) {
        slide_fractions(chance, task->die, threshold_in(task, 0), finals_of(task),
                        task->arith.work);
    } else {
        double sum = 0;
        slide_doubles(&sum, task->die, threshold_in(task, 0), finals_of(task), task->arith.work);
        mpq_set_d(*chance, fmin(fmax(sum, 0), 1));
    }
    mpz_swap(row->value.num, mpq_numref(*chance));
    mpz_swap(row->value.den, mpq_denref(*chance));
    row->value.primes = task->die->primes;
    free_fractions(chance, 1);
    return true;
}

static void plan(struct table *table)
{
    static const double SECONDS_A_DOUBLE_STEP = 13e-9;
    static const double MEAN_SIZE = 0.6;     /* of a step's fractions, against the last */
    enum { GCD_PRODUCTS = 22, PASSES = 12 }; /* that a step on fractions costs */
    const struct task *task = &table->task;
    const struct distribution *die = task->die;
    table->open = rows_in_doubt(task);
    if (rows_count(table->open) == 0)
        return;
    uint64_t threshold = threshold_in(task, 0);
    outline_anchors(table, 1, threshold, threshold);

    double steps = (double)finals_of(task).end * (double)die->plateau_count;
    double held = (double)(lesser(threshold, die->longest) + 2 * (die->plateau_count + 2));
    double bits = table->outline.most_bits;
    table->price = (struct price){steps * SECONDS_A_DOUBLE_STEP, held * sizeof(double)};
    if (task->arith.kind == ARITH_EXACT)
        table->price = (struct price){
            steps * (GCD_PRODUCTS * cost_multiply(MEAN_SIZE * bits, MEAN_SIZE * bits) +
                     PASSES * cost_fresh(bits)),
            bytes_of_numbers(2 * held, 2 * bits) + bytes_to_multiply(2 * bits)};
}

static const struct formula *formula_for(const struct question *question)
{
    static const struct formula window = {plan, .get = get};
    return question->quantity == CHANCE ? &window : NULL;
}

const struct engine reference_engine = {
    formula_for, rising_outcomes, .opening_price = lumped_die_price, open_lumped_die, close_die};
