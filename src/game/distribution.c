#include "game/distribution.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "dice/work_out.h"

#include <assert.h>
#include <stdlib.h>

/* How much of its die a question needs */

/* The limit as k or x grows exists only if the faces share no factor. This many faces are looked at
 * to see that. */
enum { FACES_FOR_A_LIMIT = 1000 };

/* The least draw that passes the total, from any of the question's starts. */
static uint64_t draw_past(const struct question *question, uint64_t total)
{
    uint64_t start = question->quantity == DUEL ? 0 : question->first.of[ARG_START];
    return excess(total + 1, start);
}

/* The least draw that passes this outcome. In a limit, the last draw may come from just below k. */
static uint64_t draw_past_outcome(const struct question *question, uint64_t outcome)
{
    uint64_t k = question->first.of[ARG_K];
    if (question->subject == OF_DRAWS)
        return 0;
    if (question->subject == OF_LAST)
        return outcome + 1;
    uint64_t total = question->subject == OF_OVERSHOOT ? k + outcome : outcome;
    return question->endless ? total - k + 2 : draw_past(question, total);
}

/* The least draw that ends play at once, and passes all that the question compares with. */
static uint64_t horizon_of(const struct question *question)
{
    struct point last = question_row(question, question->rows - 1);
    uint64_t least_face = (uint64_t)fmax(question->game->die.expression->range.least, 0);
    uint64_t last_in_play = greater(excess(last.of[ARG_K], 1), last.of[ARG_X]);
    uint64_t horizon =
        question->endless ? least_face + FACES_FOR_A_LIMIT : draw_past(question, last_in_play);
    if (question->has_upto && question->upto >= 0)
        horizon = greater(horizon, draw_past_outcome(question, (uint64_t)question->upto));
    if (question->quantity == CHANCE || question->quantity == DUEL)
        horizon = greater(horizon, draw_past_outcome(question, last.of[ARG_N]));
    return greater(horizon, 1);
}

/* What the question needs of its die. An exploding die is lumped past all that is looked at. */
static struct demand demand_of(const struct question *question)
{
    /* A limit weighs each face by its size, so its variance would need a third moment. */
    if (!die_explodes(&question->game->die) ||
        (question->endless && moments_wanted(question) == 2) ||
        (question_lists_faces(question) && !question->has_upto))
        return WHOLE_LAW;
    return (struct demand){{-INFINITY, (double)horizon_of(question)},
                           question->endless ||
                               (moments_wanted(question) && question->subject != OF_DRAWS)};
}

bool distribution_serves(const struct distribution *die, const struct question *question)
{
    return demand_of(question).window.most <= die->horizon;
}

struct price distribution_price(const struct question *question)
{
    enum { PASSES = 9, ARRAYS = 5 };
    const struct die *die = &question->game->die;
    if (die->plain)
        return (struct price){0, 0};
    struct law_plan law = law_plan_of(die->expression, demand_of(question));
    double faces = fmax(law.span.most, 0) + 1;
    return (struct price){law.price.seconds + PASSES * faces * cost_fresh(law.bits),
                          fmax(law.price.bytes, bytes_of_numbers(ARRAYS * faces, law.bits))};
}

/* Making a distribution */

static void add_plateau(struct distribution *die, uint64_t face, const mpz_t weight,
                        const mpz_t next)
{
    struct plateau *plateau = &die->plateaus[die->plateau_count++];
    plateau->last = face;
    mpz_init_set(plateau->weight, weight);
    mpz_init(plateau->drop);
    mpz_sub(plateau->drop, weight, next);
}

static void init_plain(struct distribution *die, uint64_t faces)
{
    mpz_t zero, one;
    mpz_init(zero);
    mpz_init_set_ui(one, 1);
    die->shortest = 1;
    die->longest = faces;
    die->plateaus = allocate(1, sizeof *die->plateaus);
    add_plateau(die, faces, one, zero);
    mpz_clears(zero, one, NULL);

    mpz_set_ui(die->total, faces);
    mpz_set_ui(die->moving, faces);
    mpz_set_ui(die->all, faces);
    die->terms[0] = faces + 1;
    for (size_t order = 1; order < ORDERS; order++)
        die->terms[order] = 2 * order + 1;
}

/* The greatest common factor of the faces below `end`, or 0 if none of them is above 0. */
static uint64_t common_factor(struct law law, double end)
{
    uint64_t factor = 0;
    for (int64_t face = law.least; face <= law_most(law) && (double)face < end && factor != 1;
         face++)
        if (face > 0 && law_has(law, face))
            factor = gcd_of_words(factor, (uint64_t)face);
    return factor;
}

static void count_terms(struct distribution *die)
{
    struct poly poly = distribution_polynomial(die, 0, SIZE_MAX);
    poly_resize(&poly, poly.length + ORDERS);
    for (size_t order = 0; order < ORDERS; order++) {
        for (size_t i = 0; i < poly.length; i++)
            die->terms[order] += mpz_sgn(poly.at[i]) != 0;
        poly_difference(poly, 1);
    }
    poly_free(poly);
}

/* The first weight is that of the face `least`. The call uses the weights up. */
static void init_weighted(struct distribution *die, struct poly weights, uint64_t least,
                          struct work *work)
{
    assert(die->stride > 0);
    die->longest = (least + weights.length - 1) / die->stride;
    struct poly steps = poly_new(die->longest + 2);
    for (size_t i = 0; i < weights.length; i++) {
        mpz_add(die->all, die->all, weights.at[i]);
        if (least + i > 0 && mpz_sgn(weights.at[i])) {
            mpz_add(die->moving, die->moving, weights.at[i]);
            mpz_swap(steps.at[(least + i) / die->stride], weights.at[i]);
        }
    }
    law_reduce((struct law){0, poly_part(steps, 0, die->longest + 1)}, work);

    die->plateaus = allocate(die->longest, sizeof *die->plateaus);
    for (uint64_t face = 1; face <= die->longest; face++) {
        mpz_add(die->total, die->total, steps.at[face]);
        if (!die->shortest && mpz_sgn(steps.at[face]))
            die->shortest = face;
        if (mpz_cmp(steps.at[face], steps.at[face + 1]) != 0)
            add_plateau(die, face, steps.at[face], steps.at[face + 1]);
    }
    poly_free(steps);
    count_terms(die);
}

/* The plain die with the faces up to f adds f (f + 1) / 2 times its drop to the weighted sum. */
static double mean_draw(const struct distribution *die)
{
    mpq_t mean;
    mpq_init(mean);
    for (size_t i = 0; i < die->plateau_count; i++) {
        uint64_t face = die->plateaus[i].last;
        mpz_addmul_ui(mpq_numref(mean), die->plateaus[i].drop, face * (face + 1) / 2);
    }
    big_mul(mpq_numref(mean), mpq_numref(mean), die->moving, NULL);
    big_mul(mpq_denref(mean), die->total, die->all, NULL);
    double rounded = mpq_get_d(mean);
    mpq_clear(mean);
    return rounded;
}

static enum cause init_worked_out(struct distribution *die, const struct question *question,
                                  bool factor_out, struct work *work)
{
    struct law law;
    struct demand demand = demand_of(question);
    die->horizon = demand.window.most;
    enum cause cause = law_work_out(&law, question->game->die.expression, demand, work);
    if (!cause && law.least < 0)
        cause = DIE_NEGATIVE;
    if (!cause && law_most(law) == 0) {
        cause = question_allows_standstill(question) ? NO_CAUSE : DIE_NEVER_MOVES;
        mpz_set_ui(die->all, 1);
        mpz_set_ui(die->primes, 1);
    } else if (!cause) {
        die->stride = factor_out ? common_factor(law, INFINITY) : 1;
        die->is_coprime = common_factor(law, demand.window.most) == 1;
        init_weighted(die, law.weights, (uint64_t)law.least, work);
    }
    law_free(law);
    return cause;
}

static void init_empty(struct distribution *die)
{
    *die = (struct distribution){.stride = 1, .is_coprime = true, .horizon = INFINITY};
    mpz_inits(die->total, die->all, die->moving, die->primes, NULL);
}

static void summarise(struct distribution *die, uint64_t plain)
{
    die->total_bits = log2_of(die->total);
    die->mean = plain ? ((double)plain + 1) / 2 : mean_draw(die);
    big_mul(die->primes, die->all, die->moving, NULL);
}

enum cause distribution_init(struct distribution *die, const struct question *question,
                             bool factor_out, struct work *work)
{
    init_empty(die);
    uint64_t plain = question->game->die.plain;
    enum cause cause = NO_CAUSE;
    if (plain)
        init_plain(die, plain);
    else
        cause = init_worked_out(die, question, factor_out, work);
    if (!cause && die->longest > 0)
        summarise(die, plain);
    return cause;
}

void distribution_of_law(struct distribution *die, struct law law, uint64_t stride,
                         struct work *work)
{
    init_empty(die);
    init_weighted(die, law.weights, (uint64_t)law.least, work);
    die->stride = stride;
    if (!work_stopped(work))
        summarise(die, 0);
}

void distribution_clear(struct distribution *die)
{
    for (size_t i = 0; i < die->plateau_count; i++)
        mpz_clears(die->plateaus[i].drop, die->plateaus[i].weight, NULL);
    free(die->plateaus);
    mpz_clears(die->total, die->all, die->moving, die->primes, NULL);
}

/* Reading a distribution */

mpz_srcptr distribution_weight(const struct distribution *die, uint64_t face)
{
    size_t low = 0;
    size_t high = die->plateau_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (die->plateaus[middle].last < face)
            low = middle + 1;
        else
            high = middle;
    }
    return die->plateaus[low].weight;
}

void distribution_own_weight(mpz_t weight, const struct distribution *die, uint64_t face)
{
    if (face == 0) {
        mpz_sub(weight, die->all, die->moving);
        return;
    }
    mpz_divexact(weight, die->moving, die->total);
    big_mul(weight, weight, distribution_weight(die, face), NULL);
}

static size_t clamp(int64_t index, size_t length)
{
    return index < 0 ? 0 : lesser((uint64_t)index, length);
}

bool distribution_meets(const struct distribution *die, const uint32_t *marks_before, size_t length,
                        int64_t origin, int direction)
{
    for (size_t i = 0; i < die->plateau_count; i++) {
        int64_t near = origin + direction * (int64_t)plateau_start(die, i);
        int64_t far = origin + direction * (int64_t)die->plateaus[i].last;
        size_t first = clamp(direction > 0 ? near : far, length);
        size_t end = clamp((direction > 0 ? far : near) + 1, length);
        if (mpz_sgn(die->plateaus[i].weight) && marks_before[end] > marks_before[first])
            return true;
    }
    return false;
}

struct poly distribution_polynomial(const struct distribution *die, int order, size_t limit)
{
    /* Start from order 1, which has a term only beside each plateau. */
    size_t length = lesser(die->longest + (size_t)(order + 1), limit);
    struct poly poly = poly_new(greater(length, 2));
    mpz_set(poly.at[0], die->total);
    mpz_add(poly.at[1], die->total, die->plateaus[0].weight);
    mpz_neg(poly.at[1], poly.at[1]);
    for (size_t i = 0; i < die->plateau_count && die->plateaus[i].last + 1 < length; i++)
        mpz_set(poly.at[die->plateaus[i].last + 1], die->plateaus[i].drop);
    poly_resize(&poly, length);
    poly_difference(poly, order - 1);
    return poly;
}

struct poly distribution_weights(const struct distribution *die, size_t limit)
{
    struct poly weights = poly_new(lesser(die->longest + 1, limit));
    for (size_t face = 1, i = 0; face < weights.length; face++) {
        i += face > die->plateaus[i].last;
        mpz_set(weights.at[face], die->plateaus[i].weight);
    }
    return weights;
}

double distribution_exact_bits(const struct distribution *die, uint64_t total)
{
    uint64_t draws = total / die->shortest;
    return ((double)draws + 1) * die->total_bits;
}
