/* Builds the row of a state from the moves of one draw. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_DRAW_H
#define NEW21_ENGINE_BOARD_SWEEP_DRAW_H

#include "engine/board/sweep/front.h"

/* Takes a row from the front, and puts in what a move from this state pays by being a draw. */
struct vector begin_draw(struct front *front, int64_t state);

/* Adds one move from a state to a row. */
void add_move(struct front *front, struct vector row, int64_t state, size_t move);

/* Adds an end of play that has this chance to a row. */
void add_ending(const struct front *front, struct vector row, int64_t outcome,
                struct vector chance);

/* Adds all moves from the front's state to the row. Moves that stay there may be added to the
 * front's `loop` instead, and the call returns whether any were. */
bool add_moves(struct front *front, struct vector row);

#endif
