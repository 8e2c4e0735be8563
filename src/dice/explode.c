/* Exploding dice. When the die shows a face that meets the condition, it is thrown again. Each
 * throw adds its score, which is its face unless the expression bounds it or counts successes.
 *
 * Let S(z) hold the weights of the faces that stand, and E(z) those of the faces that explode, both
 * by their scores. Let T be the weight of all faces. A die that explodes once has the weights
 * S T + E (S + E). One that explodes without end has the law Y = (S + E Y) / T = S / (T - E). */
#include "base/integer.h"
#include "dice/operation.h"

/* The part of the range that meets the condition. */
static struct range meeting(struct range faces, unsigned sides, int64_t pivot)
{
    double margin = !(sides & EQUAL);
    struct range part = {sides & BELOW ? faces.least : fmax(faces.least, (double)pivot + margin),
                         sides & ABOVE ? faces.most : fmin(faces.most, (double)pivot - margin)};
    return part.least <= part.most ? part : NO_VALUES;
}

struct range scores_of(const struct expression *exploding, struct range faces)
{
    const struct scoring *scoring = &exploding->scoring;
    if (faces.least > faces.most)
        return NO_VALUES;
    if (!scoring->sides)
        return range_clamped(faces, scoring->bounds);
    struct range successes = meeting(faces, scoring->sides, scoring->pivot);
    return (struct range){successes.least == faces.least && successes.most == faces.most,
                          successes.least <= successes.most};
}

/* The scores of those among these faces that explode. */
static struct range gains_of(const struct expression *exploding, struct range faces)
{
    return scores_of(exploding, meeting(faces, exploding->sides, exploding->pivot));
}

struct range exploding_scores(const struct expression *exploding)
{
    return gains_of(exploding, exploding->operands[0]->range);
}

static struct demand demand(const struct expression *exploding, size_t operand, struct demand own)
{
    (void)exploding;
    (void)operand;
    (void)own;
    return WHOLE_LAW;
}

/* A new law: E if `explodes`, and else S. If there is no such face, its only weight is 0. */
static struct law scored(const struct expression *exploding, struct law die, bool explodes)
{
    struct range span = scores_of(exploding, span_of_law(die));
    struct law law = law_new((int64_t)span.least, (int64_t)span.most);
    for (int64_t face = die.least; face <= law_most(die); face++) {
        if (!law_has(die, face) ||
            explodes != !!(exploding->sides & side_of(face, exploding->pivot)))
            continue;
        double score = scores_of(exploding, (struct range){(double)face, (double)face}).least;
        mpz_add(law_at(law, (int64_t)score), law_at(law, (int64_t)score), law_at(die, face));
    }
    law_trim(&law);
    return law;
}

static struct range once_range(const struct expression *exploding, struct range die,
                               struct range unused)
{
    (void)unused;
    struct range one = scores_of(exploding, die);
    struct range first = gains_of(exploding, die);
    return range_hull(one, (struct range){first.least + one.least, first.most + one.most});
}

static void once_plan(struct law_plan *own, const struct step *step, struct law_plan die,
                      struct law_plan unused)
{
    (void)unused;
    struct shape first = {range_length(gains_of(step->expression, die.span)), die.bits};
    own->count = die.count * (fmin(first.length, die.count) + 1);
    own->bits *= 2;
    own->price = product_price(first, shape_of_law(die), range_length(own->span));
    own->price.bytes += 2 * bytes_of_numbers(range_length(die.span), die.bits);
}

static enum cause explode_once(struct law *law, const struct step *step)
{
    struct law exploding = scored(step->expression, step->operands[0], true);
    if (!law_has(exploding, exploding.least)) {
        law_free(exploding);
        return DIE_HAS_NO_TOP;
    }
    struct law standing = scored(step->expression, step->operands[0], false);
    mpz_t factor;
    mpz_init_set_ui(factor, 1);
    struct law any = law_new(standing.least, law_most(standing));
    law_add(any, standing, 0, factor, step->work);
    law_add_widening(&any, exploding, factor, step->work);
    *law = law_of_sum(exploding, any, step->work);
    law_total(factor, any);
    law_add_widening(law, standing, factor, step->work);
    mpz_clear(factor);
    law_free(any);
    law_free(standing);
    law_free(exploding);
    return NO_CAUSE;
}

const struct operation single_explosion = {once_range, demand, once_plan, .run = explode_once};

/* The sum has no end, unless every throw that explodes scores 0. */
static struct range range(const struct expression *exploding, struct range die, struct range unused)
{
    (void)unused;
    struct range one = scores_of(exploding, die);
    struct range gains = exploding_scores(exploding);
    return gains.least == 0 && gains.most == 0 ? one : (struct range){one.least, INFINITY};
}

/* Sets new laws S and E, even after an error. A throw that explodes and scores 0 changes nothing,
 * so it is left out of E, and with that out of T. */
static enum cause split(struct law *standing, struct law *again, const struct expression *exploding,
                        struct law die)
{
    *standing = scored(exploding, die, false);
    *again = scored(exploding, die, true);
    if (!law_has(*again, again->least) || again->least < 0 ||
        (law_most(*again) == 0 && !range_is_bounded(exploding->range)))
        return DIE_HAS_NO_TOP;
    if (again->least == 0)
        mpz_set_ui(law_at(*again, 0), 0);
    law_trim(again);
    return law_has(*standing, standing->least) ? NO_CAUSE : DIE_ALWAYS_THROWN_AGAIN;
}

/* The same for a die that is still to be worked out. */
static enum cause work_out_and_split(struct law *standing, struct law *again,
                                     const struct expression *exploding, struct work *work)
{
    struct law die;
    *standing = *again = (struct law){0};
    enum cause cause = law_work_out(&die, exploding->operands[0], WHOLE_LAW, work);
    cause = cause ? cause : split(standing, again, exploding, die);
    law_free(die);
    return cause;
}

static double throws_to_leave_end(const struct expression *die, bool top);

static double throws_of_runs(const struct expression *list, bool top)
{
    double at_end = 0;
    double others = 0;
    for (size_t i = 0; i < list->run_count; i++) {
        struct faces run = list->runs[i];
        bool has_end =
            top ? (double)run.last == list->range.most : (double)run.first == list->range.least;
        at_end += has_end * (double)run.weight;
        others += (double)(run.last - run.first + !has_end) * (double)run.weight;
    }
    return 1 + at_end / others;
}

/* A maximum is at its top only if some throw is, and at its bottom only if all are. */
static double throws_of_maximum(const struct expression *die, bool top)
{
    double throws = top ? 1 : INFINITY;
    for (size_t i = 0; i < die->operand_count; i++) {
        const struct expression *part = die->operands[i];
        if (top && part->range.most == die->range.most)
            throws *= throws_to_leave_end(part, true);
        else if (!top && part->range.least == die->range.least)
            throws = fmin(throws, throws_to_leave_end(part, false));
    }
    return throws;
}

/* A bound on the mean number of throws until the die is off its top face, or off its bottom face.
 * It is infinite if the expression shows no such bound. A sum is at an end only if each of its
 * terms is, and the highest dice of a pool are like a maximum. */
static double throws_to_leave_end(const struct expression *die, bool top)
{
    const struct operation *operation = die->operation;
    if (operation == &list_operation && die->operand_count == 0)
        return throws_of_runs(die, top);
    if (operation == &maximum)
        return throws_of_maximum(die, top);
    if (operation == &negation)
        return throws_to_leave_end(die->operands[0], !top);
    if (operation == &keeping_highest)
        return pow(throws_to_leave_end(die->operands[0], top), top ? (double)die->count : 1);
    double throws = INFINITY;
    if (operation == &addition || operation == &repetition)
        for (size_t i = 0; i < die->operand_count; i++)
            throws = fmin(throws, throws_to_leave_end(die->operands[i], top));
    return throws;
}

/* The mean number of throws is T / S(1). For a die that is in error we return 1, so that its price
 * is admitted and the error is reported. */
static double throws_by_law(const struct expression *exploding)
{
    struct law standing, again;
    mpz_t stands, total;
    mpz_inits(stands, total, NULL);
    enum cause cause = work_out_and_split(&standing, &again, exploding, NULL);
    law_total(stands, standing);
    law_total(total, again);
    mpz_add(total, total, stands);
    double bits = cause ? 0 : log2_of(total) - log2_of(stands);
    mpz_clears(stands, total, NULL);
    law_free(standing);
    law_free(again);
    return exp2(bits);
}

/* Where the expression shows no small bound, we work out the die, if that takes only a moment. */
double most_throws(const struct expression *exploding, struct law_plan plan)
{
    static const double FEW_THROWS = 1000, MOMENT = 200e-6;
    const struct expression *die = exploding->operands[0];
    struct range again = meeting(die->range, exploding->sides, exploding->pivot);
    double faces = range_length(die->range);
    double throws = again.least == die->range.most ? throws_to_leave_end(die, true)
                    : expression_is_run(die)       ? faces / fmax(faces - range_length(again), 1)
                                                   : INFINITY;
    throws = fmin(throws, exp2(plan.bits));
    if (throws > FEW_THROWS && plan.price.seconds < MOMENT && range_is_bounded(die->range))
        throws = throws_by_law(exploding);
    return fmin(throws, VAST);
}

/* After this many explosions that each add `least_gain` or more, the sum has left the window. */
static double rounds_of(const struct step *step, double least, double least_gain)
{
    return fmax(ceil((step->demand.window.most - least) / least_gain), 0);
}

static void plan(struct law_plan *own, const struct step *step, struct law_plan die,
                 struct law_plan unused)
{
    enum { TAIL_POWERS = 2 }; /* of T in the total weight of the tail */
    (void)unused;
    struct range gains = gains_of(step->expression, die.span);
    double least = own->span.least;
    double most = step->demand.window.most;
    double horizon = isfinite(most) ? fmin(most, VAST) : least;
    double rounds = horizon > least ? fmin(rounds_of(step, least, fmax(gains.least, 1)), VAST) : 0;
    double kinds = fmin(range_length(gains), die.count);
    /* A tail that is spread ends within the last throw and about twice the mean of the others. */
    double others =
        step->demand.moments ? most_throws(step->expression, die) * fmax(gains.most, 0) : 0;
    double last = range_length(scores_of(step->expression, die.span));
    double tail = step->demand.moments ? last + 2 * others : 0;
    own->span.most = fmax(horizon, least) + tail;
    own->count = kinds > 1 ? range_length(own->span) : (rounds + 1) * die.count + 1;
    own->count = fmin(own->count, fmax(horizon - least, 0) + 3);
    own->bits = (rounds + TAIL_POWERS) * die.bits + 2 * log2(tail + 1);
    own->tail_bits = own->bits - die.bits;
    own->price = (struct price){
        cost_of_pairs(own->count * (kinds + 1), own->bits, die.bits) +
            2 * range_length(die.span) * cost_fresh(die.bits) +
            own->count * range_length(gains) * cost_linear(0),
        2 * bytes_of_numbers(range_length(die.span), die.bits),
    };
}

/* The series Y = S / (T - E) has
 *
 *     T Y[v] = S[v] + the sum over g of E[g] Y[v - g].
 *
 * Every g is above 0, so T^rounds is a common denominator of the values below the horizon, which is
 * the end of the window. The rest of the weight goes to the horizon itself. */
static struct law series_of(struct law standing, struct law exploding, const struct step *step)
{
    struct work *work = step->work;
    int64_t horizon = higher((int64_t)step->demand.window.most, standing.least);
    double rounds = rounds_of(step, (double)standing.least, (double)exploding.least);
    struct law law = law_new(standing.least, horizon);
    struct poly numerator = law_power_sums(standing, standing.least);
    struct poly denominator = law_power_sums(exploding, 0);
    mpz_t total, scale;
    mpz_inits(total, scale, NULL);
    mpz_add(total, numerator.at[0], denominator.at[0]);
    big_pow(scale, total, (uint64_t)rounds, work);
    mpz_set(law_at(law, horizon), scale);
    for (int64_t value = law.least; value < horizon && !work_stopped(work); value++) {
        mpz_ptr weight = law_at(law, value);
        if (law_has(standing, value))
            big_addmul(weight, law_at(standing, value), scale, work);
        if (mpz_sgn(weight) == 0)
            continue;
        mpz_divexact(weight, weight, total);
        mpz_sub(law_at(law, horizon), law_at(law, horizon), weight);
        for (int64_t gain = exploding.least; gain <= law_most(exploding) && value + gain < horizon;
             gain++)
            big_addmul(law_at(law, value + gain), law_at(exploding, gain), weight, work);
    }
    if (step->demand.moments) {
        for (size_t i = 0; i < numerator.length; i++) {
            big_mul(numerator.at[i], numerator.at[i], scale, work);
            mpz_neg(denominator.at[i], denominator.at[i]);
        }
        mpz_add(denominator.at[0], denominator.at[0], total);
        law_fit_tail(&law, numerator, denominator, TRUE_TAIL, work);
    }
    mpz_clears(total, scale, NULL);
    poly_free(numerator);
    poly_free(denominator);
    return law;
}

static enum cause explode(struct law *law, const struct step *step)
{
    struct law standing, exploding;
    enum cause cause = split(&standing, &exploding, step->expression, step->operands[0]);
    if (!cause && range_is_bounded(step->expression->range))
        *law = law_take(&standing);
    else if (!cause && isinf(step->demand.window.most))
        cause = DIE_ENDLESS;
    else if (!cause)
        *law = series_of(standing, exploding, step);
    law_free(standing);
    law_free(exploding);
    return cause;
}

enum cause explosion_work_out(struct generating *function, const struct expression *exploding,
                              struct work *work)
{
    struct law standing, again;
    enum cause cause = work_out_and_split(&standing, &again, exploding, work);
    if (!cause) {
        struct poly den = poly_new((size_t)law_most(again) + 1);
        law_total(den.at[0], standing);
        for (int64_t gain = again.least; gain <= law_most(again); gain++) {
            mpz_add(den.at[0], den.at[0], law_at(again, gain));
            mpz_neg(den.at[gain], law_at(again, gain));
        }
        *function = (struct generating){law_take(&standing), den};
    }
    law_free(standing);
    law_free(again);
    return cause;
}

const struct operation explosion = {range, demand, plan, .run = explode};
