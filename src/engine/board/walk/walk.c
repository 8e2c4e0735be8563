#include "engine/board/walk/walk.h"

#include "base/alloc.h"
#include "engine/board/walk/price.h"

#include <stdlib.h>

/* A distant state counts only if play can come near enough in time. They are taken from the bottom
 * up, as each may bring higher ones within reach. */
double states_within(const struct chain *chain, double draws)
{
    const struct layout *layout = &chain->layout;
    double climb = draws * (double)layout->rise;
    int64_t top = higher(layout->lowest, layout->last_start);
    for (size_t i = layout->distant.count; i-- > 0;)
        if ((double)(layout->distant.at[i].low - top) <= climb)
            top = higher(top, layout->distant.at[i].high);
    return fmin(layout_states(layout), (double)(top - layout->lowest) + 1 + climb);
}

/* A draw takes means, so it does not magnify what an underflow has lost. But the chance of a move
 * is held without headroom. If one is tiny enough to underflow, its product with a vector magnifies
 * that loss by the vector's headroom. */
void walk_init(struct walk *walk, const struct player *player, double draws, struct semiring *ring)
{
    enum { SAFE_BITS = 900 };
    const struct chain *chain = &player->chain;
    int64_t scale = ring->kind == PAIRS ? HEADROOM : 0;
    *walk = (struct walk){.ring = ring,
                          .states = (size_t)states_within(chain, draws),
                          .scale = scale,
                          .growth = log2_of(chain->moves->total) > SAFE_BITS ? (double)scale : 0,
                          .unit = vector_new(ring, 1, false),
                          .starts = allocate(chain->starts, sizeof *walk->starts),
                          .first_start = SIZE_MAX};
    transition_init(&walk->transition, player, walk->states, ring);
    mpz_t one;
    scalar_set_whole(ring, walk->unit, mpz_roinit_n(one, &(mp_limb_t){1}, 1), walk->scale);
    if (ring->kind == PAIRS) /* Another walk may have set a bound before. */
        ring->growth = isinf(ring->growth) ? walk->growth : fmax(ring->growth, walk->growth);
    for (uint64_t i = 0; i < chain->starts; i++) {
        walk->starts[i] = slot_of(chain, walk->states, chain->start(chain, i));
        walk->first_start = lesser(walk->first_start, walk->starts[i]);
        walk->last_start = greater(walk->last_start, walk->starts[i]);
    }
}

void walk_clear(struct walk *walk)
{
    transition_clear(&walk->transition);
    vector_free(walk->unit);
    free(walk->starts);
}

struct vector walk_zeros(const struct walk *walk)
{
    return vector_new(walk->ring, walk->states + EXTRA_SLOTS, false);
}

struct vector walk_over(const struct walk *walk)
{
    struct vector vector = walk_zeros(walk);
    scalar_copy(walk->ring, vector_at(vector, walk->states + OVER_SLOT), walk->unit);
    return vector;
}

struct vector walk_going(const struct walk *walk)
{
    struct vector vector = walk_zeros(walk);
    vector_fill(walk->ring, vector, walk->unit, walk->states);
    return vector;
}

/* The row j of a matrix holds the chance of each slot to go to the slot j. */
static void set_product(const struct walk *walk, struct vector to, struct vector matrix,
                        struct vector from)
{
    size_t size = walk->states + EXTRA_SLOTS;
    vector_zero(walk->ring, to, size);
    for (size_t j = 0; j < size && semiring_goes_on(walk->ring); j++)
        add_multiples(walk->ring, to, vector_at(matrix, j * size), vector_at(from, j), size);
}

/* Squares the matrix for as long as that is cheaper than to apply it twice as often. The matrix has
 * no headroom, so what it loses to an underflow is magnified by the vector's, and by the draws. */
static void by_squaring(const struct walk *walk, struct vector vector, uint64_t draws)
{
    struct semiring *ring = walk->ring;
    size_t size = walk->states + EXTRA_SLOTS;
    struct vector matrix = vector_new(ring, size * size, false), before = walk_zeros(walk);
    for (size_t j = 0; j <= walk->states + OVER_SLOT && semiring_goes_on(ring); j++) {
        scalar_set(ring, vector_at(matrix, j * size + j), 1);
        transition_apply(&walk->transition, vector_at(matrix, j * size));
    }
    ring->growth += (double)walk->scale + bit_length(draws);
    while (draws > 0 && semiring_goes_on(ring)) {
        if (draws % 2 || draws < 2 * size) {
            vector_copy(ring, before, vector, size);
            set_product(walk, vector, matrix, before);
            draws--;
            continue;
        }
        struct vector square = vector_new(ring, size * size, false);
        for (size_t j = 0; j < size; j++)
            set_product(walk, vector_at(square, j * size), matrix, vector_at(matrix, j * size));
        vector_free(matrix);
        matrix = square;
        draws /= 2;
    }
    vector_free(matrix);
    vector_free(before);
}

void walk_on(const struct walk *walk, struct vector vector, uint64_t draws)
{
    if (draws > 1 && squaring_pays(walk->transition.player, (double)walk->states, (double)draws)) {
        by_squaring(walk, vector, draws);
        return;
    }
    for (; draws > 0 && walk->states > 0 && semiring_goes_on(walk->ring); draws--)
        transition_apply(&walk->transition, vector);
}

void walk_to_next_end(const struct walk *walk, struct vector vector)
{
    walk_on(walk, vector, 1);
    vector_zero(walk->ring, vector_at(vector, walk->states + OVER_SLOT), 1);
}

void walk_add_multiple(const struct walk *walk, struct vector to, struct vector from,
                       struct vector by)
{
    add_multiples(walk->ring, vector_at(to, walk->first_start), vector_at(from, walk->first_start),
                  by, walk->last_start - walk->first_start + 1);
}

/* Nothing is subtracted, so the relative errors of the draws add up. A product of matrices adds one
 * rounding for each slot, and squaring takes fewer than two such products for each draw. */
struct pass_bounds walk_bounds(const struct player *player, double at_once, double steps)
{
    double draws = at_once + steps, states = states_within(&player->chain, draws);
    double powers =
        squaring_pays(player, states, at_once) ? 2 * at_once * (states + EXTRA_SLOTS + 1) : 0;
    return (struct pass_bounds){.roundings = (draws + 1) * (player->chain.move_count + 8) + powers,
                                .exact_bits = draws * player->chain.total_bits};
}
