#include "engine/board/walk/survival.h"

enum { SUM, FIRST, SECOND, SCRATCH };

void survival_init(struct survival *survival, const struct player *player, double draws,
                   double roundings, struct semiring *ring)
{
    walk_init(&survival->walk, player, draws, ring);
    survival->tolerance = TOLERANCE * roundings;
    survival->going = walk_going(&survival->walk);
    survival->ending = walk_over(&survival->walk);
    survival->odds = vector_new(ring, 2 + SCRATCH, false);
    survival->stray = vector_at(survival->odds, 1);
    survival->scratch = vector_at(survival->odds, 2);
}

void survival_clear(struct survival *survival)
{
    walk_clear(&survival->walk);
    vector_free(survival->going);
    vector_free(survival->ending);
    vector_free(survival->odds);
}

void survival_step(struct survival *survival)
{
    walk_on(&survival->walk, survival->going, 1);
    walk_to_next_end(&survival->walk, survival->ending);
}

bool is_negligible(const struct survival *survival, struct vector small, struct vector large)
{
    struct semiring *ring = survival->walk.ring;
    struct vector sum = vector_at(survival->scratch, SUM);
    scalar_copy(ring, sum, large);
    add_vector(ring, sum, small, 1);
    return scalars_agree(ring, sum, large, survival->tolerance);
}

/* Adds f + r u to the stray for each state in play at which f and r u differ, such as one that play
 * leaves faster than the rest. Returns false as soon as that sum is not negligible beside r. */
static bool few_states_differ(struct survival *survival)
{
    const struct walk *walk = &survival->walk;
    const struct chain *chain = &walk->transition.player->chain;
    struct semiring *ring = walk->ring;
    struct vector expected = vector_at(survival->scratch, FIRST);
    struct vector most = vector_at(survival->scratch, SECOND);
    scalar_set_product(ring, most, walk->unit, survival->odds);
    vector_zero(ring, survival->stray, 1);
    for (size_t slot = 0; slot < walk->states; slot++) {
        struct vector ending = vector_at(survival->ending, slot);
        scalar_set_product(ring, expected, vector_at(survival->going, slot), survival->odds);
        if (scalars_agree(ring, ending, expected, survival->tolerance) ||
            !chain->holds(chain, chain->layout.lowest + (int64_t)slot))
            continue;
        add_vector(ring, survival->stray, ending, 1);
        add_vector(ring, survival->stray, expected, 1);
        if (!is_negligible(survival, survival->stray, most))
            return false;
    }
    return true;
}

/* The odds are taken at the lowest start. A walk that lacks some states loses the play that goes
 * there, so it never fits. Dividing the stray by the odds magnifies what an underflow has lost. */
bool survival_fit(struct survival *survival)
{
    const struct walk *walk = &survival->walk;
    struct semiring *ring = walk->ring;
    struct vector going = vector_at(survival->going, walk->first_start);
    struct vector over = vector_at(survival->scratch, FIRST);
    if ((double)walk->states < layout_states(&walk->transition.player->chain.layout) ||
        is_negligible(survival, going, walk->unit))
        return false;
    scalar_copy(ring, over, going);
    scalar_invert(ring, over);
    scalar_set_product(ring, survival->odds, vector_at(survival->ending, walk->first_start), over);
    if (scalar_is_zero(ring, survival->odds) || !few_states_differ(survival))
        return false;
    scalar_copy(ring, over, survival->odds);
    scalar_invert(ring, over);
    scalar_set_product(ring, survival->stray, survival->stray, over);
    if (ring->kind == PAIRS)
        ring->growth = fmax(ring->growth, walk->growth + logb(over.at->doubles[0]) + 2);
    return true;
}

/* The odds G of an end within n draws are (1 + r)^n - 1. Doubling n makes them G (G + 2), and one
 * more draw makes them G + r (G + 1). The chance is G / (G + 1), and a relative error in any of
 * these G changes it by no more. Once 1 is negligible beside G, so is all further growth. */
void survival_set_end_within(const struct survival *survival, struct vector chance, uint64_t draws)
{
    struct semiring *ring = survival->walk.ring;
    struct vector one = vector_at(survival->scratch, FIRST),
                  sum = vector_at(survival->scratch, SECOND);
    scalar_set(ring, one, 1);
    vector_zero(ring, chance, 1);
    for (unsigned bit = bit_length(draws); bit-- > 0 && !is_negligible(survival, one, chance);) {
        scalar_set(ring, sum, 2);
        add_vector(ring, sum, chance, 1);
        scalar_set_product(ring, chance, chance, sum);
        scalar_copy(ring, sum, one);
        add_vector(ring, sum, chance, 1);
        if (draws >> bit & 1)
            add_multiples(ring, chance, sum, survival->odds, 1);
    }
    add_vector(ring, one, chance, 1);
    scalar_invert(ring, one);
    scalar_set_product(ring, chance, chance, one);
}
