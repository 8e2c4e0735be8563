/* Builds the row of a state from the moves of one draw. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_DRAW_H
#define NEW21_ENGINE_BOARD_SWEEP_DRAW_H

#include "engine/board/sweep/front.h"

/* The first takes a row with what a move from a state pays by itself. The second adds one move from
 * a state to a row, and the third adds an end of play that has this chance. */
struct vector begin_draw(struct front *front, int64_t state);
void add_move(struct front *front, struct vector row, int64_t state, size_t move);
void add_ending(const struct front *front, struct vector row, int64_t outcome,
                struct vector chance);

/* Adds all moves from the front's state to the row. Moves that stay there may be added to the
 * front's `loop` instead, and the call returns whether any were. */
bool add_moves(struct front *front, struct vector row);

#endif
