/* Finds the components by Tarjan's depth-first search, with a stack of its own. The search finishes
 * a component only after all those that it leads to, so the places are filled from the last. */
#include "engine/chain/order.h"

#include "base/alloc.h"

#include <stdlib.h>

static const double EDGE_SECONDS = 10e-9;

#define PLACED UINT32_MAX

struct search {
    struct order *order;
    /* The states that have been seen and not yet placed are stacked in the first `height` places.
     * The places from `unfilled` on are final. */
    uint32_t height, unfilled;
    /* For each state, 0 until it is seen and PLACED in the end. In between, it is the lowest height
     * on that stack to which the state is known to lead, counted from 1. */
    uint32_t *low;
    struct call {
        uint32_t height, next_edge;
    } * calls;
    size_t depth, call_capacity, component_capacity;
};

static void enter(struct search *search, uint32_t state)
{
    search->order->states[search->height++] = state;
    search->low[state] = search->height;
    search->calls =
        make_room(search->calls, search->depth, &search->call_capacity, sizeof *search->calls);
    search->calls[search->depth++] = (struct call){search->height, 0};
}

static bool is_trap(const struct order *order, struct block block)
{
    for (uint32_t i = 0; i < block.size; i++) {
        struct edges edges = edges_at(order, block.first + i);
        for (uint32_t edge = 0; edge < edges.count; edge++)
            if (!stays_in(order, block, edges, edge))
                return false;
    }
    return true;
}

/* Moves the states from this height up off the stack, and makes a component of them. */
static void place_component(struct search *search, uint32_t height)
{
    struct order *order = search->order;
    uint32_t size = search->height - height + 1, membership = 0;
    struct block block = {search->unfilled - size, size};
    if (size > 1) {
        order->components = make_room(order->components, order->component_count,
                                      &search->component_capacity, sizeof *order->components);
        order->components[order->component_count++] = (struct component){block.first, .size = size};
        membership = (uint32_t)order->component_count;
    }
    while (search->height >= height) {
        uint32_t state = order->states[--search->height], place = --search->unfilled;
        order->states[place] = state;
        order->places[state] = place;
        order->membership[place] = membership;
        search->low[state] = PLACED;
    }
    if (is_trap(order, block)) {
        memset(order->trapped + block.first, true, size);
        order->has_trap = true;
    }
}

/* Goes on with the latest call, until it enters another state or returns. */
static void advance(struct search *search)
{
    struct call *call = &search->calls[search->depth - 1];
    uint32_t state = search->order->states[call->height - 1], *low = search->low;
    struct edges edges = edges_of(search->order->graph, state);
    for (; call->next_edge < edges.count; call->next_edge++) {
        if (!order_follows(search->order, edges, call->next_edge))
            continue;
        uint32_t next = edges.to[call->next_edge];
        if (!low[next]) {
            enter(search, next);
            return;
        }
        if (low[next] < low[state])
            low[state] = low[next];
    }
    search->depth--;
    if (low[state] == call->height)
        place_component(search, call->height);
}

bool order_find(struct order *order, const struct graph *graph, bool without_gains,
                struct meter *meter)
{
    *order = (struct order){graph, .without_gains = without_gains};
    uint32_t count = graph->count;
    double held = count * (3.0 * sizeof(uint32_t) + sizeof(bool));
    double scratch_bytes = count * (double)(sizeof(uint32_t) + sizeof(struct call));
    if (!meter_spend(meter, edge_count_of(graph) * EDGE_SECONDS, held + scratch_bytes))
        return false;
    order->states = allocate(count, sizeof *order->states);
    order->places = allocate(count, sizeof *order->places);
    order->membership = allocate(count, sizeof *order->membership);
    order->trapped = allocate(count, sizeof *order->trapped);

    /* Most edges lead to a state that was found later. So a search from the last state back stays
     * shallow, reads memory in sequence, and leaves the states nearly as they were found. */
    struct search search = {order, .unfilled = count, .low = allocate(count, sizeof *search.low)};
    for (uint32_t root = count; root-- > 0 && !work_stopped(meter->work);) {
        if (!search.low[root])
            enter(&search, root);
        while (search.depth > 0 && !work_stopped(meter->work))
            advance(&search);
    }
    free(search.low);
    free(search.calls);
    return meter_spend(
        meter, 0, (double)(order->component_count * sizeof *order->components) - scratch_bytes);
}

void order_free(struct order *order)
{
    for (size_t i = 0; i < order->component_count; i++) {
        free(order->components[i].pattern.rows);
        free(order->components[i].pattern.columns);
    }
    free(order->components);
    free(order->states);
    free(order->places);
    free(order->membership);
    free(order->trapped);
    *order = (struct order){0};
}
