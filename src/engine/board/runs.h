/* A run is some faces in a row that have equal weights. A window sums its moves at one go. */
#ifndef NEW21_ENGINE_BOARD_RUNS_H
#define NEW21_ENGINE_BOARD_RUNS_H

#include "dice/expression.h"
#include "engine/board/moves.h"

/* A window costs about as much as this many single moves, so no shorter run is listed. */
enum { SHORTEST_RUN = 4 };

/* Roughly what the moves of one state cost, counted in single moves. */
static inline double moves_a_state(struct reach reach)
{
    return fmin(reach.count, SHORTEST_RUN * reach.runs + fmax(-(double)reach.least, 0));
}

/* Lists the runs among the faces above 0. */
void find_runs(struct moves *moves);

/* A guess at how many runs the law of this expression has, however short they are. It errs upward,
 * and may be infinite. No value past `most` is counted. */
double guess_runs(const struct expression *expression, double most);

#endif
