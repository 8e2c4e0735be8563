#include "engine/chain/graph.h"

#include "base/alloc.h"
#include "number/big.h"

#include <stdlib.h>

/* The seconds to store a state, and to look up and store an edge. */
static const double STATE_SECONDS = 100e-9, EDGE_SECONDS = 40e-9;

struct explorer {
    struct graph *graph;
    struct model *model;
    struct meter *meter;
    size_t edge_count;
    size_t node_capacity, edge_capacity, term_capacity;

    /* A state's shape is the list of its arcs' chances and gains. Most games have few shapes, so
     * the weights are worked out once for each. */
    struct text shape;
    struct string_set shapes;
    uint32_t *first_terms; /* For each shape, an index into the graph's terms. */
    size_t shape_capacity;

    double set_bytes; /* What the meter has been told that the two sets hold. */
};

static struct term *new_term(struct explorer *explorer, int64_t gain)
{
    struct graph *graph = explorer->graph;
    graph->terms =
        make_room(graph->terms, graph->term_count, &explorer->term_capacity, sizeof *graph->terms);
    struct term *term = &graph->terms[graph->term_count++];
    term->gain = gain;
    mpz_init(term->weight);
    return term;
}

/* Adds the terms of the model's arcs. The total is the least common denominator of the chances. */
static bool add_terms(struct explorer *explorer)
{
    const struct model *model = explorer->model;
    struct meter *meter = explorer->meter;
    size_t first = explorer->graph->term_count;
    mpz_ptr total = new_term(explorer, 0)->weight;
    mpz_set_ui(total, 1);
    for (size_t i = 0; i < model->arc_count; i++) {
        mpz_srcptr den = mpq_denref(model->chances[model->arcs[i].chance]);
        if (mpz_divisible_p(total, den))
            continue;
        mpz_lcm(total, total, den);
        if (!meter_spend(meter, cost_gcd((double)mpz_sizeinbase(total, 2)), 0))
            return false;
    }
    double bits = (double)mpz_sizeinbase(total, 2), count = (double)model->arc_count;
    double bytes = bytes_of_numbers(count + 1, bits + GMP_NUMB_BITS);
    explorer->graph->bytes += bytes;
    if (!meter_spend(meter, count * (cost_fresh(bits) + 2 * cost_divide(bits / 2, bits / 2)),
                     bytes))
        return false;
    for (size_t i = 0; i < model->arc_count && !work_stopped(meter->work); i++) {
        mpq_srcptr chance = model->chances[model->arcs[i].chance];
        mpz_ptr weight = new_term(explorer, model->arcs[i].gain)->weight;
        mpz_divexact(weight, explorer->graph->terms[first].weight, mpq_denref(chance));
        big_mul(weight, weight, mpq_numref(chance), meter->work);
    }
    return true;
}

/* Points the node to the terms of the model's arcs, and adds them if their shape is new. */
static bool find_terms(struct explorer *explorer, struct graph_node *node)
{
    const struct model *model = explorer->model;
    char *shape_bytes = text_reserve(&explorer->shape, 2 * model->arc_count * sizeof(uint64_t));
    char *end = shape_bytes;
    for (const struct arc *arc = model->arcs; arc < model->arcs + model->arc_count; arc++) {
        /* The lowest bit says whether a gain follows, as most gains are 0. */
        uint64_t head = 2 * (uint64_t)arc->chance + (arc->gain != 0);
        end = mempcpy(end, &head, sizeof head);
        if (arc->gain)
            end = mempcpy(end, &arc->gain, sizeof arc->gain);
    }
    uint32_t known = explorer->shapes.count;
    uint32_t shape =
        string_number(&explorer->shapes, (struct span){shape_bytes, (size_t)(end - shape_bytes)});
    if (shape == known) {
        explorer->first_terms = make_room(explorer->first_terms, known, &explorer->shape_capacity,
                                          sizeof *explorer->first_terms);
        explorer->first_terms[shape] = (uint32_t)explorer->graph->term_count;
    }
    node->first_term = explorer->first_terms[shape] & TERM_MASK;
    return shape < known || add_terms(explorer);
}

static uint32_t target_of(struct graph *graph, const struct arc *arc)
{
    return arc->kind == ARC_ONWARD ? string_number(&graph->states, arc->next)
           : arc->kind == ARC_END  ? TO_END
                                   : TO_REJECTION;
}

/* Among many states, each look-up misses the cache. So all of a step's are started at once. */
static void prefetch_targets(const struct graph *graph, const struct model *model)
{
    enum { CACHED_STATES = 1 << 15 };
    for (size_t i = 0; i < model->arc_count && graph->states.count > CACHED_STATES; i++)
        if (model->arcs[i].kind == ARC_ONWARD)
            string_prefetch(&graph->states, model->arcs[i].next);
}

/* Stores the edges of the first state that has none yet. */
static bool expand(struct explorer *explorer)
{
    struct graph *graph = explorer->graph;
    struct model *model = explorer->model;
    struct meter *meter = explorer->meter;
    if (!model->step(model, string_at(&graph->states, graph->count), meter))
        return false;
    prefetch_targets(graph, model);
    graph->nodes =
        make_room(graph->nodes, graph->count + 1, &explorer->node_capacity, sizeof *graph->nodes);
    struct graph_node *node = &graph->nodes[graph->count++];
    *node = (struct graph_node){(uint32_t)explorer->edge_count, .chooser = model->chooser};
    graph->choice_count += model->chooser != BY_CHANCE;
    bool has_terms = find_terms(explorer, node);
    for (size_t i = 0; i < model->arc_count; i++) {
        if (explorer->edge_count == explorer->edge_capacity)
            graph->targets = make_room(graph->targets, explorer->edge_count,
                                       &explorer->edge_capacity, sizeof *graph->targets);
        set_edge(graph, explorer->edge_count++, target_of(graph, &model->arcs[i]),
                 model->arcs[i].gain);
    }
    node[1].first_edge = (uint32_t)explorer->edge_count;
    if (meter->work)
        atomic_store_explicit(&meter->work->states, graph->states.count, memory_order_relaxed);
    if (graph->states.count > MOST_STATES || explorer->edge_count > MOST_EDGES)
        return fail_by(meter->error, TOO_MANY_STATES, graph->states.count);

    double before = explorer->set_bytes, edges = (double)model->arc_count;
    double bytes = sizeof *node + edges * sizeof *graph->targets;
    graph->bytes += bytes;
    explorer->set_bytes = string_set_bytes(&graph->states) + string_set_bytes(&explorer->shapes);
    return has_terms && meter_spend(meter, STATE_SECONDS + edges * EDGE_SECONDS,
                                    bytes + explorer->set_bytes - before);
}

bool graph_explore_up_to(struct graph *graph, struct model *model, size_t edges,
                         struct meter *meter)
{
    *graph = EMPTY_GRAPH;
    struct explorer explorer = {graph, model, .meter = meter};
    string_number(&graph->states, span_of(""));
    bool going = true;
    while (going && graph->count < graph->states.count)
        going = expand(&explorer) && explorer.edge_count <= edges;
    enum cause cause = meter->error->cause;
    if (cause == TOO_MANY_STATES || cause == TOO_MUCH_TIME || cause == TOO_MUCH_MEMORY)
        model->explain_growth(model, meter->error);
    double freed = string_set_bytes(&explorer.shapes);
    text_clear(&explorer.shape);
    string_set_clear(&explorer.shapes);
    free(explorer.first_terms);
    return going && meter_spend(meter, 0, -freed);
}

bool graph_explore(struct graph *graph, struct model *model, struct meter *meter)
{
    return graph_explore_up_to(graph, model, SIZE_MAX, meter);
}

void graph_free(struct graph *graph)
{
    string_set_clear(&graph->states);
    for (size_t i = 0; i < graph->term_count; i++)
        mpz_clear(graph->terms[i].weight);
    free(graph->terms);
    free(graph->nodes);
    free(graph->targets);
    *graph = (struct graph){0};
}
