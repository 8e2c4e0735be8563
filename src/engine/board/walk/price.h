/* What a walk will cost. No answer rests on anything here. */
#ifndef NEW21_ENGINE_BOARD_WALK_PRICE_H
#define NEW21_ENGINE_BOARD_WALK_PRICE_H

#include "engine/board/numbers/choice.h"
#include "engine/board/player.h"

/* For a walk over this many states that makes some draws at once, and then some single steps. */
struct counts walk_counts(const struct player *player, double states, double at_once, double steps);

/* Whether many draws at once are cheaper by powers of the matrix than by single steps. */
bool squaring_pays(const struct player *player, double states, double draws);

/* Guesses for play that makes steady headway: the draws in which it crosses the board, and those
 * after which it is over or has forgotten its start, to this precision. */
double draws_to_cross(const struct player *player);
double draws_to_mix(const struct player *player, uint64_t precision);

/* A walk may go on for this long in the hope of a geometric tail, before it is refused. */
#define TRIAL_SECONDS 0.5

#endif
