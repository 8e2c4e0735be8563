/* Each expression passes a demand down to its operands, and makes its own law from their laws. */
#include "base/alloc.h"
#include "dice/operation.h"

#include <stdlib.h>

/* Narrows the window to the range. For a bounded expression, the whole law is the simplest one that
 * has the right moments. */
static struct demand within_range(struct demand demand, struct range range)
{
    if (demand.moments && range_is_bounded(range))
        return (struct demand){range, false};
    return (struct demand){range_clamped(demand.window, range), demand.moments};
}

static double bytes_of_law(struct law_plan law)
{
    return bytes_of_numbers(range_length(law.span), 0) + law.count * law.bits / CHAR_BIT;
}

/* The seconds to make a law, to lump it and perhaps to reduce it. */
static double cost_of_law(struct law_plan law, bool reduces)
{
    enum { PASSES = 3, GCD_PRODUCTS = 30 };
    double seconds = SETUP_SECONDS + PASSES * (range_length(law.span) * cost_linear(0) +
                                               law.count * cost_fresh(law.bits));
    return !reduces ? seconds
                    : seconds + GCD_PRODUCTS * cost_multiply(law.bits, law.bits) +
                          law.count * cost_divide(law.bits / 2, law.bits / 2);
}

/* The seconds cover the operands and the operation, but not the making of the law that results. */
static struct law_plan operation_plan(const struct step *step)
{
    const struct expression *expression = step->expression;
    const struct operation *operation = expression->operation;
    struct law_plan parts[2] = {{.span = NO_VALUES}, {.span = NO_VALUES}};
    struct price before = {0, 0};
    double held = 0;
    for (size_t i = 0; i < expression->operand_count; i++) {
        struct law_plan operand =
            law_plan_of(expression->operands[i], operation->demand(expression, i, step->demand));
        struct law_plan *part = &parts[i > 0];
        *part = (struct law_plan){range_hull(part->span, operand.span), part->count + operand.count,
                                  part->bits + operand.bits, price_sum(part->price, operand.price),
                                  part->tail_bits + operand.tail_bits};
        before.seconds += operand.price.seconds;
        before.bytes = fmax(before.bytes, held + operand.price.bytes);
        held += bytes_of_law(operand);
    }

    struct law_plan own = {operation->range(expression, parts[0].span, parts[1].span), INFINITY,
                           .bits = parts[0].bits + parts[1].bits};
    operation->plan(&own, step, parts[0], parts[1]);
    own.count = fmin(own.count, range_length(own.span));
    own.price.seconds += before.seconds;
    own.price.bytes = fmax(before.bytes, held + bytes_of_law(own) + own.price.bytes);
    return own;
}

struct law_plan law_plan_of(const struct expression *expression, struct demand demand)
{
    struct step step = {expression, .demand = within_range(demand, expression->range)};
    struct law_plan own = needs_rational_tail(expression, step.demand) ? rational_plan_of(&step)
                                                                       : operation_plan(&step);
    own.price.seconds += cost_of_law(own, !expression->operation->stays_reduced);
    if (!step.demand.moments)
        own.span = range_clamped(own.span, step.demand.window);
    own.span = range_clamped(own.span, (struct range){-VAST, VAST});
    own.count = fmin(own.count, range_length(own.span));
    own.bits = fmin(own.bits, VAST);
    own.tail_bits = isinf(expression->range.most) ? fmin(own.tail_bits, own.bits) : 0;
    return own;
}

/* The bound may be infinite. */
static void lump_above(struct law *law, double bound, bool moments, struct work *work)
{
    if (bound < (double)law_most(*law))
        law_lump(law, (int64_t)bound, moments, work);
}

static void tidy(struct law *law, const struct step *step)
{
    struct demand demand = step->demand;
    law_trim(law);
    if (!step->expression->operation->stays_reduced)
        law_reduce(*law, step->work);
    lump_above(law, demand.window.most, demand.moments, step->work);
    if (!demand.moments && demand.window.least > (double)law->least) {
        law_negate(law);
        lump_above(law, -demand.window.least, false, step->work);
        law_negate(law);
    }
}

static enum cause run_operation(struct law *law, struct step step)
{
    const struct expression *expression = step.expression;
    size_t count = expression->operand_count;
    step.operands = allocate(count, sizeof(struct law));
    enum cause cause = NO_CAUSE;
    for (size_t i = 0; i < count && !cause; i++)
        cause = law_work_out(&step.operands[i], expression->operands[i],
                             expression->operation->demand(expression, i, step.demand), step.work);
    cause = cause ? cause : expression->operation->run(law, &step);
    for (size_t i = 0; i < count; i++)
        law_free(step.operands[i]);
    free(step.operands);
    return cause;
}

enum cause law_work_out(struct law *law, const struct expression *expression, struct demand demand,
                        struct work *work)
{
    struct step step = {expression, within_range(demand, expression->range), .work = work};
    *law = (struct law){0};
    enum cause cause = needs_rational_tail(expression, step.demand) ? rational_work_out(law, &step)
                                                                    : run_operation(law, step);
    if (!cause && !work_stopped(work))
        tidy(law, &step);
    cause = work_stopped(work) ? STOPPED : cause;
    if (cause)
        law_free(law_take(law));
    return cause;
}
