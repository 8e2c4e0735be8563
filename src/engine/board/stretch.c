#include "engine/board/stretch.h"

#include "base/integer.h"

/* The moves come after the chances, and then a 1 and a place for a sum. */
enum { MOVES, ONE, SUM, EXTRAS };

static struct vector extra(const struct stretch *stretch, struct vector vector, size_t which)
{
    return vector_at(vector, 2 * stretch->longest + which);
}

void stretch_extend(struct stretch *stretch, size_t length)
{
    struct semiring *ring = stretch->ring;
    struct vector landings = stretch->landings;
    for (size_t i = 0; i < length && semiring_goes_on(ring); i++) {
        add_multiples(ring, vector_at(landings, i + 1), stretch->steps, vector_at(landings, i),
                      stretch->longest);
        add_multiples(ring, extra(stretch, landings, MOVES), vector_at(landings, i),
                      extra(stretch, landings, ONE), 1);
    }
    for (size_t i = 0; i < stretch->longest; i++)
        scalar_move(ring, vector_at(landings, i), vector_at(landings, i + length));
    vector_zero(ring, vector_at(landings, stretch->longest), stretch->longest);
}

/* From each landing play crosses as long a stretch again. That leaves 2 longest - 1 landings. */
static void square(struct stretch *stretch)
{
    struct semiring *ring = stretch->ring;
    struct vector half = stretch->landings, whole = stretch->spare;
    struct vector one = extra(stretch, half, ONE), sum = extra(stretch, half, SUM);
    vector_zero(ring, whole, 2 * stretch->longest + 1);
    scalar_set(ring, sum, 1);
    for (size_t i = 0; i < stretch->longest && semiring_goes_on(ring); i++) {
        add_multiples(ring, vector_at(whole, i), half, vector_at(half, i), stretch->longest);
        add_multiples(ring, sum, vector_at(half, i), one, 1);
    }
    add_multiples(ring, extra(stretch, whole, MOVES), extra(stretch, half, MOVES), sum, 1);
    stretch->landings = whole;
    stretch->spare = half;
}

static void cross(struct stretch *stretch, uint64_t length)
{
    if (length <= stretch->longest) {
        stretch_extend(stretch, length);
        return;
    }
    uint64_t half = (length - stretch->longest + 1) / 2;
    cross(stretch, half);
    square(stretch);
    stretch_extend(stretch, length - 2 * half);
}

void stretch_init(struct stretch *stretch, struct semiring *ring, struct vector steps,
                  size_t longest, uint64_t length)
{
    *stretch =
        (struct stretch){ring, steps, longest, vector_new(ring, 2 * longest + EXTRAS, steps.stride),
                         vector_new(ring, 2 * longest + EXTRAS, steps.stride)};
    scalar_set(ring, extra(stretch, stretch->landings, ONE), 1);
    scalar_set(ring, extra(stretch, stretch->spare, ONE), 1);
    scalar_set(ring, stretch->landings, 1);
    cross(stretch, length);
}

void stretch_clear(struct stretch *stretch)
{
    vector_free(stretch->landings);
    vector_free(stretch->spare);
}

struct effort stretch_effort(double longest, double length)
{
    double levels = log2(length / longest + 1) + 2;
    return (struct effort){.calls = levels * 5 * longest,
                           .products = levels * 2 * longest * (longest + 1),
                           .scalars = 5 * longest + 2 * EXTRAS};
}
