/* The moments of a maximum of exploding dice, or of those that a pool keeps. Lumping their tails
 * would change which die is the higher, so the moments come from the generating function of the
 * result, which is a quotient P / Q of polynomials.
 *
 * Q is a product of factors 1 - r z^d. Each stands for a geometric tail, which shrinks by the ratio
 * r over a period of d values. The degree of P exceeds that of Q by at most a number that we call
 * the onset. So P is Q times the first onset + deg Q values of the law, which need no moments.
 *
 * A `sign` of -1 mirrors the values, for a tail that runs downward, as it does inside min(). */
#include "base/alloc.h"
#include "base/integer.h"
#include "dice/operation.h"

#include <stdlib.h>

static double end_of(struct range range, int sign)
{
    return sign > 0 ? range.most : -range.least;
}

static int sign_of_tail(const struct expression *expression)
{
    return isinf(expression->range.most) ? 1 : -1;
}

/* The operand of a product that is a constant, or NULL. */
static const struct expression *constant_in(const struct expression *product)
{
    for (size_t i = 0; i < product->operand_count; i++)
        if (expression_is_constant(product->operands[i]))
            return product->operands[i];
    return NULL;
}

/* The number by which an expression multiplies the values of its operands. */
static double scale_of(const struct expression *expression)
{
    if (expression->operation == &multiplication)
        return constant_in(expression)->range.most;
    return expression->operation == &negation ? -1 : 1;
}

static int sign_inside(const struct expression *expression, int sign)
{
    return scale_of(expression) < 0 ? -sign : sign;
}

/* Infinity if the generating function is not known to have the form above. */
static double onset_of(const struct expression *expression, int sign)
{
    const struct operation *operation = expression->operation;
    if (isfinite(end_of(expression->range, sign)))
        return end_of(expression->range, sign);
    if (operation == &explosion) {
        /* The quotient is S / (T - E), as in explode.c, and E must have just one term past z^0. */
        struct range gains = exploding_scores(expression);
        double most = scores_of(expression, expression->operands[0]->range).most;
        return fmax(gains.least, 1) == gains.most ? most - gains.most : INFINITY;
    }
    if (operation == &multiplication) {
        const struct expression *constant = constant_in(expression);
        if (!constant)
            return INFINITY;
        const struct expression *die = expression->operands[expression->operands[0] == constant];
        return fabs(scale_of(expression)) * onset_of(die, sign_inside(expression, sign));
    }
    bool adds = operation == &addition;
    double onset = adds ? 0 : -INFINITY;
    for (size_t i = 0; i < expression->run_count; i++)
        onset =
            fmax(onset, (double)(sign > 0 ? expression->runs[i].last : -expression->runs[i].first));
    for (size_t i = 0; i < expression->operand_count; i++) {
        double part = onset_of(expression->operands[i], sign_inside(expression, sign));
        onset = adds ? onset + part : fmax(onset, part);
    }
    if (operation == &repetition || operation == &keeping_highest)
        return (double)expression->kept * onset;
    return adds || operation == &negation || operation == &list_operation || operation == &maximum
               ? onset
               : INFINITY;
}

double rational_onset(const struct expression *expression)
{
    return onset_of(expression, 1);
}

bool needs_rational_tail(const struct expression *expression, struct demand demand)
{
    const struct operation *operation = expression->operation;
    if (!demand.moments || (operation != &maximum && operation != &keeping_highest))
        return false;
    int sign = sign_of_tail(expression);
    for (size_t i = 0; i < expression->operand_count; i++)
        if (isfinite(end_of(expression->operands[i]->range, sign)))
            return false;
    return isfinite(end_of(expression->range, -sign)) && isfinite(end_of(demand.window, sign)) &&
           isfinite(onset_of(expression, sign));
}

/* The demand for every value on its own, up to this one and to the end of the window. */
static struct demand head_up_to(const struct step *step, int sign, double last)
{
    double horizon = fmax(end_of(step->demand.window, sign), last + 1);
    return (struct demand){
        sign > 0 ? (struct range){-INFINITY, horizon} : (struct range){-horizon, INFINITY}, false};
}

/* While `alive` dice of a pool are still in their tails, the others have stopped nearer to 0. A
 * pool keeps its highest dice, so in a downward tail it drops the living ones first. This is the
 * fewest living dice of which it keeps any. */
static uint64_t fewest_alive(const struct expression *pool, int sign)
{
    return sign > 0 ? 1 : pool->count - pool->kept + 1;
}

/* How many of the living dice are kept. There must be at least fewest_alive() of them. */
static uint64_t kept_among(const struct expression *pool, int sign, uint64_t alive)
{
    return lesser(alive - fewest_alive(pool, sign) + 1, pool->kept);
}

static double least_common_multiple(double a, double b)
{
    double common = a;
    for (double rest = b; rest > 0;) {
        double next = fmod(common, rest);
        common = rest;
        rest = next;
    }
    return fmin(a / common * b, VAST);
}

/* 1 - ratio z^period */
struct factor {
    mpq_t ratio;
    uint64_t period;
};

struct factors {
    struct factor *at;
    size_t count, capacity;
};

/* Appends a factor with the ratio 1. */
static struct factor *new_factor(struct factors *factors, uint64_t period)
{
    factors->at = make_room(factors->at, factors->count, &factors->capacity, sizeof *factors->at);
    struct factor *factor = &factors->at[factors->count++];
    *factor = (struct factor){.period = period};
    mpq_init(factor->ratio);
    mpq_set_ui(factor->ratio, 1, 1);
    return factor;
}

static void factors_free(struct factors factors)
{
    for (size_t i = 0; i < factors.count; i++)
        mpq_clear(factors.at[i].ratio);
    free(factors.at);
}

static void raise_ratio(mpq_t power, const mpq_t ratio, uint64_t exponent, struct work *work)
{
    big_pow(mpq_numref(power), mpq_numref(ratio), exponent, work);
    big_pow(mpq_denref(power), mpq_denref(ratio), exponent, work);
}

/* Returns a common period, and raises each ratio to match it. That is sound because 1 - r z^d
 * divides 1 - r^m z^(m d). */
static uint64_t share_period(struct factors factors, struct work *work)
{
    double period = 1;
    for (size_t i = 0; i < factors.count; i++)
        period = least_common_multiple(period, (double)factors.at[i].period);
    for (size_t i = 0; i < factors.count; i++) {
        struct factor *factor = &factors.at[i];
        raise_ratio(factor->ratio, factor->ratio, (uint64_t)period / factor->period, work);
    }
    return (uint64_t)period;
}

/* Past the onset, the ratio is the chance to go on for one more period. */
static enum cause add_explosion(struct factors *factors, const struct expression *exploding,
                                struct work *work)
{
    double onset = onset_of(exploding, 1);
    double period = exploding_scores(exploding).most;
    struct law law;
    enum cause cause = law_work_out(&law, exploding,
                                    (struct demand){{-INFINITY, onset + period + 1}, false}, work);
    if (cause)
        return cause;
    struct poly past_onset = law_power_sums(law, (int64_t)onset + 1);
    mpq_ptr ratio = new_factor(factors, (uint64_t)period)->ratio;
    mpq_set_num(ratio, law_at(law, law_most(law)));
    mpq_set_den(ratio, past_onset.at[0]);
    mpq_canonicalize(ratio);
    poly_free(past_onset);
    law_free(law);
    return NO_CAUSE;
}

/* The chance that two throws both pass a value is the product of their own chances. So each pair of
 * their ratios gives another. The first throw's are those before `middle`. */
static void add_maximum(struct factors *factors, struct factors parts, size_t middle,
                        struct work *work)
{
    uint64_t period = share_period(parts, work);
    for (size_t i = 0; i < parts.count; i++)
        mpq_set(new_factor(factors, period)->ratio, parts.at[i].ratio);
    for (size_t i = 0; i < middle && !work_stopped(work); i++)
        for (size_t j = middle; j < parts.count; j++)
            mpq_mul(new_factor(factors, period)->ratio, parts.at[i].ratio, parts.at[j].ratio);
}

struct pool_tail {
    const struct expression *pool;
    int sign;
    struct factors die; /* the factors of one throw, which share the period */
    uint64_t period;
    struct work *work;
};

/* A state of a pool says how many dice go on for one more period with each of the die's ratios. Its
 * own ratio is the product of theirs, and the sum grows by a period for each of them that is kept.
 *
 * This appends a factor for each state that keeps any. The ratios before `next` have been given
 * `alive` dice, and their product is `ratio`. */
static void add_states(struct factors *factors, const struct pool_tail *tail, size_t next,
                       uint64_t alive, const mpq_t ratio)
{
    if (next == tail->die.count) {
        uint64_t period = kept_among(tail->pool, tail->sign, alive) * tail->period;
        mpq_set(new_factor(factors, period)->ratio, ratio);
        return;
    }
    bool is_last = next + 1 == tail->die.count;
    uint64_t more = is_last ? excess(fewest_alive(tail->pool, tail->sign), alive) : 0;
    mpq_t product;
    mpq_init(product);
    raise_ratio(product, tail->die.at[next].ratio, more, tail->work);
    mpq_mul(product, product, ratio);
    for (alive += more; alive <= tail->pool->count && !work_stopped(tail->work); alive++) {
        add_states(factors, tail, next + 1, alive, product);
        mpq_mul(product, product, tail->die.at[next].ratio);
    }
    mpq_clear(product);
}

static void add_keep(struct factors *factors, struct factors die, const struct expression *pool,
                     int sign, struct work *work)
{
    mpq_t one;
    mpq_init(one);
    mpq_set_ui(one, 1, 1);
    add_states(factors, &(struct pool_tail){pool, sign, die, share_period(die, work), work}, 0, 0,
               one);
    mpq_clear(one);
}

/* Appends the factors of Q. A sum or a list has those of all its operands. */
static enum cause add_factors(struct factors *factors, const struct expression *expression,
                              int sign, struct work *work)
{
    const struct operation *operation = expression->operation;
    if (isfinite(end_of(expression->range, sign)))
        return NO_CAUSE;
    if (operation == &explosion)
        return add_explosion(factors, expression, work);
    struct factors parts = {0};
    size_t middle = 0;
    enum cause cause = NO_CAUSE;
    for (size_t i = 0; i < expression->operand_count && !cause; i++) {
        middle = parts.count;
        cause = add_factors(&parts, expression->operands[i], sign_inside(expression, sign), work);
    }
    if (cause) {
        factors_free(parts);
        return cause;
    }
    if (operation == &maximum) {
        add_maximum(factors, parts, middle, work);
    } else if (operation == &keeping_highest) {
        add_keep(factors, parts, expression, sign, work);
    } else {
        uint64_t scale = (uint64_t)fabs(scale_of(expression));
        for (uint64_t copies = operation == &repetition ? expression->count : 1; copies-- > 0;)
            for (size_t i = 0; i < parts.count; i++)
                mpq_set(new_factor(factors, scale * parts.at[i].period)->ratio, parts.at[i].ratio);
    }
    factors_free(parts);
    return work_stopped(work) ? STOPPED : NO_CAUSE;
}

/* The product of the factors, each times the denominator of its ratio. */
static struct poly multiplied_out(struct factors factors, struct work *work)
{
    struct poly q = poly_one();
    for (const struct factor *factor = factors.at; factor < factors.at + factors.count; factor++) {
        poly_resize(&q, q.length + factor->period);
        for (size_t i = q.length - factor->period; i-- > 0 && !work_stopped(work);) {
            big_submul(q.at[i + factor->period], q.at[i], mpq_numref(factor->ratio), work);
            big_mul(q.at[i], q.at[i], mpq_denref(factor->ratio), work);
        }
    }
    return q;
}

enum cause rational_denominator(struct poly *q, const struct expression *expression, int sign,
                                struct work *work)
{
    struct factors factors = {0};
    enum cause cause = add_factors(&factors, expression, sign, work);
    if (!cause)
        *q = multiplied_out(factors, work);
    factors_free(factors);
    return cause;
}

enum cause rational_work_out(struct law *law, const struct step *step)
{
    int sign = sign_of_tail(step->expression);
    struct poly q;
    enum cause cause = rational_denominator(&q, step->expression, sign, step->work);
    if (cause)
        return cause;
    double last = onset_of(step->expression, sign) + (double)q.length - 1;
    cause = law_work_out(law, step->expression, head_up_to(step, sign, last), step->work);
    if (!cause && sign < 0)
        law_negate(law);
    if (!cause)
        law_fit_tail_over(law, q, TRUE_TAIL, step->work);
    if (!cause && sign < 0)
        law_negate(law);
    poly_free(q);
    return cause;
}

/* What add_factors() will find, for the price alone. */
struct tail_size {
    double factors;
    double degree; /* of Q */
    double period; /* a common multiple of the factors' periods */
    double bits;   /* that a denominator gains from one value to the next, over all the dice */
    double reach;  /* the mean length of all the dice's tails together */
};

static struct tail_size size_of_explosion(const struct expression *exploding)
{
    double period = exploding_scores(exploding).most;
    struct law_plan die = law_plan_of(exploding->operands[0], WHOLE_LAW);
    return (struct tail_size){1, period, period, die.bits / period,
                              most_throws(exploding, die) * period};
}

/* In how many ways `dice` dice can be shared among so many ratios: C(dice + ratios - 1, dice). */
static double count_states(double dice, double ratios)
{
    double fewer = fmin(dice, ratios - 1), more = fmax(dice, ratios - 1), states = 1;
    for (unsigned i = 1; i <= fewer && states < VAST; i++)
        states *= (more + i) / i;
    return states;
}

static struct tail_size size_of_pool(struct tail_size die, const struct expression *pool, int sign)
{
    enum { MOST_STATES = 1000 }; /* a pool with more is not even priced */
    double count = (double)pool->count;
    struct tail_size size = {count * die.factors, count * die.degree, die.period, count * die.bits,
                             count * die.reach};
    if (pool->operation == &repetition)
        return size;
    uint64_t fewest = fewest_alive(pool, sign);
    size.factors = size.degree = pool->count - fewest >= MOST_STATES ? VAST : 0;
    for (uint64_t alive = fewest; alive <= pool->count && size.degree < VAST; alive++) {
        double states = count_states((double)alive, die.factors);
        double period = (double)kept_among(pool, sign, alive) * die.period;
        size.factors += states;
        size.degree += states * period;
        if (alive - fewest < pool->kept && size.period < VAST)
            size.period = least_common_multiple(size.period, period);
    }
    return size;
}

static struct tail_size size_of_tail(const struct expression *expression, int sign)
{
    struct tail_size size = {.period = 1};
    if (isfinite(end_of(expression->range, sign)))
        return size;
    if (expression->operation == &explosion)
        return size_of_explosion(expression);
    double scale = fabs(scale_of(expression));
    double pairs = 1;
    for (size_t i = 0; i < expression->operand_count; i++) {
        struct tail_size part =
            size_of_tail(expression->operands[i], sign_inside(expression, sign));
        pairs *= part.factors;
        size = (struct tail_size){size.factors + part.factors, size.degree + scale * part.degree,
                                  least_common_multiple(size.period, scale * part.period),
                                  size.bits + part.bits, size.reach + scale * part.reach};
    }
    if (expression->operation == &maximum) {
        size.factors += pairs;
        size.degree = size.factors * size.period;
    } else if (expression->count > 0) {
        size = size_of_pool(size, expression, sign);
    }
    return (struct tail_size){fmin(size.factors, VAST), fmin(size.degree, VAST), size.period,
                              fmin(size.bits, VAST), fmin(size.reach, VAST)};
}

struct shape rational_denominator_size(const struct expression *expression, int sign)
{
    struct tail_size size = size_of_tail(expression, sign);
    return (struct shape){size.degree, fmin(size.degree * size.bits, VAST)};
}

struct law_plan rational_plan_of(const struct step *step)
{
    int sign = sign_of_tail(step->expression);
    struct tail_size size = size_of_tail(step->expression, sign);
    double last = fmin(onset_of(step->expression, sign) + size.degree, VAST);
    struct law_plan own = law_plan_of(step->expression, head_up_to(step, sign, last));
    struct shape q = {size.degree + 1, size.degree * size.bits};
    struct price product = product_price(shape_of_law(own), q, range_length(own.span));
    own.bits += 2 * q.bits;
    own.price.seconds += product.seconds +
                         cost_of_pairs(size.factors * q.length, q.bits / 2, q.bits / size.factors) +
                         cost_of_pairs(own.count, own.bits, q.bits);
    own.price.bytes += product.bytes + bytes_of_numbers(q.length + own.count, own.bits) +
                       bytes_of_numbers(2 * size.reach, 0);
    /* The tail's last value is at most about twice its mean. */
    own.span = sign > 0 ? (struct range){own.span.least, own.span.most + 2 * size.reach}
                        : (struct range){own.span.least - 2 * size.reach, own.span.most};
    own.count += 2;
    return own;
}
