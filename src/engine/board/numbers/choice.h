/* Chooses the numbers for a computation, and says what it will cost in them. */
#ifndef NEW21_ENGINE_BOARD_NUMBERS_CHOICE_H
#define NEW21_ENGINE_BOARD_NUMBERS_CHOICE_H

#include "engine/board/numbers/evaluate.h"

/* A prime for exact results in RESIDUES is just above 2 to this power. */
enum { MODULUS_BITS = 62 };

/* For exact results, which take RESIDUES or LANES: the primes of one pass, and the size of each. */
static inline size_t primes_a_pass(enum number_kind kind)
{
    return kind == LANES ? LANE_COUNT : 1;
}

static inline double bits_a_prime(enum number_kind kind)
{
    return kind == LANES ? LANE_BITS : MODULUS_BITS;
}

struct choice {
    enum number_kind kind;
    uint64_t size;      /* The modulus of a residue, or the precision of reals. */
    struct price price; /* That of all passes. */
    bool shares_passes; /* Two threads may each make passes for exact results. */
};

/* The bits of a real that the roundings can spoil. N roundings of relative size u change a value by
 * less than 2 N u of what it has become. What underflows have lost counts as one more rounding. */
static inline uint64_t guard_bits(struct pass_bounds bounds)
{
    return (uint64_t)ceil(log2(bounds.roundings + 1)) + 1;
}

enum { MOST_PAIR_GUARD = PAIR_BITS / 2 }; /* A computation with more guard bits gets no pairs. */

/* Without `machine_numbers` it chooses neither PAIRS nor LANES. */
struct choice choose_numbers(struct counts counts, struct pass_bounds bounds,
                             const struct arithmetic *arith, bool machine_numbers);

/* The price of all passes that this arithmetic takes, and that of one pass in tags. */
struct price price_in(struct counts counts, struct pass_bounds bounds,
                      const struct arithmetic *arith);
struct price price_of_tags(struct counts counts, struct pass_bounds bounds);

/* The counts of two computations that go on side by side. Neither may have long products. */
struct counts counts_sum(struct counts a, struct counts b);

#endif
