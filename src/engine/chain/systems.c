#include "engine/chain/systems.h"

#include "base/alloc.h"
#include "engine/chain/dixon.h"

#include <stdlib.h>

struct factored {
    struct factors factors;
    struct ring *ring;    /* The ring of the factors. */
    struct ring residues; /* That ring, if the solutions are fractions. */
};

void systems_init(struct systems *systems, struct order *order, struct ring *ring)
{
    *systems = (struct systems){
        order, ring, .factored = allocate(order->component_count, sizeof(struct factored *))};
    mpz_init(systems->pivot);
}

static void forget(struct systems *systems, size_t index)
{
    struct factored *factored = systems->factored[index];
    if (!factored)
        return;
    factors_free(&factored->factors, factored->ring);
    if (factored->ring == &factored->residues)
        ring_clear(&factored->residues);
    free(factored);
    systems->ring->meter->used.bytes -= sizeof *factored;
    systems->factored[index] = NULL;
}

void systems_clear(struct systems *systems)
{
    for (size_t i = 0; i < systems->order->component_count; i++)
        forget(systems, i);
    free(systems->factored);
    mpz_clear(systems->pivot);
}

void systems_forget(struct systems *systems, struct block block)
{
    if (block.size > 1)
        forget(systems, systems->order->membership[block.first] - 1);
}

/* For fractions the factors are residues. If the prime divides a pivot, we take the next prime. */
bool systems_prepare(struct systems *systems, struct block block)
{
    struct order *order = systems->order;
    struct meter *meter = systems->ring->meter;
    size_t index = order->membership[block.first] - 1;
    if (block.size == 1 || systems->factored[index])
        return true;
    struct component *component = &order->components[index];
    bool is_exact = systems->ring->kind == ARITH_EXACT;
    double product_seconds = is_exact
                                 ? cost_of_product(&(struct arithmetic){.kind = ARITH_RESIDUE}, 0)
                                 : systems->ring->product_seconds;
    if (!component->pattern.rows && !find_pattern(order, component, product_seconds, meter))
        return false;
    for (uint64_t prime = FIRST_PRIME;
         meter_spend(meter, SETUP_SECONDS, sizeof(struct factored));) {
        struct factored *factored = systems->factored[index] = allocate(1, sizeof *factored);
        factored->ring = is_exact ? &factored->residues : systems->ring;
        if (is_exact)
            ring_init(factored->ring, &(struct arithmetic){ARITH_RESIDUE, .modulus = prime}, meter);
        if (!gth_factor(&factored->factors, factored->ring, order, component))
            return false;
        if (!factored->residues.shared_factor)
            return true;
        forget(systems, index);
        mpz_nextprime(systems->pivot, WORD_AS_MPZ(prime));
        prime = mpz_get_ui(systems->pivot);
    }
    return false;
}

/* The matrix of one state is its total, less the weights of the edges back to it. */
static mpz_srcptr pivot_of(struct systems *systems, struct block block)
{
    uint32_t state = systems->order->states[block.first];
    struct edges edges = edges_of(systems->order->graph, state);
    mpz_srcptr pivot = edges.total;
    for (uint32_t edge = 0; edge < edges.count; edge++) {
        if (edges.to[edge] == state && order_follows(systems->order, edges, edge)) {
            mpz_sub(systems->pivot, pivot, edges.terms[edge].weight);
            pivot = systems->pivot;
        }
    }
    return pivot;
}

/* The system is solved for the numerators, and its denominator becomes a factor of the ring's. */
static bool solve_in_fractions(struct systems *systems, struct block block, union number *b,
                               enum direction direction, struct factored *factored)
{
    struct ring *ring = systems->ring;
    struct poly nums = poly_new(block.size);
    for (uint32_t i = 0; i < block.size; i++)
        mpz_swap(nums.at[i], numerator_of(ring, &b[i]));
    bool solved = solve_exactly(nums, systems->pivot,
                                &(struct exact_system){systems->order, block, &factored->factors,
                                                       factored->ring, direction});
    if (solved)
        ring_extend(ring, systems->pivot);
    for (uint32_t i = 0; i < block.size; i++)
        mpz_swap(nums.at[i], numerator_of(ring, &b[i]));
    poly_free(nums);
    return solved;
}

bool systems_solve(struct systems *systems, struct block block, union number *b,
                   enum direction direction)
{
    struct ring *ring = systems->ring;
    if (block.size == 1) {
        number_divide(ring, b, pivot_of(systems, block));
        return ring_pay(ring);
    }
    struct factored *factored = systems->factored[systems->order->membership[block.first] - 1];
    if (ring->kind == ARITH_EXACT)
        return solve_in_fractions(systems, block, b, direction, factored) && ring_pay(ring);
    gth_solve(&factored->factors, ring, b, direction);
    return ring_pay(ring);
}
