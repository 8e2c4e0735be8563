/* A graph is a model that has been explored: its states are numbered, and its arcs are stored as
 * edges with whole weights. */
#ifndef NEW21_ENGINE_CHAIN_GRAPH_H
#define NEW21_ENGINE_CHAIN_GRAPH_H

#include "base/integer.h"
#include "base/string_set.h"
#include "game/model.h"

/* A larger graph is refused. Either limit is reached within a few seconds. */
enum { MOST_STATES = 5000000, MOST_EDGES = 30000000 };
enum { TERM_BITS = 30, TERM_MASK = (1 << TERM_BITS) - 1 };

/* An edge leads to the number of a state, or to one of these. */
#define TO_END UINT32_MAX
#define TO_REJECTION (UINT32_MAX - 1)

/* What an edge has besides its target. Its chance is its weight over the *total* of its state,
 * which is the sum of the weights of that state's edges. */
struct term {
    mpz_t weight;
    int64_t gain;
};

struct graph {
    uint32_t count; /* The number of states. State 0 is the start. */
    /* The bytes of each state, by its number. Solving needs none, so the set may be cleared. */
    struct string_set states;

    struct graph_node {
        uint32_t first_edge; /* An index into `targets`. A last node marks the end of those. */
        /* An index into `terms`, where the state's total is followed by a term for each edge.
         * States whose arcs have the same chances and gains share their terms. */
        unsigned first_term : TERM_BITS;
        /* An enum chooser. The weights and the total of a choice are all 1. */
        unsigned chooser : 2;
    } * nodes;
    uint32_t *targets;
    struct term *terms;
    size_t term_count;
    double bytes; /* The memory of these three arrays. */

    bool has_end, has_rejection;
    bool gains_on_the_way, loses_on_the_way; /* An edge to a state has a gain above 0, or below. */
    int64_t least_last_gain, most_last_gain; /* Of the edges to the end. */
    uint32_t choice_count;
};

/* Finds all the states that play can reach, breadth first. Returns false after an error. The graph
 * must be released in either case. A step that returns false with no error ends the search too, and
 * leaves the first `count` states with their edges. */
bool graph_explore(struct graph *graph, struct model *model, struct meter *meter);

/* The same, but it also ends with no error as soon as the graph has more than this many edges. */
bool graph_explore_up_to(struct graph *graph, struct model *model, size_t edges,
                         struct meter *meter);
void graph_free(struct graph *graph);

static inline uint32_t edge_count_of(const struct graph *graph)
{
    return graph->nodes[graph->count].first_edge;
}

/* The edges that leave one state, in the order of the model's arcs. */
struct edges {
    uint32_t count;
    const uint32_t *to;
    const struct term *terms;
    mpz_srcptr total; /* The sum of their weights. */
};

static inline struct edges edges_of(const struct graph *graph, uint32_t state)
{
    const struct graph_node *node = &graph->nodes[state];
    const struct term *total = &graph->terms[node->first_term];
    return (struct edges){node[1].first_edge - node->first_edge, graph->targets + node->first_edge,
                          total + 1, total->weight};
}

static inline void get_chance_of_edge(mpq_t chance, struct edges edges, uint32_t edge)
{
    mpq_set_num(chance, edges.terms[edge].weight);
    mpq_set_den(chance, edges.total);
    mpq_canonicalize(chance);
}

static inline enum chooser chooser_of(const struct graph *graph, uint32_t state)
{
    return (enum chooser)graph->nodes[state].chooser;
}

/* The edges that play may take from a state under a policy. A policy has an entry for each state,
 * and that of a choice is the index of the edge that is taken. A NULL policy takes every edge. */
static inline struct edges edges_taken(const struct graph *graph, const uint32_t *policy,
                                       uint32_t state)
{
    struct edges edges = edges_of(graph, state);
    if (!policy || chooser_of(graph, state) == BY_CHANCE)
        return edges;
    return (struct edges){1, edges.to + policy[state], edges.terms + policy[state], edges.total};
}

static inline bool is_state(uint32_t target)
{
    return target < TO_REJECTION;
}

#define EMPTY_GRAPH ((struct graph){.least_last_gain = INT64_MAX, .most_last_gain = INT64_MIN})

/* Stores an edge, and notes what kinds of edge the graph has. */
static inline void set_edge(struct graph *graph, size_t edge, uint32_t target, int64_t gain)
{
    graph->targets[edge] = target;
    if (is_state(target)) {
        graph->gains_on_the_way |= gain > 0;
        graph->loses_on_the_way |= gain < 0;
    } else if (target == TO_END) {
        graph->has_end = true;
        graph->least_last_gain = lower(graph->least_last_gain, gain);
        graph->most_last_gain = higher(graph->most_last_gain, gain);
    } else {
        graph->has_rejection = true;
    }
}

#endif
