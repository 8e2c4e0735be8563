/* The engine for one throw of a die. Its values are exact in every arithmetic. */
#include "base/alloc.h"
#include "dice/work_out.h"
#include "engine/engine.h"

#include <stdlib.h>

struct throw_law {
    struct law law;
    mpz_t total;
};

static void release(void *state)
{
    struct throw_law *worked = state;
    law_free(worked->law);
    mpz_clear(worked->total);
    free(worked);
}

static const struct expression *expression_in(const struct table *table)
{
    return table->task.question->game->die.expression;
}

static void plan_rows(struct table *table, struct law_plan plan, double rows)
{
    struct outline *outline = &table->outline;
    outline->rows = outline->long_rows = rows;
    outline->mean_bits = outline->most_bits = plan.bits;
    table->price = plan.price;
    table->price.seconds += (double)table->length * cost_linear(0);
    if (table->task.arith.kind == ARITH_EXACT) /* No primes are known, so reducing takes a gcd. */
        table->price.seconds += rows * cost_gcd(plan.bits);
}

/* Returns the law, which it works out at the first call. It returns NULL after an error. */
static struct throw_law *law_in(struct table *table, struct demand demand)
{
    if (!table->state) {
        struct throw_law *worked = table->state = allocate(1, sizeof *worked);
        table->task.error->cause =
            law_work_out(&worked->law, expression_in(table), demand, table->task.arith.work);
        mpz_init(worked->total);
        law_total(worked->total, worked->law);
    }
    return table->task.error->cause ? NULL : table->state;
}

static bool set_fraction(struct value *value, const mpz_t num, const mpz_t den)
{
    value_set_whole(value, 0);
    mpz_set(value->num, num);
    mpz_set(value->den, den);
    value->primes = NULL;
    return true;
}

static struct demand listed_faces(const struct question *question)
{
    return (struct demand){{-INFINITY, question->has_upto ? (double)question->upto + 1 : INFINITY},
                           false};
}

static void plan_law(struct table *table)
{
    struct demand demand = listed_faces(table->task.question);
    struct range range = expression_in(table)->range;
    double last = fmax(fmin(range.most, demand.window.most), range.least);
    struct law_plan plan = law_plan_of(expression_in(table), demand);
    table->length = (uint64_t)(last - range.least) + 1;
    table->outline.last_label = fmax(last, -range.least);
    plan_rows(table, plan, plan.count);
    table->outline.mean_bits -= plan.tail_bits / 2; /* The rows of a tail grow evenly. */
}

static bool get_law(struct table *table, uint64_t index, struct row *row)
{
    const struct throw_law *worked = law_in(table, listed_faces(table->task.question));
    row->label = (int64_t)expression_in(table)->range.least + (int64_t)index;
    return worked && law_has(worked->law, row->label) &&
           set_fraction(&row->value, law_at(worked->law, row->label), worked->total);
}

static struct outcomes outcomes(const struct task *task)
{
    struct range range = task->question->game->die.expression->range;
    return (struct outcomes){isinf(range.least) ? NO_LEAST : (int64_t)range.least,
                             isinf(range.most) ? NO_MOST : (int64_t)range.most};
}

/* What a range of n needs of the die, for the chance of a face of at most n. Here n may be
 * negative. */
static struct demand faces_around_n(const struct question *question)
{
    double first = (double)(int64_t)question->first.of[ARG_N];
    return (struct demand){{first, first + (double)question->rows}, false};
}

static void plan_at_most(struct table *table)
{
    plan_rows(table, law_plan_of(expression_in(table), faces_around_n(table->task.question)),
              (double)table->length);
}

static bool get_at_most(struct table *table, uint64_t index, struct row *row)
{
    struct throw_law *worked = law_in(table, faces_around_n(table->task.question));
    if (!worked)
        return false;
    struct law law = worked->law;
    if (index == 0) /* From here on the law holds its running sums. */
        poly_difference(law.weights, -1);
    if (row->label < law.least || row->label > law_most(law)) {
        value_set_whole(&row->value, row->label >= law.least);
        return true;
    }
    return set_fraction(&row->value, law_at(law, row->label), worked->total);
}

static void plan_moment(struct table *table)
{
    struct law_plan plan = moments_plan_of(expression_in(table));
    plan.bits *= moments_wanted(table->task.question);
    plan_rows(table, plan, 1);
}

static bool get_moment(struct table *table, uint64_t index, struct row *row)
{
    (void)index;
    struct moments moments;
    moments_init(&moments);
    table->task.error->cause =
        moments_work_out(&moments, expression_in(table), table->task.arith.work);
    value_set_whole(&row->first_moment, 0); /* The second moment is taken about the mean. */
    mpq_srcptr moment = moments_wanted(table->task.question) == 1 ? moments.mean : moments.variance;
    set_fraction(&row->value, mpq_numref(moment), mpq_denref(moment));
    moments_clear(&moments);
    return !table->task.error->cause;
}

static const struct formula *formula_for(const struct question *question)
{
    static const struct formula law = {plan_law, get_law, .release = release};
    static const struct formula at_most = {plan_at_most, get_at_most, .release = release};
    static const struct formula moment = {plan_moment, .get = get_moment};
    static const struct formula *const formulas[QUANTITIES] = {
        [CHANCE] = &at_most, [LAW] = &law, [MEAN] = &moment, [VARIANCE] = &moment};
    return question->game->one_throw ? formulas[question->quantity] : NULL;
}

const struct engine throw_engine = {formula_for, .outcomes = outcomes};
