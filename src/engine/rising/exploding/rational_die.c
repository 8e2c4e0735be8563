#include "engine/rising/exploding/rational_die.h"

#include "base/alloc.h"
#include "dice/generating.h"
#include "engine/rows.h"

#include <stdlib.h>

/* The head has this many times the length of the quotient, besides the question's reach. So it has
 * every term of a numerator, and its lump lies past twice its shortest face. */
enum { HEAD_LENGTHS = 2 };

/* The largest overshoot or last draw that the question compares with. */
static uint64_t reach_of(const struct question *question)
{
    uint64_t bound = question->quantity == CHANCE
                         ? question_row(question, question->rows - 1).of[ARG_N]
                     : question->has_upto ? (uint64_t)higher(question->upto, 0)
                                          : 0;
    if (question->subject == OF_DRAWS)
        return 0;
    return question->subject == OF_TOTAL ? excess(bound, question->first.of[ARG_K]) : bound;
}

static bool needs_tail_moments(const struct question *question)
{
    return moments_wanted(question) && question->subject != OF_DRAWS;
}

/* Weighing each face by its size is a derivative, which raises the power of Q by 1. The quotient is
 * extended by this many further factors Q, so that all payoffs have its denominator. */
static unsigned further_factors(const struct question *question)
{
    return question->subject == OF_LAST ? moments_wanted(question) : 0;
}

static double length_of(const struct question *question, struct law_plan function)
{
    return (function.span.most + 1) * (further_factors(question) + 1);
}

struct price rational_die_price(const struct question *question)
{
    enum { PASSES = 20, ARRAYS = 8 };
    const struct expression *expression = question->game->die.expression;
    struct law_plan function = generating_plan_of(expression);
    double horizon = (double)reach_of(question) + HEAD_LENGTHS * length_of(question, function);
    struct law_plan head = law_plan_of(expression, (struct demand){{-INFINITY, horizon}, false});
    double faces = fmax(head.span.most, 0) + 1;
    double bits = head.bits + (needs_tail_moments(question) ? 2 * function.bits : 0);
    struct price own = {PASSES * faces * cost_fresh(bits), bytes_of_numbers(ARRAYS * faces, bits)};
    if (needs_tail_moments(question))
        own.seconds += cost_product((struct shape){faces, head.bits},
                                    (struct shape){function.count, function.bits}, faces);
    return price_sum(price_sum(function.price, head.price), own);
}

/* The quotient pays in a game of at least LENGTHS times its length. In a shorter game, and in a
 * limit, the lumped die is about as cheap, with two exceptions. No lump gives the variance in a
 * limit. And a lump with the right moments reaches as far as the mean of its tail, which may be
 * very far, so there the prices decide.
 *
 * A duel gains nothing, as it has a choice at every total from which a draw may pass n. */
bool rational_die_pays(const struct question *question)
{
    enum { LENGTHS = 8 };
    const struct expression *expression = question->game->die.expression;
    if (!expression || question->quantity == DUEL || !has_generating_function(expression))
        return false;
    struct point last = question_row(question, question->rows - 1);
    double totals =
        (double)excess(greater(last.of[ARG_K], last.of[ARG_X]), question->first.of[ARG_START]);
    if (question->endless ? moments_wanted(question) == 2
                          : totals >= LENGTHS * length_of(question, generating_plan_of(expression)))
        return true;
    return (question->endless || needs_tail_moments(question)) &&
           LENGTHS * rational_die_price(question).seconds < distribution_price(question).seconds;
}

static uint64_t gcd_with_values(uint64_t factor, struct law law)
{
    for (int64_t value = higher(law.least, 1); value <= law_most(law) && factor != 1; value++)
        if (law_has(law, value))
            factor = gcd_of_words(factor, (uint64_t)value);
    return factor;
}

/* Frees the law, and returns it in strides. Each of its values must be a multiple of the stride. */
static struct law in_strides(struct law law, uint64_t stride)
{
    int64_t step = (int64_t)stride;
    struct law counted = law_new(law.least / step, law_most(law) / step);
    for (int64_t value = counted.least; value <= law_most(counted); value++)
        mpz_swap(law_at(counted, value), law_at(law, value * step));
    law_free(law);
    return counted;
}

/* These products are not stopped, because what follows needs a true quotient. */
static void extend_quotient(struct rational_die *die, unsigned factors)
{
    if (factors == 0)
        return;
    struct poly power = factors == 2 ? poly_product(die->den, die->den, SIZE_MAX, NULL) : die->den;
    struct poly num = poly_product(die->num.weights, power, SIZE_MAX, NULL);
    struct poly den = poly_product(die->den, power, SIZE_MAX, NULL);
    if (factors == 2)
        poly_free(power);
    poly_free(die->num.weights);
    poly_free(die->den);
    die->num.weights = num;
    die->den = den;
}

/* log2 of the sum of the absolute entries. */
static double norm_bits_of(struct poly poly)
{
    mpz_t sum;
    mpz_init(sum);
    for (size_t i = 0; i < poly.length; i++)
        (mpz_sgn(poly.at[i]) < 0 ? mpz_sub : mpz_add)(sum, sum, poly.at[i]);
    double bits = log2_of(sum);
    mpz_clear(sum);
    return bits;
}

static void describe_quotient(struct rational_die *die)
{
    struct moments moments;
    moments_init(&moments);
    generating_moments(&moments, (struct generating){die->num, die->den});
    die->mean = mpq_get_d(moments.mean);
    die->deviation = sqrt(mpq_get_d(moments.variance));
    moments_clear(&moments);
    size_t degree = die->den.length - 1;
    double fall_bits =
        log2_of(die->den.at[0]) - norm_bits_of(poly_part(die->den, degree, SIZE_MAX));
    die->decay = (double)degree / (M_LN2 * fmax(fall_bits, 1));

    mpz_t at_one;
    mpz_init(at_one);
    law_total(at_one, (struct law){0, die->den});
    die->gain_bits = log2_of(die->den.at[0]) - log2_of(at_one);
    die->norm_bits = norm_bits_of(die->den) - log2_of(die->den.at[0]);
    mpz_clear(at_one);

    die->lags = allocate(die->den.length, sizeof *die->lags);
    for (size_t lag = 1; lag < die->den.length; lag++)
        if (mpz_sgn(die->den.at[lag]))
            die->lags[die->lag_count++] = lag;
}

/* The weights of the base are the terms of N - Q past the constant one. Its visits are the series
 * Q(0) / Q times those of the whole die, so they are at most Q(0) / Q(1). */
static void init_base(struct rational_die *die)
{
    struct law weights = law_new(0, (int64_t)die->length - 1);
    bool is_signed = false;
    for (int64_t face = 1; face <= law_most(weights); face++) {
        if (law_has(die->num, face))
            mpz_set(law_at(weights, face), law_at(die->num, face));
        if ((size_t)face < die->den.length)
            mpz_sub(law_at(weights, face), law_at(weights, face), die->den.at[face]);
        is_signed = is_signed || mpz_sgn(law_at(weights, face)) < 0;
    }
    law_trim(&weights);
    double norm_bits = norm_bits_of(weights.weights);
    distribution_of_law(&die->base, weights, 1, NULL);
    if (is_signed) /* The 1 covers the rounding errors of these doubles. */
        die->signed_bits = die->gain_bits + norm_bits - log2_of(die->base.all) + 1;
    law_free(weights);
}

/* Faces from a to b without a common factor reach every total from (a - 1)(b - 1) on (Schur). Faces
 * from a to a + r, with none missing, reach every total from a ceil((a - 1) / r) on. */
static uint64_t conductor_of(const struct distribution *head)
{
    uint64_t conductor = head->shortest * head->longest;
    uint64_t first = 1;
    for (size_t i = 0; i < head->plateau_count; i++) {
        uint64_t last = lesser(head->plateaus[i].last, head->longest - 1);
        if (mpz_sgn(head->plateaus[i].weight) == 0)
            first = last + 1;
        else if (last > first)
            conductor = lesser(conductor, first * divide_up(first - 1, last - first));
    }
    return conductor;
}

/* Makes the distribution of the head, unless there is an error. */
static enum cause init_head(struct distribution *head, struct rational_die *die, uint64_t stride,
                            const struct question *question, struct work *work)
{
    uint64_t horizon = stride * (die->reach / stride + HEAD_LENGTHS * die->length + 2);
    struct law law;
    enum cause cause = law_work_out(&law, question->game->die.expression,
                                    (struct demand){{-INFINITY, (double)horizon}, false}, work);
    if (cause)
        return cause;
    law = in_strides(law, stride);
    if (needs_tail_moments(question))
        law_fit_tail_over(&law, die->den, SHORT_TAIL, work);
    cause = work_stopped(work) ? STOPPED : NO_CAUSE;
    if (!cause) {
        die->head_norm_bits = norm_bits_of(law.weights);
        distribution_of_law(head, law, stride, NULL);
        die->head_norm_bits -= log2_of(head->moving);
        head->horizon = (double)horizon;
        /* The denominators also have the primes of Q(0), and of the base's total. */
        big_mul(head->primes, head->primes, die->den.at[0], NULL);
        big_mul(head->primes, head->primes, die->base.total, NULL);
    }
    law_free(law);
    return cause;
}

enum cause rational_die_new(struct rational_die **made, struct distribution *head,
                            const struct question *question, struct work *work)
{
    *made = NULL;
    struct generating function;
    enum cause cause = generating_work_out(&function, question->game->die.expression, work);
    if (cause || function.num.least < 0 || function.den.length == 1) {
        generating_free(function);
        return cause ? cause : function.num.least < 0 ? DIE_NEGATIVE : NO_CAUSE;
    }
    struct law den = {0, function.den};
    uint64_t stride = gcd_with_values(gcd_with_values(function.den.length - 1, den), function.num);
    struct rational_die *die = allocate(1, sizeof *die);
    *die = (struct rational_die){in_strides(function.num, stride), in_strides(den, stride).weights,
                                 .reach = reach_of(question)};
    extend_quotient(die, further_factors(question));
    die->length = greater((size_t)law_most(die->num) + 1, die->den.length);
    describe_quotient(die);
    init_base(die);
    cause = init_head(head, die, stride, question, work);
    if (cause) {
        rational_die_free(die);
        return cause;
    }
    die->conductor = conductor_of(head);
    *made = die;
    return NO_CAUSE;
}

void rational_die_free(struct rational_die *die)
{
    if (!die)
        return;
    law_free(die->num);
    poly_free(die->den);
    free(die->lags);
    distribution_clear(&die->base);
    free(die);
}

/* The head's faces decide which rows a law has, although its lump may be no true face. That is
 * right if k is so high that play can reach every total from which a last draw is made. */
bool rational_die_serves(const struct task *task)
{
    const struct rational_die *die = task->rational;
    if (task->question->endless && task->die->stride > 1 && task->question->subject != OF_LAST)
        return false; /* There is no limit, which the lumped die reports. */
    return reach_of(task->question) <= die->reach &&
           (!question_lists_faces(task->question) ||
            threshold_in(task, 0) >= die->conductor + task->die->longest);
}

uint64_t rational_exponent(const struct rational_die *die, uint64_t draws, uint64_t threshold)
{
    return draws + excess(threshold - 1, draws * (uint64_t)die->num.least) / die->lags[0];
}

struct plan rational_shortfall_plan(struct shortfall shortfall, const struct task *task)
{
    static const struct method *const methods[] = {&rational_shortfall_by_convolution,
                                                   &rational_shortfall_by_miller, NULL};
    struct rational_shortfall statement = {shortfall, task->rational};
    return plan_for(
        (struct problem){methods, &statement, sizeof statement, .rows = shortfall_rows(&shortfall)},
        task);
}
