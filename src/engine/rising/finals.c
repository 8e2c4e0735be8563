/* The law of the final total, the overshoot or the last draw. */
#include "engine/rising/reachable.h"
#include "engine/rising/renewal/payoff.h"
#include "engine/rising/rising.h"

/* A table has one of two plans. The first has a kernel for each row. The second finds the visits
 * from which a last draw is made, and multiplies them by the die. That is far cheaper where many
 * faces differ in weight. */
enum { BY_KERNELS, BY_VISITS };

static void consider_visits(struct table *table)
{
    enum { FEW_PLATEAUS = 4, ARRAYS = 2 };
    const struct task *task = &table->task;
    const struct distribution *die = task->die;
    if (die->plateau_count <= FEW_PLATEAUS || table->length == 0 || task->rational)
        return;
    uint64_t threshold = threshold_in(task, 0);
    struct sums sums = sums_of_visits(die, excess(threshold, die->longest), threshold - 1);
    struct plan *plan = &table->plans[BY_VISITS];
    struct task sharper = *task;
    sharper.arith =
        arith_sharper(&task->arith, 1); /* The radius is rounded up before it is multiplied. */
    *plan = rising_sums_plan(sums, &sharper);

    double bits = arith_bits(&task->arith, table->outline.most_bits) + SPARE_BITS;
    struct shape faces = {(double)die->longest, die->total_bits};
    struct price product =
        product_price((struct shape){(double)sums.rows, bits}, faces, (double)table->length);
    product.seconds += ARRAYS * faces.length * cost_fresh(bits + faces.bits);
    product.bytes += bytes_of_numbers(ARRAYS * faces.length, bits + faces.bits);
    plan->price = price_sum(plan->price, product);
    bool better = price_is_better(plan->price, table->plans[BY_KERNELS].price, task->room);
    plan_clear(&table->plans[better ? BY_KERNELS : BY_VISITS]);
}

static void plan(struct table *table)
{
    const struct task *task = &table->task;
    enum payoff payoff = task->question->subject == OF_LAST ? LAST_IS : OVERSHOOT_IS;
    table->length =
        outcomes_wanted(task->question, outcome_at(task, 0), task->die->stride, task->die->longest);
    struct sums sums = payoff_law(task->die, payoff, threshold_in(task, 0), table->length);
    table->plans[BY_KERNELS] = rising_sums_plan(sums, task);
    table->price = reachable_price(task->die, threshold_in(task, 0));
    uint64_t outcomes = payoff == LAST_IS ? lesser(task->die->terms[0] - 1, sums.rows) : sums.rows;
    table->outline.rows = (double)outcomes;
    table->outline.last_label = (double)outcome_at(task, sums.rows);
    outline_anchors(table, outcomes, sums.lowest, sums.highest);
    if (payoff == OVERSHOOT_IS)
        consider_visits(table);
}

/* Turns the visits into what the kernels would have given: S times the chance of each overshoot. */
static void draw_last(struct column *column, const struct table *table)
{
    const struct distribution *die = table->task.die;
    struct poly weights = distribution_weights(die, SIZE_MAX);
    struct poly visits = column->nums;
    column->nums = poly_new(table->length);
    poly_add_product(column->nums, visits.length, visits, weights, table->task.arith.work);
    big_mul(column->radius, column->radius, die->total, NULL);
    poly_free(visits);
    poly_free(weights);
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    bool by_visits = table->plans[BY_VISITS].method;
    struct column *column = &table->columns[by_visits ? BY_VISITS : BY_KERNELS];
    if (!table->state) {
        table->state = reachable_new(task->die, threshold_in(task, 0));
        if (by_visits)
            draw_last(column, table);
    }
    if (task->question->subject == OF_LAST ? !can_end_with(table->state, index + 1)
                                           : !can_overshoot_by(table->state, index))
        return false;
    payoff_get(&row->value, column, index, task->die);
    row->label = (int64_t)outcome_at(task, index);
    return true;
}

const struct formula finals_formula = {plan, get, .release = reachable_free};
