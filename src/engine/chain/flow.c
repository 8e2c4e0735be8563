#include "engine/chain/flow.h"

#include "base/alloc.h"

#include <stdlib.h>

static cell new_cell(struct flow *flow)
{
    if (flow->unused_count > 0)
        return flow->unused[--flow->unused_count];
    flow->numbers = make_room(flow->numbers, flow->count, &flow->capacity, sizeof *flow->numbers);
    number_init(flow->systems.ring, &flow->numbers[flow->count]);
    return (cell)flow->count++;
}

void flow_init(struct flow *flow, struct order *order, struct ring *ring)
{
    *flow = (struct flow){0};
    systems_init(&flow->systems, order, ring);
    new_cell(flow); /* This uses up the name 0. */
}

void flow_clear(struct flow *flow)
{
    numbers_free(flow->systems.ring, flow->numbers, flow->count);
    numbers_free(flow->systems.ring, flow->visits, flow->visit_count);
    free(flow->unused);
    systems_clear(&flow->systems);
}

union number *flow_number(struct flow *flow, cell *name)
{
    if (!*name)
        *name = new_cell(flow);
    return &flow->numbers[*name];
}

static void give_up(struct flow *flow, cell name)
{
    number_set_zero(flow->systems.ring, &flow->numbers[name]);
    if (flow->unused_count == flow->unused_capacity)
        flow->unused = make_room(flow->unused, flow->unused_count, &flow->unused_capacity,
                                 sizeof *flow->unused);
    flow->unused[flow->unused_count++] = name;
}

void flow_pour(struct flow *flow, cell *into, cell from)
{
    if (!*into) {
        *into = from;
        return;
    }
    number_add(flow->systems.ring, &flow->numbers[*into], &flow->numbers[from]);
    give_up(flow, from);
}

bool block_has_mass(const struct order *order, struct block block, const cell *masses)
{
    for (uint32_t i = 0; i < block.size; i++)
        if (masses[order->states[block.first + i]])
            return true;
    return false;
}

/* Fractions only get longer, so their present length shows early that a pass over the whole graph
 * is hopeless. If they go on growing as they have, their mean length in the rest of the pass is
 * (1 + done) / (2 done) times the present one. We count on no more than MOST_GROWTH times. */
static bool rest_fits(const struct flow *flow, struct block block)
{
    enum { MOST_GROWTH = 4 };
    const struct ring *ring = flow->systems.ring;
    const struct graph *graph = flow->systems.order->graph;
    if (ring->kind != ARITH_EXACT || flow->systems.order->without_gains)
        return true;
    double done = (block.first + 1.0) / graph->count, edges = edge_count_of(graph);
    double growth = fmin((1 + done) / (2 * done), MOST_GROWTH);
    return meter_expect(ring->meter, (1 - done) * edges * ring->product_seconds * growth);
}

bool flow_through(struct flow *flow, struct block block, cell *masses)
{
    struct ring *ring = flow->systems.ring;
    if (block.size > flow->visit_count) {
        numbers_free(ring, flow->visits, flow->visit_count);
        flow->visits = numbers_new(ring, flow->visit_count = block.size);
    }
    if (!flow->visits || !rest_fits(flow, block) || !systems_prepare(&flow->systems, block))
        return false;
    for (uint32_t i = 0; i < block.size; i++) {
        cell *mass = &masses[flow->systems.order->states[block.first + i]];
        if (*mass) {
            number_swap(&flow->visits[i], &flow->numbers[*mass]);
            give_up(flow, *mass);
        } else {
            number_set_zero(ring, &flow->visits[i]);
        }
        *mass = 0;
    }
    return systems_solve(&flow->systems, block, flow->visits, FOR_VISITS);
}
