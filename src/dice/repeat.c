/* The sum of many throws of one die: a power of its polynomial. */
#include "base/integer.h"
#include "dice/operation.h"

struct range pool_range(const struct expression *pool, struct range die, struct range unused)
{
    (void)unused;
    return (struct range){(double)pool->kept * die.least, (double)pool->kept * die.most};
}

struct demand pool_demand(const struct expression *pool, size_t operand, struct demand own)
{
    struct range die = pool->operands[operand]->range;
    double others = (double)pool->kept - 1;
    return demand_of_term(
        own, (struct range){bound_times(others, die.least), bound_times(others, die.most)});
}

static double cost_by_recurrence(struct shape die, double count)
{
    enum { FACTOR_BITS = 40, MORE_STEPS = 2 }; /* the division takes two more steps */
    return count * die.length *
           cost_of_pairs(die.length + MORE_STEPS, count * die.bits, die.bits + FACTOR_BITS);
}

/* The size of the total weight of this many throws, once they are lumped and in lowest terms. */
static double bits_of_throws(struct law_plan die, double count)
{
    return count * (die.bits - die.tail_bits) + die.tail_bits;
}

/* Each partial sum is lumped so that it has at most `length` values. */
static struct price price_by_squares(struct law_plan plan, double count, double length)
{
    enum { REDUCING_DIVISIONS = 3 };
    struct shape die = shape_of_law(plan);
    struct price price = {0, 0};
    for (uint64_t throws = (uint64_t)count; throws > 1; throws /= 2) {
        double half = floor((double)throws / 2);
        struct shape root = {fmin(half * (die.length - 1) + 1, length), bits_of_throws(plan, half)};
        struct shape square = {fmin(2 * root.length, length), 2 * root.bits};
        price.seconds += square_price(root).seconds + 2 * root.length * cost_fresh(square.bits) +
                         (throws % 2 ? cost_product(square, die, square.length + die.length) : 0);
        if (plan.tail_bits > 0)
            price.seconds += (double)(1 + throws % 2) * REDUCING_DIVISIONS * square.length *
                             cost_divide(root.bits, plan.tail_bits);
        price.bytes = fmax(price.bytes,
                           square_price(root).bytes + bytes_of_numbers(root.length, square.bits));
    }
    return price;
}

/* Whether the recurrence is the better method. It does not lump, so it never takes an exploding
 * die, whose whole tail it would carry in each throw. */
static bool recurs(const struct expression *pool, struct law_plan die, double length)
{
    double count = (double)pool->count;
    return isfinite(pool->range.most) && cost_by_recurrence(shape_of_law(die), count) <
                                             price_by_squares(die, count, length).seconds;
}

static void plan(struct law_plan *own, const struct step *step, struct law_plan die,
                 struct law_plan unused)
{
    (void)unused;
    double count = (double)step->expression->count;
    double horizon = fmax(step->demand.window.most, own->span.least);
    double tail = die.span.most - (horizon - (count - 1) * die.span.least);
    double lumped = fmin(own->span.most, horizon + (step->demand.moments ? count * fabs(tail) : 0));
    double length = lumped - own->span.least + 1;
    own->bits = bits_of_throws(die, count);
    own->tail_bits = die.tail_bits;
    own->count = pow(die.count, count);
    if (recurs(step->expression, die, length)) {
        own->price.seconds = cost_by_recurrence(shape_of_law(die), count);
    } else {
        own->price = price_by_squares(die, count, length);
        own->span.most = lumped;
    }
}

/* J. C. P. Miller's recurrence. The power F = q^n has q F' = n q' F, so
 *
 *     m q[0] F[m] = the sum over j > 0 of ((n + 1) j - m) q[j] F[m - j]. */
static struct law by_recurrence(struct law die, int64_t count, struct work *work)
{
    struct poly q = die.weights;
    struct law sum = law_new(count * die.least, count * law_most(die));
    mpz_t *power = sum.weights.at;
    mpz_t factor;
    mpz_init(factor);
    big_pow(power[0], q.at[0], (uint64_t)count, work);
    for (size_t m = 1; m < sum.weights.length && !work_stopped(work); m++) {
        for (size_t j = 1; j < q.length && j <= m; j++) {
            mpz_mul_si(factor, q.at[j], (count + 1) * (int64_t)j - (int64_t)m);
            big_addmul(power[m], power[m - j], factor, work);
        }
        mpz_mul_ui(factor, q.at[0], m);
        mpz_divexact(power[m], power[m], factor);
    }
    mpz_clear(factor);
    return sum;
}

/* Adds a term, which may be the sum itself, and lumps the values that lie `room` or more above the
 * least. */
static void add_term(struct law *sum, struct law term, double room, const struct step *step)
{
    struct law next = law_of_sum(*sum, term, step->work);
    law_free(*sum);
    *sum = next;
    if (room < (double)sum->weights.length)
        law_lump(sum, sum->least + (int64_t)room, step->demand.moments, step->work);
}

static struct law by_squares(struct law die, uint64_t count, double room, const struct step *step)
{
    struct law sum = {0, poly_one()};
    for (unsigned bit = bit_length(count); bit-- > 0 && !work_stopped(step->work);) {
        add_term(&sum, sum, room, step);
        if (count >> bit & 1)
            add_term(&sum, die, room, step);
    }
    return sum;
}

static enum cause run(struct law *law, const struct step *step)
{
    struct law die = step->operands[0];
    uint64_t count = step->expression->count;
    double room = fmax(step->demand.window.most - (double)count * (double)die.least, 0);
    mpz_t total;
    mpz_init(total);
    law_total(total, die);
    struct law_plan size = {span_of_law(die), .bits = log2_of(total)};
    mpz_clear(total);
    *law = recurs(step->expression, size, room + 1) ? by_recurrence(die, (int64_t)count, step->work)
                                                    : by_squares(die, count, room, step);
    return NO_CAUSE;
}

static void moments(struct moments *own, const struct expression *pool,
                    const struct moments *operands)
{
    mpq_set_ui(own->variance, pool->count, 1);
    mpq_mul(own->mean, own->variance, operands->mean);
    mpq_mul(own->variance, own->variance, operands->variance);
}

const struct operation repetition = {pool_range, pool_demand, plan,
                                     run,        moments,     .stays_reduced = true};
