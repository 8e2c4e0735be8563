/* The chain of one player on a board. */
#ifndef NEW21_ENGINE_BOARD_PLAYER_H
#define NEW21_ENGINE_BOARD_PLAYER_H

#include "engine/board/chain.h"

struct player {
    struct chain chain;
    struct board board;
    struct reach reach;
    enum subject subject;
    int64_t start; /* The total of the chain's first start. */
    uint64_t row;  /* The row of the question, or 0 if the chain serves a range of starts. */
};

/* Makes the chain for this row of the question, or for all rows if the question has a range of
 * starts. The player borrows the question and the moves, which are NULL in a plan. */
void player_init(struct player *player, const struct question *question, uint64_t row,
                 enum side_of_race side, const struct moves *moves);
void player_clear(struct player *player);

/* This is player_init() for moves that have another reach than the die's. */
void player_init_for(struct player *player, const struct question *question, uint64_t row,
                     enum side_of_race side, const struct moves *moves, struct reach reach);

/* Where a draw of this face leads. */
struct place player_move(const struct player *player, int64_t state, int64_t face);

#endif
