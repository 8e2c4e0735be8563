/* Ranks show that play can end, whatever the players choose.
 *
 * Call an edge an *exit* if it leads to no state, or to a leaky one. A state is *leaky* if chance
 * picks there and it has an exit, or if it is a choice and all its edges are exits. The *rank* of a
 * leaky state is 1 more than that of the target of one exit: the lowest where chance picks, and the
 * highest at a choice. The end of play and a rejection count as 0 here.
 *
 * A state that is not leaky has the rank 0. From there the players can keep play going for ever. */
#ifndef NEW21_ENGINE_CHAIN_RANKS_H
#define NEW21_ENGINE_CHAIN_RANKS_H

#include "engine/chain/graph.h"

/* Returns a new array with the rank of each state, or NULL after an error. */
uint32_t *find_ranks(const struct graph *graph, struct meter *meter);

#endif
