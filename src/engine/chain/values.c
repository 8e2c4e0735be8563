/* The components are solved from the last to the first, so the values after each are known. */
#include "engine/chain/values.h"

#include "base/alloc.h"
#include "engine/chain/dixon.h"
#include "engine/chain/systems.h"

#include <stdlib.h>

/* The block's numbers are moved into `b`, in the order of their places, and back again. */
static bool solve_block(struct systems *systems, struct block block, union number *values,
                        union number *b)
{
    const struct order *order = systems->order;
    const uint32_t *states = order->states + block.first;
    bool going = true;
    for (uint32_t i = 0; i < block.size; i++) {
        struct edges edges = edges_of(order->graph, states[i]);
        b[i] = values[states[i]];
        for (uint32_t edge = 0; edge < edges.count && going; edge++)
            if (is_state(edges.to[edge]) && !stays_in(order, block, edges, edge))
                number_add_product(systems->ring, &b[i], &values[edges.to[edge]],
                                   edges.terms[edge].weight);
        going = going && (block.size == 1 || ring_pay(systems->ring));
    }
    going = going && systems_solve(systems, block, b, FOR_VALUES);
    for (uint32_t i = 0; i < block.size; i++)
        values[states[i]] = b[i];
    return going;
}

static bool solve_in_order(union number *const *arrays, unsigned count, struct order *order,
                           struct ring *ring)
{
    size_t largest = 1;
    for (size_t i = 0; i < order->component_count; i++)
        largest = greater(largest, order->components[i].size);
    bool going = meter_spend(ring->meter, 0, (double)(largest * sizeof(union number)));
    union number *b = allocate(largest, sizeof *b);
    struct systems systems;
    systems_init(&systems, order, ring);
    for (uint32_t end = order->graph->count; end > 0 && going;) {
        struct block block = block_at(order, end - 1);
        for (unsigned i = 0; i < count && !order->trapped[block.first]; i++)
            going = going && systems_prepare(&systems, block) &&
                    solve_block(&systems, block, arrays[i], b);
        systems_forget(&systems, block);
        end = block.first;
    }
    systems_clear(&systems);
    free(b);
    return going;
}

bool solve_values(union number *const *arrays, unsigned count, const struct graph *graph,
                  struct ring *ring)
{
    double other_bytes = ring->meter->used.bytes - ring->paid_bytes;
    struct order order;
    bool solved = order_find(&order, graph, false, ring->meter) &&
                  solve_in_order(arrays, count, &order, ring);
    order_free(&order);
    ring->meter->used.bytes = other_bytes + ring->paid_bytes;
    return solved;
}

static bool set_constant(union number *number, mpq_t constant, mpz_srcptr total, struct ring *ring)
{
    big_mul(mpq_numref(constant), mpq_numref(constant), total, ring->meter->work);
    mpq_canonicalize(constant);
    number_set(ring, number, mpq_numref(constant));
    number_divide(ring, number, mpq_denref(constant));
    return ring_pay(ring);
}

bool graph_values(struct poly nums, mpz_t den, mpq_t *constants, const struct graph *graph,
                  struct meter *meter)
{
    struct ring ring;
    ring_init(&ring, &(struct arithmetic){.kind = ARITH_EXACT}, meter);
    union number *numbers = numbers_new(&ring, graph->count);
    bool going = numbers;
    for (uint32_t i = 0; i < graph->count && going; i++)
        going = set_constant(&numbers[i], constants[i], edges_of(graph, i).total, &ring);
    going = going && solve_values(&numbers, 1, graph, &ring);
    for (uint32_t i = 0; i < graph->count && going; i++) {
        mpz_swap(nums.at[i], numerator_of(&ring, &numbers[i]));
        going = ring_pay(&ring);
    }
    mpz_set(den, numerator_of(&ring, &ring.one));
    numbers_free(&ring, numbers, graph->count);
    going = going && cancel_common_factor(nums, den, meter);
    meter->used.bytes += bytes_of_numbers(graph->count, ring.bits);
    ring_clear(&ring);
    return going;
}
