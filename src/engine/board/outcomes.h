/* The outcomes with which play on a board may end. A law has a column for each. */
#ifndef NEW21_ENGINE_BOARD_OUTCOMES_H
#define NEW21_ENGINE_BOARD_OUTCOMES_H

#include "engine/board/player.h"
#include "game/numbers.h"

/* The outcome that stands for this one. A range of n cannot tell apart the outcomes up to its first
 * n, nor those above its last, and so needs only one column for each of those groups. */
int64_t as_asked(const struct question *question, int64_t outcome);

/* Returns a new set with the outcomes of all moves and starts, each as asked. Play may be unable to
 * come to some of them. */
struct numbers list_outcomes(const struct question *question, const struct chain *chain,
                             struct work *work);

/* Roughly how many outcomes play can have from one start. Only a price rests on this. */
double guess_outcomes(const struct player *player);

#endif
