/* The product and the quotient of two throws, worked out for each pair of their values. */
#include "base/alloc.h"
#include "dice/operation.h"

static double magnitude(struct range range)
{
    return fmax(fmax(fabs(range.least), fabs(range.most)), 1);
}

static struct demand up_to_size(double size, bool moments)
{
    return (struct demand){{-size, size}, moments};
}

/* The range of a function that is monotone in each argument. Its extremes lie at the corners. */
static struct range corners(double (*of)(double, double), struct range a, struct range b)
{
    if (b.least > b.most)
        return NO_VALUES;
    const double values[] = {of(a.least, b.least), of(a.least, b.most), of(a.most, b.least),
                             of(a.most, b.most)};
    struct range range = NO_VALUES;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        range = range_hull(range, (struct range){values[i], values[i]});
    return range;
}

static void plan(struct law_plan *own, const struct step *step, struct law_plan a,
                 struct law_plan b)
{
    own->count = a.count * b.count;
    if (step->expression->operation == &multiplication)
        own->tail_bits = a.tail_bits + b.tail_bits;
    own->price.seconds =
        cost_of_pairs(own->count, a.bits, b.bits) + a.count * range_length(b.span) * cost_linear(0);
}

static struct law by_pairs(double (*of)(double, double), const struct step *step)
{
    struct law a = step->operands[0];
    struct law b = step->operands[1];
    struct range span = step->expression->operation->range(NULL, span_of_law(a), span_of_law(b));
    struct law law = law_new((int64_t)span.least, (int64_t)span.most);
    for (int64_t x = a.least; x <= law_most(a) && !work_stopped(step->work); x++)
        for (int64_t y = b.least; y <= law_most(b) && law_has(a, x); y++)
            if (law_has(b, y))
                big_addmul(law_at(law, (int64_t)of((double)x, (double)y)), law_at(a, x),
                           law_at(b, y), step->work);
    return law;
}

static struct range product_range(const struct expression *product, struct range a, struct range b)
{
    (void)product;
    return corners(bound_times, a, b);
}

/* Unless x y is 0, |x y| is at least |x| times the least |y| that is not 0. */
static struct demand product_demand(const struct expression *product, size_t operand,
                                    struct demand own)
{
    struct range other = product->operands[!operand]->range;
    double least_size = fmax(fabs(range_nearest(other, 0)), 1);
    return up_to_size(ceil(magnitude(own.window) / least_size), own.moments);
}

static enum cause multiply(struct law *law, const struct step *step)
{
    *law = by_pairs(bound_times, step);
    return NO_CAUSE;
}

/* Var XY = Var X Var Y + Var X (E Y)^2 + Var Y (E X)^2 */
static void product_moments(struct moments *own, const struct expression *product,
                            const struct moments *operands)
{
    (void)product;
    mpq_mul(own->variance, operands[0].variance, operands[1].variance);
    for (size_t i = 0; i < 2; i++) {
        mpq_mul(own->mean, operands[i].mean, operands[i].mean);
        mpq_mul(own->mean, own->mean, operands[!i].variance);
        mpq_add(own->variance, own->variance, own->mean);
    }
    mpq_mul(own->mean, operands[0].mean, operands[1].mean);
}

const struct operation multiplication = {product_range, product_demand, plan, multiply,
                                         .moments = product_moments};

/* This is exact: for values up to MAX_VALUE, the double nearest to a quotient is whole only if the
 * quotient is. */
static double rounded_down(double a, double b)
{
    return floor(a / b);
}

static struct range quotient_range(const struct expression *quotient, struct range a,
                                   struct range b)
{
    (void)quotient;
    if (b.least == 0 && b.most == 0)
        return b;
    return range_hull(corners(rounded_down, a, (struct range){b.least, fmin(b.most, -1)}),
                      corners(rounded_down, a, (struct range){fmax(b.least, 1), b.most}));
}

static struct demand quotient_demand(const struct expression *quotient, size_t operand,
                                     struct demand own)
{
    double other = magnitude(quotient->operands[!operand]->range);
    if (own.moments)
        return WHOLE_LAW;
    return up_to_size(operand == 0 ? magnitude(own.window) * other : other + 1, false);
}

static enum cause divide_by(struct law *law, const struct step *step)
{
    if (law_has(step->operands[1], 0))
        return DIE_DIVIDES_BY_ZERO;
    *law = by_pairs(rounded_down, step);
    return NO_CAUSE;
}

const struct operation division = {quotient_range, quotient_demand, plan, .run = divide_by};
