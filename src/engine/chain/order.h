/* The order in which a graph's states are solved. It is found once, for all arithmetics.
 *
 * A component is a largest set of states that can all reach each other. The components are listed
 * so that every edge between two of them leads to a later one. A state's *place* is its index in
 * that list, so the states of a component have places in a row. Those places are its *block*. */
#ifndef NEW21_ENGINE_CHAIN_ORDER_H
#define NEW21_ENGINE_CHAIN_ORDER_H

#include "engine/chain/graph.h"

/* The entries that are not 0 when a component's states are eliminated in their order. Rows and
 * columns are numbered from the component's first place. */
struct pattern {
    /* Row i has the entries of `columns` from `rows[i].first` to before `rows[i + 1].first`. The
     * diagonal is left out. The columns above i begin at `rows[i].upper`. Those below i come first,
     * and j comes before k among them if row j has the column k above its diagonal. */
    struct pattern_row {
        size_t first, upper;
    } * rows;
    uint32_t *columns;
    double products;  /* How many the elimination takes. */
    double roundings; /* What the elimination adds to the error bound of each solution. */
};

/* Most components are one state. Only the others have a `struct component`. */
struct component {
    uint32_t first, size;   /* Its states have these places. */
    struct pattern pattern; /* Its `rows` are NULL until find_pattern() has been called. */
};

struct order {
    const struct graph *graph;
    bool without_gains; /* An edge with a gain is taken to leave the graph. */
    uint32_t *states;   /* The state in each place. */
    uint32_t *places;   /* The place of each state. */
    /* For each place, 0 if its state is alone, and else 1 more than an index into `components`. */
    uint32_t *membership;
    struct component *components;
    size_t component_count;
    /* For each place, whether it is in a trap, which is a component that no edge leaves. */
    bool *trapped;
    bool has_trap;
};

/* The order borrows the graph. Returns false after an error, and must be released in either
 * case. */
bool order_find(struct order *order, const struct graph *graph, bool without_gains,
                struct meter *meter);
void order_free(struct order *order);

/* The places of one component, even if it is a single state. */
struct block {
    uint32_t first, size;
};

static inline struct block block_at(const struct order *order, uint32_t place)
{
    if (!order->membership[place])
        return (struct block){place, 1};
    const struct component *component = &order->components[order->membership[place] - 1];
    return (struct block){component->first, component->size};
}

/* Reorders the states of a block so that every edge between two of them leads to an earlier place,
 * or to one of the last few. Every cycle passes through those last states, which are the *hubs*.
 * Returns how many there are. */
uint32_t find_hubs(struct order *order, struct block block);

/* Reorders the states within a component so that eliminating them fills few entries, and sets its
 * pattern. This is quick if the component has few hubs, and otherwise calls the next function.
 * Returns false after an error. */
bool find_pattern(struct order *order, struct component *component, double product_seconds,
                  struct meter *meter);

/* The same for any component. It gives up as soon as the elimination, at this many seconds for each
 * product, would pass the limit. */
bool order_by_markowitz(struct order *order, struct component *component, double product_seconds,
                        struct meter *meter);

/* Whether the order takes this edge as one between two states. */
static inline bool order_follows(const struct order *order, struct edges edges, uint32_t edge)
{
    return is_state(edges.to[edge]) && !(order->without_gains && edges.terms[edge].gain);
}

/* Where in the block the edge leads, counted from the block's first place. For an edge that leaves
 * the block, this is the block's size. */
static inline uint32_t column_of(const struct order *order, struct block block, struct edges edges,
                                 uint32_t edge)
{
    if (!order_follows(order, edges, edge))
        return block.size;
    uint32_t column = order->places[edges.to[edge]] - block.first;
    return column < block.size ? column : block.size;
}

static inline bool stays_in(const struct order *order, struct block block, struct edges edges,
                            uint32_t edge)
{
    return column_of(order, block, edges, edge) < block.size;
}

static inline struct edges edges_at(const struct order *order, uint32_t place)
{
    return edges_of(order->graph, order->states[place]);
}

/* How many edges the block's states have. */
static inline size_t edge_count_in(const struct order *order, struct block block)
{
    size_t count = 0;
    for (uint32_t i = 0; i < block.size; i++)
        count += edges_at(order, block.first + i).count;
    return count;
}

#endif
