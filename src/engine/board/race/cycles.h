/* The recurrence that a player's law of draws obeys. Let Q hold the chances to move between the
 * states that play can reach, and let D(z) = det(I - z Q). Then D(z) times the law's generating
 * function is a polynomial, by Cayley and Hamilton. */
#ifndef NEW21_ENGINE_BOARD_RACE_CYCLES_H
#define NEW21_ENGINE_BOARD_RACE_CYCLES_H

#include "engine/board/walk/walk.h"

/* These are counts of states that play can reach. */
struct cycle_counts {
    double states;
    double order;  /* Those that some move stays on or falls past. D has no higher degree. */
    double pivots; /* Those that some move stays on or falls to. */
};

/* Guesses the counts from the layout. Two things are sure: `states` is not too low, and `order` is
 * 0 only if play cannot loop. */
struct cycle_counts guess_cycles(const struct player *player);

struct cycles {
    const struct player *player;
    struct cycle_counts counts;
    bool *is_pivot;      /* For each state, counted from the lowest. */
    struct poly returns; /* The first `order` + 1 terms of 1 / D, each times `den`. */
    mpz_t den;
};

/* The cycles borrow the player. Their counts are guesses until cycles_count() has found them. */
void cycles_init(struct cycles *cycles, const struct player *player);
void cycles_count(struct cycles *cycles, struct work *work);
void cycles_clear(struct cycles *cycles);

/* Works out the returns in the task's arithmetic, which is exact or of residues. Returns false
 * after an error. The price includes the counting. */
bool cycles_find_returns(struct cycles *cycles, struct task *task);
struct price cycles_price(const struct player *player, struct cycle_counts counts,
                          const struct arithmetic *arith);

/* Returns a new vector with the `order` + 1 coefficients of D. */
struct vector cycles_determinant(const struct cycles *cycles, struct semiring *ring);

#endif
