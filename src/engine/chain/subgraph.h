/* Makes a graph of some states of another, with all their edges or with those of a policy. */
#ifndef NEW21_ENGINE_CHAIN_SUBGRAPH_H
#define NEW21_ENGINE_CHAIN_SUBGRAPH_H

#include "engine/chain/graph.h"

/* A selection numbers some states of a graph from 0. A state's number is its entry in `places` less
 * `first`, and is `count` or more if the state is not selected. */
struct selection {
    uint32_t *states, count;
    uint32_t *places, first;
};

/* Returns an empty selection, which takes this many bytes for each state of the graph. Its `first`
 * is 1, so an entry of 0 in `places` stands for a state that is not selected. */
enum { SELECTION_BYTES = 2 * sizeof(uint32_t) };
struct selection selection_new(const struct graph *graph);
void selection_free(struct selection *selection);

static inline void select_state(struct selection *selection, uint32_t state)
{
    if (selection->places[state])
        return;
    selection->states[selection->count++] = state;
    selection->places[state] = selection->count;
}

/* Adds all states that play can reach from the selected ones. A NULL policy takes every option. */
void select_reachable(struct selection *selection, const struct graph *graph,
                      const uint32_t *policy);

/* Sets `part` to the selected states. Under a policy it has no choices. An edge that leaves the
 * selection leads to the end. The part borrows the terms of the whole. Returns false after an
 * error. In either case subgraph_free() releases the part, and tells the meter. */
bool subgraph_init(struct graph *part, const struct graph *whole, const struct selection *selection,
                   const uint32_t *policy, struct meter *meter);
void subgraph_free(struct graph *part, struct meter *meter);

/* Cuts a graph down to the chain that play follows under a policy. Returns false after an error. */
bool graph_restrict(struct graph *graph, const uint32_t *policy, struct meter *meter);

#endif
