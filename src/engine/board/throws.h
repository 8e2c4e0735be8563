/* The chain of a player whose die explodes, taken one throw at a time.
 *
 * Let the die's generating function be N(z) / (T - E(z)), where no term of N or E is negative. A
 * throw then ends the draw with a face of N, or it flies on by a face of E and is followed by
 * another. So a state is a total from which the die is thrown, whether or not a draw has begun. A
 * flight obeys no rule and is no draw, and the chain has as few moves as the die has faces.
 *
 * The states from k on are the top. Only a flight leads there, and the rest of its draw is then
 * made at one go, with the die's lumped law. */
#ifndef NEW21_ENGINE_BOARD_THROWS_H
#define NEW21_ENGINE_BOARD_THROWS_H

#include "engine/board/player.h"

/* Whether this chain can serve the question, and is the better one. It serves only a sweep. */
bool goes_by_throws(const struct question *question);

/* These stand for moves_price(), moves_init() and player_init(). */
struct price throws_price(const struct question *question, enum side_of_race side);
enum cause throws_init(struct moves *moves, const struct question *question, enum side_of_race side,
                       struct work *work);
void thrower_init(struct player *player, const struct question *question, uint64_t row,
                  enum side_of_race side, const struct moves *moves);

#endif
