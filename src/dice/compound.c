/* A compound sum, as in (d4)d6: a throw of the second operand, which is never negative, says how
 * many throws of the first are added up. */
#include "dice/operation.h"

static struct range range(const struct expression *sum, struct range die, struct range count)
{
    (void)sum;
    return (struct range){bound_times(die.least < 0 ? count.most : count.least, die.least),
                          bound_times(die.most > 0 ? count.most : count.least, die.most)};
}

/* If every throw adds something, a count that is large enough takes the sum past the window. */
static struct demand demand(const struct expression *sum, size_t operand, struct demand own)
{
    struct range die = sum->operands[0]->range;
    struct range count = sum->operands[1]->range;
    struct range others = {fmax(count.least - 1, 0), fmax(count.most - 1, 0)};
    if (operand == 0)
        return demand_of_term(own, range(sum, die, others));
    if (die.least <= 0)
        return WHOLE_LAW;
    return (struct demand){{-INFINITY, ceil(own.window.most / die.least)}, own.moments};
}

/* Each throw of an exploding die is as long as the window, so its partial sums are lumped too. That
 * is sound if no throw lowers the sum. */
static bool lumps_on_the_way(const struct step *step)
{
    struct range die = step->expression->operands[0]->range;
    return isinf(die.most) && die.least >= 0 && !step->demand.moments;
}

static void plan(struct law_plan *own, const struct step *step, struct law_plan die,
                 struct law_plan count)
{
    enum { LUMPING_DIVISIONS = 3 };
    double most = count.span.most;
    bool lumps = lumps_on_the_way(step);
    if (lumps)
        own->span.most = range_nearest(own->span, step->demand.window.most);
    double length = range_length(range_hull(own->span, (struct range){0, 0}));
    own->tail_bits = lumps ? die.tail_bits : 0;
    own->bits = count.bits + most * (die.bits - own->tail_bits) + own->tail_bits;
    struct shape sum = {length, own->bits};
    own->price = product_price(sum, shape_of_law(die), length + range_length(die.span));
    own->price.seconds += 2 * length * cost_fresh(own->bits);
    if (lumps)
        own->price.seconds += LUMPING_DIVISIONS * length * cost_divide(own->bits, die.tail_bits);
    /* Unless it is lumped, both the length and the bits of a partial sum grow in step with the
     * count. */
    own->price.seconds *= lumps ? most : most / 2;
    own->price.bytes += 2 * bytes_of_numbers(length, own->bits + die.bits);
}

/* Lumping changes the total of the weights, so `unit` is scaled alike. */
static void lump(struct law *sum, mpz_t unit, const struct step *step)
{
    double horizon = step->demand.window.most;
    if (horizon >= (double)law_most(*sum) || work_stopped(step->work))
        return;
    mpq_t scaled;
    mpq_init(scaled);
    law_total(mpq_denref(scaled), *sum);
    law_lump(sum, (int64_t)horizon, false, step->work);
    law_total(mpq_numref(scaled), *sum);
    big_mul(mpq_numref(scaled), mpq_numref(scaled), unit, step->work);
    mpq_canonicalize(scaled);
    mpz_set(unit, mpq_numref(scaled));
    for (size_t i = 0; i < sum->weights.length; i++)
        big_mul(sum->weights.at[i], sum->weights.at[i], mpq_denref(scaled), step->work);
    mpq_clear(scaled);
}

/* Let the die have the weights D(z), with the total T, and let the count n have the weight w[n], up
 * to M. Horner's rule gives the weights of the compound sum,
 *
 *     the sum over n of w[n] T^(M - n) D^n. */
static enum cause run(struct law *law, const struct step *step)
{
    struct law die = step->operands[0];
    struct law count = step->operands[1];
    struct law power = {0, poly_one()}; /* T^(M - n), as the weight of the sum 0 */
    mpz_t total;
    mpz_init(total);
    law_total(total, die);
    *law = law_new(0, 0);
    for (int64_t n = law_most(count); !work_stopped(step->work); n--) {
        if (law_has(count, n))
            law_add_widening(law, power, law_at(count, n), step->work);
        if (n == 0)
            break;
        struct law longer = law_of_sum(*law, die, step->work);
        law_free(*law);
        *law = longer;
        big_mul(law_at(power, 0), law_at(power, 0), total, step->work);
        if (lumps_on_the_way(step))
            lump(law, law_at(power, 0), step);
    }
    mpz_clear(total);
    law_free(power);
    return NO_CAUSE;
}

/* Wald's identities: the mean is E N E X, and the variance is E N Var X + Var N (E X)^2. */
static void moments(struct moments *own, const struct expression *sum,
                    const struct moments *operands)
{
    (void)sum;
    const struct moments *die = &operands[0];
    const struct moments *count = &operands[1];
    mpq_mul(own->mean, die->mean, die->mean);
    mpq_mul(own->mean, own->mean, count->variance);
    mpq_mul(own->variance, count->mean, die->variance);
    mpq_add(own->variance, own->variance, own->mean);
    mpq_mul(own->mean, count->mean, die->mean);
}

const struct operation compound_sum = {range, demand, plan, run, .moments = moments};
