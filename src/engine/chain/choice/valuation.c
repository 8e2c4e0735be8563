#include "engine/chain/choice/valuation.h"

#include "base/alloc.h"
#include "engine/chain/subgraph.h"
#include "engine/chain/values.h"

#include <stdlib.h>

bool valuation_init(struct valuation *valuation, const struct order *order, const uint32_t *policy,
                    struct ring *ring)
{
    const struct graph *graph = order->graph;
    *valuation = (struct valuation){
        order, policy, .signs = graph->loses_on_the_way || graph->least_last_gain < 0 ? SIGNS : 1};
    for (unsigned sign = 0; sign < valuation->signs; sign++) {
        valuation->values[sign] = numbers_new(ring, graph->count);
        if (!valuation->values[sign])
            return false;
    }
    return true;
}

void valuation_clear(struct valuation *valuation, struct ring *ring)
{
    for (unsigned sign = 0; sign < valuation->signs; sign++)
        numbers_free(ring, valuation->values[sign], valuation->order->graph->count);
}

static uint64_t distance(int64_t a, int64_t b)
{
    return (uint64_t)higher(a, b) - (uint64_t)lower(a, b);
}

/* Sets a state's numbers to the weighted sum of its gains and of the values outside its block.
 * Returns whether an edge stays within the block. */
static bool set_constant(const struct valuation *valuation, struct block block, uint32_t state,
                         struct ring *ring)
{
    union number *const *values = valuation->values;
    struct edges edges = edges_taken(valuation->order->graph, valuation->policy, state);
    bool stays = false;
    for (unsigned sign = 0; sign < valuation->signs; sign++)
        number_set_zero(ring, &values[sign][state]);
    for (uint32_t edge = 0; edge < edges.count; edge++) {
        const struct term *term = &edges.terms[edge];
        if (term->gain)
            number_add_whole(ring, &values[term->gain > 0 ? PLUS : MINUS][state], term->weight,
                             distance(term->gain, 0));
        if (stays_in(valuation->order, block, edges, edge))
            stays = true;
        else if (is_state(edges.to[edge]))
            for (unsigned sign = 0; sign < valuation->signs; sign++)
                number_add_product(ring, &values[sign][state], &values[sign][edges.to[edge]],
                                   term->weight);
    }
    return stays;
}

/* Under one policy the block is a chain of its own, with fewer edges and often smaller components.
 * The numbers of its states are moved together, solved for, and moved back. */
static bool solve_chain(const struct valuation *valuation, struct block block, struct ring *ring)
{
    const struct order *order = valuation->order;
    struct selection selection = {order->states + block.first, block.size, order->places,
                                  block.first};
    size_t count = (size_t)valuation->signs * block.size;
    double bytes = (double)(count * sizeof(union number));
    struct graph chain;
    bool going = subgraph_init(&chain, order->graph, &selection, valuation->policy, ring->meter) &&
                 meter_spend(ring->meter, 0, bytes);
    if (going) {
        union number *moved = allocate(count, sizeof *moved);
        union number *arrays[SIGNS] = {moved, moved + block.size};
        for (unsigned sign = 0; sign < valuation->signs; sign++)
            for (uint32_t i = 0; i < block.size; i++)
                arrays[sign][i] = valuation->values[sign][selection.states[i]];
        going = solve_values(arrays, valuation->signs, &chain, ring) &&
                meter_spend(ring->meter, 0, -bytes);
        for (unsigned sign = 0; sign < valuation->signs; sign++)
            for (uint32_t i = 0; i < block.size; i++)
                valuation->values[sign][selection.states[i]] = arrays[sign][i];
        free(moved);
    }
    subgraph_free(&chain, ring->meter);
    return going;
}

bool evaluate_block(const struct valuation *valuation, struct block block, struct ring *ring)
{
    const uint32_t *states = valuation->order->states + block.first;
    bool stays = false;
    for (uint32_t i = 0; i < block.size; i++) {
        stays |= set_constant(valuation, block, states[i], ring);
        if (!ring_pay(ring))
            return false;
    }
    if (stays || block.size > 1)
        return solve_chain(valuation, block, ring);
    for (unsigned sign = 0; sign < valuation->signs; sign++)
        number_divide(ring, &valuation->values[sign][*states],
                      edges_of(valuation->order->graph, *states).total);
    return true;
}

/* An option is worth its gain plus the value of its target. Nothing may be subtracted, so a part
 * MINUS of one option is added to the sum of the other. */
enum comparison compare_options(const struct valuation *valuation, struct edges options,
                                const uint32_t pair[2], union number sums[2], struct ring *ring)
{
    int64_t first_gain = options.terms[pair[0]].gain, second_gain = options.terms[pair[1]].gain;
    if (options.to[pair[0]] == options.to[pair[1]])
        return first_gain > second_gain ? GREATER : first_gain < second_gain ? SMALLER : TIED;
    number_set_zero(ring, &sums[0]);
    number_set_zero(ring, &sums[1]);
    if (first_gain != second_gain)
        number_add_whole(ring, &sums[first_gain < second_gain], options.total,
                         distance(first_gain, second_gain));
    for (unsigned side = 0; side < 2; side++) {
        uint32_t target = options.to[pair[side]];
        for (unsigned sign = 0; sign < valuation->signs && is_state(target); sign++)
            number_add(ring, &sums[side ^ sign], &valuation->values[sign][target]);
    }
    return number_compare(ring, &sums[0], &sums[1]);
}
