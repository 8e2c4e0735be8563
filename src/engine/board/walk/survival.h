/* The chances that play is still going after t draws, and that it ended with the last of them.
 *
 * Call them u and f. Once play has forgotten its start, f = r u at every state, for the same odds
 * r. A draw takes means, so that stays true, and u falls by the factor 1 + r with every further
 * draw. The rest of the law is then geometric, and needs no walk. docs/boards.md has the
 * errors. */
#ifndef NEW21_ENGINE_BOARD_WALK_SURVIVAL_H
#define NEW21_ENGINE_BOARD_WALK_SURVIVAL_H

#include "engine/board/walk/walk.h"

/* If the walk has made N roundings, then states may differ from the geometric law by TOLERANCE N of
 * them. A result that uses that law errs by less than TAIL_ROUNDINGS N. */
enum { TOLERANCE = 8, TAIL_ROUNDINGS = 64 };

struct survival {
    struct walk walk;
    double tolerance;            /* in roundings */
    struct vector going, ending; /* u and f */
    /* survival_fit() sets the odds, and the stray: how far any later u may lie from the geometric
     * law, beyond the tolerance. */
    struct vector odds, stray, scratch;
};

/* The ring must be one of reals, and `roundings` is N. */
void survival_init(struct survival *survival, const struct player *player, double draws,
                   double roundings, struct semiring *ring);
void survival_clear(struct survival *survival);

void survival_step(struct survival *survival);

/* Whether `small` is within the tolerance of nothing, beside `large`. */
bool is_negligible(const struct survival *survival, struct vector small, struct vector large);

/* Whether the law is geometric from here on, with a stray that is negligible beside 1. */
bool survival_fit(struct survival *survival);

/* After a fit, sets `chance` to 1 - (1 + r)^-draws. */
void survival_set_end_within(const struct survival *survival, struct vector chance, uint64_t draws);

/* Whether a walk is due to be looked at after this many draws. It is at every 16th draw at first,
 * and later at four in each doubling. */
static inline bool is_checkpoint(uint64_t draws)
{
    return draws % greater(16, (UINT64_C(1) << bit_length(draws)) / 8) == 0;
}

#endif
