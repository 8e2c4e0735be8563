#include "engine/board/sweep/powering.h"

#include "base/integer.h"
#include "engine/board/numbers/convolution.h"

/* These follow the chances in a vector of landings: the mean number of steps, and room for one more
 * scalar. In the limit of reals, that is the chance of a visit. */
enum { MEAN_STEPS, OTHER, EXTRAS };

static struct vector extra(const struct stretch *stretch, struct vector landings, size_t which)
{
    return vector_at(landings, 2 * stretch->stepper.longest + which);
}

static size_t room_of(const struct stretch *stretch)
{
    return 2 * stretch->stepper.longest + EXTRAS;
}

/* Makes the stretch longer, by at most the longest step at a time. */
static void extend(const struct stretch *stretch, struct vector landings, uint64_t length)
{
    struct semiring *ring = stretch->stepper.ring;
    size_t longest = stretch->stepper.longest;
    for (size_t count; length > 0 && semiring_goes_on(ring); length -= count) {
        count = lesser(length, longest);
        take_steps(&stretch->stepper, landings, count);
        for (size_t i = 0; i < count; i++)
            add_vector(ring, extra(stretch, landings, MEAN_STEPS), vector_at(landings, i), 1);
        for (size_t i = 0; i < longest; i += count)
            vector_copy(ring, vector_at(landings, i), vector_at(landings, i + count),
                        lesser(count, longest - i));
        vector_zero(ring, vector_at(landings, longest), longest);
    }
}

/* Doubles the length: from each landing, play crosses a stretch of the same length again. That
 * leaves 2 longest - 1 landings, which extend() then brings back to `longest`. */
static void square(struct stretch *stretch)
{
    struct semiring *ring = stretch->stepper.ring;
    struct scalars half = {stretch->landings, stretch->stepper.longest};
    struct vector whole = stretch->spare, crossings = extra(stretch, half.at, OTHER);
    vector_zero(ring, whole, room_of(stretch));
    add_convolution(ring, (struct scalars){whole, 2 * half.count - 1}, 0, half, half);
    scalar_set(ring, crossings, 1);
    for (size_t i = 0; i < half.count; i++)
        add_vector(ring, crossings, vector_at(half.at, i), 1);
    add_multiples(ring, extra(stretch, whole, MEAN_STEPS), stretch_mean_steps(stretch), crossings,
                  1);
    stretch->landings = whole;
    stretch->spare = half.at;
}

/* Limits */

/* The most steps to a far total are nearly all of the shortest kind. So the tags come to repeat
 * with that period, but for one more step. The recurrence is linear, so if they do that once, they
 * do it for ever. */
static bool tags_repeat(const struct stretch *stretch)
{
    const struct stepper *stepper = &stretch->stepper;
    struct vector later = stretch->limit, expected = stretch->spare;
    extend(stretch, later, stepper->shortest);
    vector_zero(stepper->ring, expected, room_of(stretch));
    add_multiples(stepper->ring, expected, stretch->landings,
                  chance_of_step(stepper, stepper->shortest), room_of(stretch) - 1);
    for (size_t i = 0; i < room_of(stretch) - 1; i++)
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
static bool visits_converge(const struct stretch *stretch)
{
    const struct stepper *stepper = &stretch->stepper;
    struct vector visits = stretch->limit;
    take_steps(stepper, visits, stepper->longest);
    for (size_t i = 1; i < stepper->longest; i++)
        if (!scalars_agree(stepper->ring, vector_at(visits, i), visits,
                           FAR * (double)stepper->longest))
            return false;
    scalar_copy(stepper->ring, extra(stretch, visits, OTHER), visits);
    return true;
}

/* Tests the landings, which are those of this length. */
static void look_for_limit(struct stretch *stretch, uint64_t length)
{
    struct semiring *ring = stretch->stepper.ring;
    size_t longest = stretch->stepper.longest;
    if (ring->kind != TAGS && length >= FAR / 8 * longest) {
        stretch->may_have_limit = false;
        return;
    }
    vector_copy(ring, stretch->limit, stretch->landings, room_of(stretch));
    if (ring->kind == TAGS ? tags_repeat(stretch) : visits_converge(stretch)) {
        vector_copy(ring, stretch->limit, stretch->landings, room_of(stretch) - 1);
        stretch->limit_length = length;
    }
}

static void cross_from_limit(const struct stretch *stretch, uint64_t length)
{
    struct semiring *ring = stretch->stepper.ring;
    struct vector landings = stretch->landings, factor = stretch->spare;
    uint64_t further = length - stretch->limit_length;
    if (ring->kind == TAGS) {
        uint64_t step = chance_of_step(&stretch->stepper, stretch->stepper.shortest).at->word;
        uint64_t draws = step > CAN_HAPPEN ? further / stretch->stepper.shortest : 0;
        scalar_set(ring, factor, CAN_HAPPEN + draws);
        vector_zero(ring, landings, room_of(stretch));
        add_multiples(ring, landings, stretch->limit, factor, room_of(stretch) - 1);
        extend(stretch, landings, further % stretch->stepper.shortest);
    } else {
        scalar_set(ring, factor, further);
        vector_copy(ring, landings, stretch->limit, room_of(stretch));
        add_multiples(ring, stretch_mean_steps(stretch), extra(stretch, landings, OTHER), factor,
                      1);
    }
}

/* Crossing */

/* Takes the landings from the length 0 to this one. If it `seeks` a limit, it stops at one. */
static void cross(struct stretch *stretch, uint64_t length, bool seeks)
{
    size_t longest = stretch->stepper.longest;
    uint64_t half = excess(length + 1, longest) / 2;
    if (length > longest)
        cross(stretch, half, seeks);
    if (seeks && half >= longest && stretch->may_have_limit && !stretch->limit_length)
        look_for_limit(stretch, half);
    if (seeks && stretch->limit_length)
        return;
    bool squares = (double)half * stretch->stepper.products > stretch->square_products;
    if (squares)
        square(stretch);
    extend(stretch, stretch->landings, length - (squares ? 2 * half : half));
}

bool stretch_cross(struct stretch *stretch, uint64_t length)
{
    struct semiring *ring = stretch->stepper.ring;
    bool is_far = ring->kind == TAGS ? length >= stretch->limit_length
                                     : length / FAR >= stretch->stepper.longest;
    if (!is_far || !stretch->limit_length) {
        vector_zero(ring, stretch->landings, room_of(stretch));
        scalar_set(ring, stretch->landings, 1);
        cross(stretch, length, is_far);
    }
    if (!is_far || !stretch->limit_length)
        return false;
    cross_from_limit(stretch, length);
    return ring->kind == TAGS;
}

void stretch_init(struct stretch *stretch, struct semiring *ring, const struct chain *chain,
                  struct vector chances)
{
    const struct layout *layout = &chain->layout;
    bool leaks = chain->moves->faces[0] < 0;
    *stretch = (struct stretch){
        .square_products =
            convolution_products(ring->kind, (double)layout->window, layout_spread(layout)),
        .may_have_limit = ring->kind == TAGS || (is_real(ring) && !chances.pitch && !leaks),
    };
    stepper_init(&stretch->stepper, ring, chain, chances);
    stretch->landings = vector_new(ring, room_of(stretch), chances.pitch);
    stretch->spare = vector_new(ring, room_of(stretch), chances.pitch);
    if (stretch->may_have_limit)
        stretch->limit = vector_new(ring, room_of(stretch), false);
}

void stretch_clear(struct stretch *stretch)
{
    stepper_clear(&stretch->stepper);
    vector_free(stretch->landings);
    vector_free(stretch->spare);
    vector_free(stretch->limit);
}
