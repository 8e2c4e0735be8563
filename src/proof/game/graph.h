/* The totals that one player can reach, and the moves between them. */
#ifndef NEW21_PROOF_GAME_GRAPH_H
#define NEW21_PROOF_GAME_GRAPH_H

#include "engine/board/chain.h"

#define ANY_DRAWS UINT64_MAX

/* No checker gets through more in time. A total costs it as much as some moves. */
enum { MOST_MOVES = 1000000, MOVES_A_TOTAL = 30 };

struct graph {
    struct player player;
    struct numbers totals; /* on which play goes on. They rise, and are known by their index */
    uint64_t *depths;      /* of each: the fewest draws that lead to it */
    size_t faces;
    bool is_too_large; /* the search ended at the first total past MOST_MOVES */
};

/* Of the totals that fewer than `draws` lead to: from this row of the question, or from all if it
 * has a range of starts. It borrows the question and the moves. */
void graph_init(struct graph *graph, const struct question *question, uint64_t row,
                const struct moves *moves, uint64_t draws);
void graph_clear(struct graph *graph);

/* Of searching the graphs of all its rows, for as long as a checker could keep up. */
struct price graphs_price(const struct question *question, const struct moves *moves);

/* It holds an outcome, or else an index, which is the count of totals for one that is not listed.
 */
struct place graph_move(const struct graph *graph, size_t index, size_t face);

/* The most draws that play can make from listed totals, or ANY_DRAWS. */
uint64_t graph_longest_play(const struct graph *graph);

/* How many outcomes there are, up to this one. */
size_t graph_outcomes(const struct graph *graph, int64_t upto);

/* A new array: from each total, the fewest draws that end play, or 0 if none do. */
uint64_t *graph_ranks(const struct graph *graph);

#endif
