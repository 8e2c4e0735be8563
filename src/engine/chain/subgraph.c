#include "engine/chain/subgraph.h"

#include "base/alloc.h"

#include <stdlib.h>

static const double EDGE_SECONDS = 5e-9;

struct selection selection_new(const struct graph *graph)
{
    return (struct selection){allocate(graph->count, sizeof(uint32_t)), 0,
                              allocate(graph->count, sizeof(uint32_t)), 1};
}

void selection_free(struct selection *selection)
{
    free(selection->states);
    free(selection->places);
}

void select_reachable(struct selection *selection, const struct graph *graph,
                      const uint32_t *policy)
{
    for (uint32_t i = 0; i < selection->count; i++) {
        struct edges edges = edges_taken(graph, policy, selection->states[i]);
        for (uint32_t edge = 0; edge < edges.count; edge++)
            if (is_state(edges.to[edge]))
                select_state(selection, edges.to[edge]);
    }
}

static uint32_t target_in(const struct selection *selection, uint32_t target)
{
    if (!is_state(target))
        return target;
    uint32_t number = selection->places[target] - selection->first;
    return number < selection->count ? number : TO_END;
}

/* A state's total stands just before its terms. That holds for the one option that a policy takes,
 * too, as the weight of the option before it is 1. */
bool subgraph_init(struct graph *part, const struct graph *whole, const struct selection *selection,
                   const uint32_t *policy, struct meter *meter)
{
    *part = EMPTY_GRAPH;
    size_t edge_count = 0;
    for (uint32_t i = 0; i < selection->count; i++)
        edge_count += edges_taken(whole, policy, selection->states[i]).count;
    part->bytes =
        (double)(selection->count * sizeof *part->nodes + edge_count * sizeof *part->targets);
    if (!meter_spend(meter, (double)edge_count * EDGE_SECONDS, part->bytes))
        return false;
    part->count = selection->count;
    part->nodes = allocate(part->count + 1, sizeof *part->nodes);
    part->targets = allocate(edge_count, sizeof *part->targets);
    part->terms = whole->terms;
    for (uint32_t i = 0; i < part->count; i++) {
        struct graph_node *node = &part->nodes[i];
        struct edges edges = edges_taken(whole, policy, selection->states[i]);
        node->first_term = (uint32_t)(edges.terms - 1 - whole->terms) & TERM_MASK;
        if (!policy)
            node->chooser = whole->nodes[selection->states[i]].chooser;
        part->choice_count += node->chooser != BY_CHANCE;
        for (uint32_t edge = 0; edge < edges.count; edge++)
            set_edge(part, node->first_edge + edge, target_in(selection, edges.to[edge]),
                     edges.terms[edge].gain);
        node[1].first_edge = node->first_edge + edges.count;
    }
    return true;
}

void subgraph_free(struct graph *part, struct meter *meter)
{
    free(part->nodes);
    free(part->targets);
    meter->used.bytes -= part->bytes;
}

bool graph_restrict(struct graph *graph, const uint32_t *policy, struct meter *meter)
{
    double scratch_bytes = (double)graph->count * SELECTION_BYTES;
    if (!meter_spend(meter, 0, scratch_bytes))
        return false;
    struct selection selection = selection_new(graph);
    select_state(&selection, 0);
    select_reachable(&selection, graph, policy);
    struct graph chain;
    bool made = subgraph_init(&chain, graph, &selection, policy, meter);
    selection_free(&selection);
    if (!made)
        return false;
    double freed = (double)(graph->count * sizeof *graph->nodes +
                            edge_count_of(graph) * sizeof *graph->targets);
    chain.bytes += graph->bytes - freed;
    chain.term_count = graph->term_count;
    graph->terms = NULL;
    graph->term_count = 0;
    graph_free(graph);
    *graph = chain;
    return meter_spend(meter, 0, -scratch_bytes - freed);
}
