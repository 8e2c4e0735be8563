#include "engine/chain/ranks.h"

#include "base/alloc.h"

#include <stdlib.h>

static const double EDGE_SECONDS = 15e-9;

/* The edges that lead to each state. Those of state i come from `sources[first[i]]` and on. */
struct reversal {
    uint32_t *first, *sources;
};

static struct reversal reverse(const struct graph *graph, struct work *work)
{
    uint32_t edge_count = edge_count_of(graph);
    struct reversal reversal = {allocate(graph->count + 1, sizeof(uint32_t)),
                                allocate(edge_count, sizeof(uint32_t))};
    for (uint32_t edge = 0; edge < edge_count; edge++)
        if (is_state(graph->targets[edge]))
            reversal.first[graph->targets[edge]]++;
    for (uint32_t state = 0; state < graph->count; state++)
        reversal.first[state + 1] += reversal.first[state];
    for (uint32_t state = 0; state < graph->count && !work_stopped(work); state++) {
        struct edges edges = edges_of(graph, state);
        for (uint32_t edge = 0; edge < edges.count; edge++)
            if (is_state(edges.to[edge]))
                reversal.sources[--reversal.first[edges.to[edge]]] = state;
    }
    return reversal;
}

/* How many more exits the state needs to be leaky, while no state is known to be leaky. */
static uint32_t edges_lacking(const struct graph *graph, uint32_t state)
{
    struct edges edges = edges_of(graph, state);
    uint32_t onward = 0;
    for (uint32_t edge = 0; edge < edges.count; edge++)
        onward += is_state(edges.to[edge]);
    return chooser_of(graph, state) == BY_CHANCE ? onward == edges.count : onward;
}

/* The search goes backwards from the end, breadth first, so it finds the lowest ranks first. */
static void rank_states(uint32_t *ranks, const struct graph *graph, struct work *work)
{
    struct reversal reversal = reverse(graph, work);
    uint32_t *lacking = allocate(graph->count, sizeof *lacking);
    uint32_t *leaky = allocate(graph->count, sizeof *leaky), count = 0;
    for (uint32_t state = 0; state < graph->count; state++) {
        lacking[state] = edges_lacking(graph, state);
        if (lacking[state] == 0)
            ranks[leaky[count++] = state] = 1;
    }
    for (uint32_t i = 0; i < count && !work_stopped(work); i++) {
        for (uint32_t at = reversal.first[leaky[i]]; at < reversal.first[leaky[i] + 1]; at++) {
            uint32_t source = reversal.sources[at];
            if (lacking[source] > 0 && --lacking[source] == 0)
                ranks[leaky[count++] = source] = ranks[leaky[i]] + 1;
        }
    }
    free(leaky);
    free(lacking);
    free(reversal.first);
    free(reversal.sources);
}

uint32_t *find_ranks(const struct graph *graph, struct meter *meter)
{
    double edges = edge_count_of(graph);
    double scratch_bytes = (4.0 * graph->count + edges) * sizeof(uint32_t);
    if (!meter_spend(meter, edges * EDGE_SECONDS, scratch_bytes))
        return NULL;
    uint32_t *ranks = allocate(graph->count, sizeof *ranks);
    rank_states(ranks, graph, meter->work);
    if (meter_spend(meter, 0, -scratch_bytes))
        return ranks;
    free(ranks);
    return NULL;
}
