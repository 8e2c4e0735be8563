#include "engine/board/sweep/powering.h"

#include "base/integer.h"
#include "engine/board/numbers/convolution.h"
#include "engine/board/sweep/price.h"

/* These follow the chances in a vector of landings: the mean number of steps, and room for one more
 * number. square() counts the crossings there, and a limit of reals has the chance of a visit. */
enum { MEAN_STEPS, OTHER, EXTRAS };

static struct vector extra(const struct powering *powering, struct vector landings, size_t which)
{
    return vector_at(landings, 2 * powering->stepper.longest + which);
}

static size_t room_of(const struct powering *powering)
{
    return 2 * powering->stepper.longest + EXTRAS;
}

/* Makes the stretch longer, by at most the longest step at a time. */
static void extend(const struct powering *powering, struct vector landings, uint64_t length)
{
    struct semiring *ring = powering->stepper.ring;
    size_t longest = powering->stepper.longest;
    for (size_t count; length > 0 && semiring_goes_on(ring); length -= count) {
        count = lesser(length, longest);
        take_steps(&powering->stepper, landings, count);
        for (size_t i = 0; i < count; i++)
            add_vector(ring, extra(powering, landings, MEAN_STEPS), vector_at(landings, i), 1);
        for (size_t i = 0; i < longest; i += count)
            vector_copy(ring, vector_at(landings, i), vector_at(landings, i + count),
                        lesser(count, longest - i));
        vector_zero(ring, vector_at(landings, longest), longest);
    }
}

/* Doubles the length: from each landing, play crosses a stretch of the same length again. That
 * leaves 2 longest - 1 landings, which extend() then brings back to `longest`. */
static void square(struct powering *powering)
{
    struct semiring *ring = powering->stepper.ring;
    struct polynomial half = {powering->landings, powering->stepper.longest};
    struct vector whole = powering->spare, crossings = extra(powering, half.at, OTHER);
    vector_zero(ring, whole, room_of(powering));
    add_convolution(ring, (struct polynomial){whole, 2 * half.length - 1}, 0, half, half);
    scalar_set(ring, crossings, 1);
    for (size_t i = 0; i < half.length; i++)
        add_vector(ring, crossings, vector_at(half.at, i), 1);
    add_multiples(ring, extra(powering, whole, MEAN_STEPS), powering_mean_steps(powering),
                  crossings, 1);
    powering->landings = whole;
    powering->spare = half.at;
}

/* Limits */

/* The most steps to a far total are nearly all of the shortest kind. So the tags come to repeat
 * with that period, but for one more step. The recurrence is linear, so if they do that once, they
 * do it for ever. */
static bool tags_repeat(const struct powering *powering)
{
    const struct stepper *stepper = &powering->stepper;
    struct vector later = powering->limit, expected = powering->spare;
    extend(powering, later, stepper->shortest);
    vector_zero(stepper->ring, expected, room_of(powering));
    add_multiples(stepper->ring, expected, powering->landings,
                  chance_of_step(stepper, stepper->shortest), room_of(powering) - 1);
    for (size_t i = 0; i < room_of(powering) - 1; i++)
        if (!scalars_agree(stepper->ring, vector_at(later, i), vector_at(expected, i), 0))
            return false;
    return true;
}

/* Let M be the longest step. If no step leaks, the chance of each visit is a weighted mean of the M
 * before it. So once M visits in a row agree to a factor 1 +- e, all later ones do, and so do the
 * landings, which are sums of multiples of visits.
 *
 * sweep_bounds() allows c >= 32 roundings for each total, and the limit stands only for lengths of
 * FAR M or more. The visits below are at most a quarter as far, so three times their own error
 * takes three quarters of that allowance, and 2 e takes less than the rest. */
static bool visits_converge(const struct powering *powering)
{
    const struct stepper *stepper = &powering->stepper;
    struct vector visits = powering->limit;
    take_steps(stepper, visits, stepper->longest);
    for (size_t i = 1; i < stepper->longest; i++)
        if (!scalars_agree(stepper->ring, vector_at(visits, i), visits,
                           FAR * (double)stepper->longest))
            return false;
    scalar_copy(stepper->ring, extra(powering, visits, OTHER), visits);
    return true;
}

/* Tests the landings, which are those of this length. */
static void look_for_limit(struct powering *powering, uint64_t length)
{
    struct semiring *ring = powering->stepper.ring;
    size_t longest = powering->stepper.longest;
    if (ring->kind != TAGS && length >= FAR / 8 * longest) {
        powering->may_have_limit = false;
        return;
    }
    vector_copy(ring, powering->limit, powering->landings, room_of(powering));
    if (ring->kind == TAGS ? tags_repeat(powering) : visits_converge(powering)) {
        vector_copy(ring, powering->limit, powering->landings, room_of(powering) - 1);
        powering->limit_length = length;
    }
}

/* These two set the landings of a stretch that is this much longer than that of the limit. */

static void repeat_tags(const struct powering *powering, uint64_t further)
{
    const struct stepper *stepper = &powering->stepper;
    struct vector factor = powering->spare;
    bool counts_draws = chance_of_step(stepper, stepper->shortest).at->word > CAN_HAPPEN;
    scalar_set(stepper->ring, factor,
               CAN_HAPPEN + (counts_draws ? further / stepper->shortest : 0));
    vector_zero(stepper->ring, powering->landings, room_of(powering));
    add_multiples(stepper->ring, powering->landings, powering->limit, factor,
                  room_of(powering) - 1);
    extend(powering, powering->landings, further % stepper->shortest);
}

/* Each further total adds its chance of a visit to the mean steps. */
static void continue_reals(const struct powering *powering, uint64_t further)
{
    struct semiring *ring = powering->stepper.ring;
    struct vector factor = powering->spare;
    scalar_set(ring, factor, further);
    vector_copy(ring, powering->landings, powering->limit, room_of(powering));
    add_multiples(ring, powering_mean_steps(powering), extra(powering, powering->landings, OTHER),
                  factor, 1);
}

/* Crossing */

/* Takes the landings from the length 0 to this one. If it `seeks` a limit, it stops at one. */
static void cross(struct powering *powering, uint64_t length, bool seeks)
{
    size_t longest = powering->stepper.longest;
    uint64_t half = excess(length + 1, longest) / 2;
    if (length > longest)
        cross(powering, half, seeks);
    if (seeks && half >= longest && powering->may_have_limit && !powering->limit_length)
        look_for_limit(powering, half);
    if (seeks && powering->limit_length)
        return;
    bool squares = (double)half > powering->longest_extension;
    if (squares)
        square(powering);
    extend(powering, powering->landings, length - (squares ? 2 * half : half));
}

bool powering_cross(struct powering *powering, uint64_t length)
{
    struct semiring *ring = powering->stepper.ring;
    bool is_far = ring->kind == TAGS ? length >= powering->limit_length
                                     : length / FAR >= powering->stepper.longest;
    if (!is_far || !powering->limit_length) {
        vector_zero(ring, powering->landings, room_of(powering));
        scalar_set(ring, powering->landings, 1);
        cross(powering, length, is_far);
    }
    if (!is_far || !powering->limit_length)
        return false;
    (ring->kind == TAGS ? repeat_tags : continue_reals)(powering, length - powering->limit_length);
    return ring->kind == TAGS;
}

void powering_init(struct powering *powering, struct semiring *ring, const struct chain *chain,
                   struct vector chances)
{
    bool leaks = chain->moves->faces[0] < 0;
    *powering = (struct powering){
        .may_have_limit = ring->kind == TAGS || (is_real(ring) && !chances.pitch && !leaks),
    };
    stepper_init(&powering->stepper, ring, chain, chances);
    powering->longest_extension = longest_extension(&chain->layout, &powering->stepper);
    powering->landings = vector_new(ring, room_of(powering), chances.pitch);
    powering->spare = vector_new(ring, room_of(powering), chances.pitch);
    if (powering->may_have_limit)
        powering->limit = vector_new(ring, room_of(powering), false);
}

void powering_clear(struct powering *powering)
{
    stepper_clear(&powering->stepper);
    vector_free(powering->landings);
    vector_free(powering->spare);
    vector_free(powering->limit);
}
