/* The totals that one player can reach, as the engine for chains finds them, and what only a proof
 * needs to know of them. */
#ifndef NEW21_PROOF_GAME_TOTALS_H
#define NEW21_PROOF_GAME_TOTALS_H

#include "engine/board/player.h"
#include "engine/chain/graph.h"

#define ANY_DRAWS UINT64_MAX

/* The most moves that a proof's table may have. A total counts as its own moves and as
 * MOVES_A_TOTAL more, since the checker must also read its entry in the table. */
enum { MOST_MOVES = 1000000, MOVES_A_TOTAL = 30 };

/* The totals on which play goes on are the graph's states from 1 to `count`. Each has an edge for
 * each face. An array for the totals is indexed by these states, so its entry 0 is unused. */
struct totals {
    struct player player;
    struct graph graph;
    uint32_t count;
    uint64_t *depths; /* for each total, the fewest draws that lead to it */
    size_t faces;
    bool are_too_many; /* the search ended at the first total past MOST_MOVES */
    struct meter *meter;
    double bytes_before; /* what the meter held before the search */
};

/* Finds the totals that play can reach in fewer than `draws` draws. Play begins at the start of
 * this row of the question, or at every start if the question has a range of starts. The totals
 * borrow the question, the moves and the meter.
 *
 * Returns false after an error, or if they are too many. Clear them in any case, which also tells
 * the meter that all memory counted since this call has been freed. */
bool totals_find(struct totals *totals, const struct question *question, uint64_t row,
                 const struct moves *moves, uint64_t draws, struct meter *meter);
void totals_clear(struct totals *totals);

int64_t total_of(const struct totals *totals, uint32_t state);

/* The state to which a face leads. It is TO_END if play is over, and it is above `count` for any
 * other total that play does not reach in time. */
uint32_t state_after(const struct totals *totals, uint32_t state, size_t face);

/* The outcome of a face that ends play. */
int64_t outcome_after(const struct totals *totals, uint32_t state, size_t face);

/* The most draws that play can make. It is ANY_DRAWS if there is a cycle, if play can leave the
 * totals that were found, or after an error, which is left in the meter. */
uint64_t longest_play(const struct totals *totals);

/* How many different outcomes are at most `upto`. */
size_t count_outcomes(const struct totals *totals, int64_t upto);

#endif
