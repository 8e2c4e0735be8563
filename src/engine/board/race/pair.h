/* The chain of two players who move in turn. Its outcome is 1 if the first player is done first,
 * and else 0. */
#ifndef NEW21_ENGINE_BOARD_RACE_PAIR_H
#define NEW21_ENGINE_BOARD_RACE_PAIR_H

#include "engine/board/player.h"

struct pair_of_players {
    struct chain chain;
    const struct player *first, *second;
    struct moves both;
};

/* This only counts the states and the moves, which is enough for a price. The pair borrows the
 * players, whose layouts must have no stretches. */
void pair_init(struct pair_of_players *pair, const struct player *first,
               const struct player *second);
void pair_clear(struct pair_of_players *pair);

/* Lists the states and the moves, as a sweep needs them. */
void pair_list(struct pair_of_players *pair);
struct price pair_list_price(const struct pair_of_players *pair);

#endif
