/* The denominator Q follows from the expression. An explosion has T - E, as in explode.c. A sum or
 * a mixture of dice has the product of theirs, and rational.c has those of maxima and keeps.
 *
 * The degree of N exceeds that of Q by at most a number that we call the onset. So N is Q times the
 * first onset + deg Q values of the law. */
#include "dice/generating.h"

#include "base/integer.h"
#include "dice/operation.h"

void generating_free(struct generating function)
{
    law_free(function.num);
    poly_free(function.den);
}

static bool has_tail(const struct expression *expression)
{
    return isinf(expression->range.most);
}

/* In a product or a compound sum, the operand with the tail, and the other one, which says by what
 * it is multiplied or how often it is thrown. */
static const struct expression *repeated_in(const struct expression *expression)
{
    return expression
        ->operands[expression->operation == &multiplication && !has_tail(expression->operands[0])];
}

static const struct expression *times_in(const struct expression *expression)
{
    return expression->operands[expression->operands[0] == repeated_in(expression)];
}

/* How the function of an expression comes from those of its operands. */
enum kind {
    BOUNDED,  /* it has no tail, so Q = 1 */
    EXPLODED, /* d6! */
    SUMMED,   /* d6!+d8! */
    MIXED,    /* d{d6!,d8!} */
    POOLED,   /* 3d6! */
    REPEATED, /* d4*d6!, or (d4)d6! */
    ORDERED   /* max(d6!,d8!), and all else that is left to rational.c */
};

static enum kind kind_of(const struct expression *expression)
{
    const struct operation *operation = expression->operation;
    if (!has_tail(expression))
        return BOUNDED;
    if (operation == &explosion)
        return EXPLODED;
    if (operation == &addition)
        return SUMMED;
    if (operation == &repetition)
        return POOLED;
    /* Past a bounded throw, a maximum has the law of the other throw. */
    if (operation == &list_operation ||
        (operation == &maximum &&
         has_tail(expression->operands[0]) != has_tail(expression->operands[1])))
        return MIXED;
    bool repeats = (operation == &multiplication || operation == &compound_sum) &&
                   !has_tail(times_in(expression)) && times_in(expression)->range.least >= 0;
    return repeats ? REPEATED : ORDERED;
}

/* Infinity if the function is not known to be such a quotient. */
static double onset_of(const struct expression *expression)
{
    enum kind kind = kind_of(expression);
    if (kind == BOUNDED)
        return expression->range.most;
    if (kind == ORDERED)
        return rational_onset(expression);
    if (kind == EXPLODED && expression_has_endless_operand(expression))
        return INFINITY;
    if (kind == EXPLODED)
        return scores_of(expression, expression->operands[0]->range).most -
               exploding_scores(expression).most;
    if (kind == POOLED)
        return (double)expression->count * onset_of(expression->operands[0]);
    if (kind == REPEATED) {
        struct range times = times_in(expression)->range;
        double onset = onset_of(repeated_in(expression));
        return bound_times(onset, onset > 0 ? times.most : times.least);
    }
    double onset = kind == SUMMED ? 0 : -INFINITY;
    for (size_t i = 0; i < expression->run_count; i++)
        onset = fmax(onset, (double)expression->runs[i].last);
    for (size_t i = 0; i < expression->operand_count; i++) {
        double part = onset_of(expression->operands[i]);
        onset = kind == SUMMED ? onset + part : fmax(onset, part);
    }
    return onset;
}

bool has_generating_function(const struct expression *expression)
{
    return has_tail(expression) && isfinite(expression->range.least) &&
           isfinite(onset_of(expression));
}

/* Frees the factor. */
static void multiply(struct poly *product, struct poly factor, struct work *work)
{
    struct poly next = poly_product(*product, factor, SIZE_MAX, work);
    poly_free(*product);
    poly_free(factor);
    *product = next;
}

/* A new polynomial: q(z^scale). */
static struct poly stretched(struct poly q, size_t scale)
{
    struct poly wide = poly_new((q.length - 1) * scale + 1);
    for (size_t i = 0; i < q.length; i++)
        mpz_set(wide.at[i * scale], q.at[i]);
    return wide;
}

static struct poly power_of(struct poly q, uint64_t exponent, struct work *work)
{
    if (exponent == 0)
        return poly_one();
    struct poly root = power_of(q, exponent / 2, work);
    struct poly power = poly_product(root, root, SIZE_MAX, work);
    poly_free(root);
    if (exponent % 2)
        multiply(&power, stretched(q, 1), work);
    return power;
}

static enum cause multiply_by_denominator(struct poly *product, const struct expression *expression,
                                          struct work *work);

/* A product is a mixture of multiples of its die, and a compound sum is one of pools. */
static enum cause multiply_by_repeats(struct poly *product, const struct expression *expression,
                                      struct work *work)
{
    struct poly q = poly_one();
    struct law times = {0};
    enum cause cause = multiply_by_denominator(&q, repeated_in(expression), work);
    cause = cause ? cause : law_work_out(&times, times_in(expression), WHOLE_LAW, work);
    if (!cause && expression->operation == &compound_sum) {
        multiply(product, power_of(q, (uint64_t)law_most(times), work), work);
    } else if (!cause) {
        for (int64_t scale = higher(times.least, 1); scale <= law_most(times); scale++)
            if (law_has(times, scale) && !work_stopped(work))
                multiply(product, stretched(q, (size_t)scale), work);
    }
    law_free(times);
    poly_free(q);
    return cause;
}

/* onset_of() takes a factor's degree from the expression's range, which may be too wide. So each
 * factor is padded with zeros to that degree. */
static enum cause multiply_by_denominator(struct poly *product, const struct expression *expression,
                                          struct work *work)
{
    enum kind kind = kind_of(expression);
    if (kind == BOUNDED)
        return NO_CAUSE;
    if (kind == REPEATED)
        return multiply_by_repeats(product, expression, work);
    struct generating own = {0};
    enum cause cause = NO_CAUSE;
    if (kind == EXPLODED) {
        cause = explosion_work_out(&own, expression, work);
        if (!cause)
            poly_resize(&own.den, (size_t)exploding_scores(expression).most + 1);
    } else if (kind == ORDERED) {
        cause = rational_denominator(&own.den, expression, 1, work);
    } else {
        own.den = poly_one();
        for (size_t i = 0; i < expression->operand_count && !cause; i++)
            cause = multiply_by_denominator(&own.den, expression->operands[i], work);
    }
    if (!cause)
        multiply(product, power_of(own.den, kind == POOLED ? expression->count : 1, work), work);
    generating_free(own);
    return cause;
}

static struct demand head_of(const struct expression *expression, double degree)
{
    return (struct demand){{-INFINITY, fmin(onset_of(expression) + degree, VAST) + 1}, false};
}

/* Sets N to the terms below `end` of Q times the law. The law's weights are its chances times their
 * total, so Q is multiplied by that total too. A factor that the total shares with N cancels. */
static void set_numerator(struct generating *function, struct law law, double end,
                          struct work *work)
{
    struct poly den = function->den;
    size_t length = (size_t)(end - (double)law.least);
    function->num = (struct law){law.least, poly_product(law.weights, den, length, work)};
    struct poly num = function->num.weights;
    mpz_t total, common;
    mpz_inits(total, common, NULL);
    law_total(total, law);
    mpz_set(common, total);
    for (size_t i = 0; i < num.length && !work_stopped(work); i++)
        mpz_gcd(common, common, num.at[i]);
    mpz_divexact(total, total, common);
    for (size_t i = 0; i < num.length && !work_stopped(work); i++)
        mpz_divexact(num.at[i], num.at[i], common);
    for (size_t i = 0; i < den.length; i++)
        big_mul(den.at[i], den.at[i], total, work);
    mpz_clears(total, common, NULL);
    law_trim(&function->num);
}

static enum cause from_head(struct generating *function, const struct expression *expression,
                            struct work *work)
{
    function->den = poly_one();
    enum cause cause = multiply_by_denominator(&function->den, expression, work);
    struct demand head = head_of(expression, (double)function->den.length - 1);
    struct law law = {0};
    cause = cause ? cause : law_work_out(&law, expression, head, work);
    if (!cause) {
        struct law den = {0, function->den};
        law_trim(&den);
        law_reduce(den, work);
        function->den = den.weights;
        set_numerator(function, law, head.window.most, work);
    }
    law_free(law);
    return cause;
}

enum cause generating_work_out(struct generating *function, const struct expression *expression,
                               struct work *work)
{
    *function = (struct generating){0};
    enum cause cause = kind_of(expression) == EXPLODED
                           ? explosion_work_out(function, expression, work)
                           : from_head(function, expression, work);
    cause = work_stopped(work) ? STOPPED : cause;
    if (cause) {
        generating_free(*function);
        *function = (struct generating){0};
    }
    return cause;
}

/* Q F = N, and the means and the variances of factors add up, even if some weights are negative. */
void generating_moments(struct moments *moments, struct generating function)
{
    struct moments den;
    moments_init(&den);
    moments_of_law(moments, function.num);
    moments_of_law(&den, (struct law){0, function.den});
    mpq_sub(moments->mean, moments->mean, den.mean);
    mpq_sub(moments->variance, moments->variance, den.variance);
    moments_clear(&den);
}

/* What multiply_by_denominator() will find, for the price alone. The length is the degree. */
static struct shape size_of_denominator(const struct expression *expression)
{
    enum kind kind = kind_of(expression);
    struct shape size = {0, 0};
    if (kind == BOUNDED)
        return size;
    if (kind == EXPLODED)
        return (struct shape){exploding_scores(expression).most,
                              law_plan_of(expression->operands[0], WHOLE_LAW).bits};
    if (kind == ORDERED)
        return rational_denominator_size(expression, 1);
    for (size_t i = 0; i < expression->operand_count; i++) {
        struct shape part = size_of_denominator(expression->operands[i]);
        size = (struct shape){size.length + part.length, size.bits + part.bits};
    }
    double copies = kind == POOLED ? (double)expression->count : 1;
    double scale = 1;
    if (kind == REPEATED) {
        struct law_plan times = law_plan_of(times_in(expression), WHOLE_LAW);
        bool multiplies = expression->operation == &multiplication;
        copies = multiplies ? fmin(times.count, times.span.most) : times.span.most;
        scale = multiplies ? times.span.most - (copies - 1) / 2 : 1;
    }
    return (struct shape){fmin(copies * scale * size.length, VAST), fmin(copies * size.bits, VAST)};
}

struct law_plan generating_plan_of(const struct expression *expression)
{
    enum { PRODUCTS = 2, GCD_PRODUCTS = 4 };
    struct shape q = size_of_denominator(expression);
    struct demand head = head_of(expression, q.length);
    bool is_explosion = kind_of(expression) == EXPLODED;
    struct law_plan own = is_explosion ? law_plan_of(expression->operands[0], WHOLE_LAW)
                                       : law_plan_of(expression, head);
    own.span = (struct range){expression->range.least, fmax(head.window.most - 1, q.length)};
    own.count = fmin(range_length(own.span), VAST);
    own.price.seconds += (own.count + q.length) * PRODUCTS * cost_fresh(own.bits);
    own.price.bytes += bytes_of_numbers(own.count + q.length, own.bits);
    if (is_explosion)
        return own;
    q.length++;
    struct price product = product_price((struct shape){own.count, own.bits}, q, own.count);
    own.price.seconds +=
        PRODUCTS * product.seconds + GCD_PRODUCTS * cost_of_pairs(own.count, own.bits, q.bits);
    own.price.bytes += product.bytes;
    own.bits = fmin(own.bits + q.bits, VAST);
    return own;
}
