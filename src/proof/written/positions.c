#include "proof/written/positions.h"

#include "base/alloc.h"
#include "engine/chain/survey.h"
#include "game/written/packing.h"

#include <stdlib.h>

static struct model *new_model(struct positions *positions, bool gains_on_the_way)
{
    struct written_model *model =
        new_literal_model(positions->claim->inquiry->question->game->source, gains_on_the_way);
    positions->machine = &model->machine;
    return &model->model;
}

static bool explore(struct positions *positions, struct model *model)
{
    positions_clear(positions);
    positions->model = model;
    positions->meter.used.bytes = 0;
    struct claim *claim = positions->claim;
    size_t most_edges = (size_t)(claim->most_size / size_of(claim, 1, 0));
    return graph_explore_up_to(&positions->graph, model, most_edges, &positions->meter) ||
           (goes_on(claim->inquiry, NO_CAUSE) && admit_size(claim, INFINITY));
}

bool has_counter(const struct machine *machine)
{
    for (unsigned i = 0; i < machine->program->name_count; i++)
        if (machine->graph.uses[i].is_counter && machine->graph.uses[i].factor != 0)
            return true;
    return false;
}

/* All outcomes above the last one in question are alike. So are all sums of gains from which the
 * outcome must be such a one. */
static struct cap cap_for(const struct claim *claim, const struct graph *graph)
{
    const struct question *question = claim->inquiry->question;
    int64_t last =
        question->quantity == LAW ? claim->rows[claim->row_count - 1].label : question->goal.number;
    return (struct cap){higher(bounded_sum(last + 1, -graph->least_last_gain), 0), last + 1};
}

/* The first graph serves a mean or a variance. For a chance, it tells whether counters can fall,
 * and so whether they can be capped or must be ordinary names. */
static bool find_graph(struct positions *positions)
{
    const struct question *question = positions->claim->inquiry->question;
    const struct graph *graph = &positions->graph;
    if (!explore(positions, new_model(positions, true)))
        return false;
    if (moments_wanted(question))
        return true;
    bool gains_on_the_way = !graph->loses_on_the_way;
    positions->is_capped = gains_on_the_way && has_counter(positions->machine);
    positions->cap = cap_for(positions->claim, graph);
    return explore(positions, new_capped_model(new_model(positions, gains_on_the_way), graph,
                                               question, positions->cap));
}

/* Adds the state's position, unless the state is a throw. The empty state has no cells. */
static void add_position(struct positions *positions, uint32_t state)
{
    struct span bytes = string_at(&positions->graph.states, state);
    int64_t gained = moments_wanted(positions->claim->inquiry->question) ? 0 : take_gained(&bytes);
    int64_t index = 0;
    const unsigned char *in = (const unsigned char *)bytes.bytes;
    if (state > 0)
        in = unpack_whole(in, &index);
    const struct station *station = &positions->machine->graph.stations[index];
    if (is_throw(station->instruction))
        return;
    unsigned count = positions->is_capped + (state > 0 ? station->live_count : 0);
    struct fraction *values = allocate(count + 1, sizeof *values);
    values[0] = whole_number(gained);
    for (unsigned i = positions->is_capped; i < count; i++)
        in = unpack(in, &values[i]);
    positions->at[positions->count++] = (struct position){state, station, values, count};
}

/* By the station, and then by each value's numerator and denominator. */
static int in_tree_order(const void *first, const void *second)
{
    const struct position *a = first, *b = second;
    if (a->station != b->station)
        return a->station < b->station ? -1 : 1;
    for (unsigned i = 0; i < a->value_count; i++) {
        struct fraction x = a->values[i], y = b->values[i];
        if (x.num != y.num || x.den != y.den)
            return (x.num != y.num ? x.num < y.num : x.den < y.den) ? -1 : 1;
    }
    return 0;
}

bool positions_find(struct positions *positions, struct claim *claim)
{
    *positions =
        (struct positions){meter_for(claim->inquiry, (struct price){0, 0}), .claim = claim};
    const struct graph *graph = &positions->graph;
    if (!find_graph(positions) ||
        !meter_spend(&positions->meter, 0,
                     graph->count * (double)(sizeof(struct position) +
                                             (positions->machine->program->cell_count + 3) *
                                                 sizeof(struct fraction))))
        return false;
    positions->at = allocate(graph->count, sizeof *positions->at);
    for (uint32_t state = 0; state < graph->count; state++)
        add_position(positions, state);
    qsort(positions->at, positions->count, sizeof *positions->at, in_tree_order);
    return true;
}

void positions_clear(struct positions *positions)
{
    if (positions->model)
        positions->model->free(positions->model);
    graph_free(&positions->graph);
    for (size_t i = 0; i < positions->count; i++)
        free(positions->at[i].values);
    free(positions->at);
}

/* The checker takes a step for each edge, and about 30 to look up and test a position. Each value
 * in a position is an item of the facts, though a short one. */
bool admit_positions(const struct positions *positions, double tables, double bits)
{
    enum { STEPS_A_POSITION = 30, VALUES_AN_ITEM = 4 };
    struct claim *claim = positions->claim;
    double count = (double)positions->count, values = 0;
    double edges = edge_count_of(&positions->graph);
    for (size_t i = 0; i < positions->count; i++)
        values += positions->at[i].value_count;
    return admit_size(claim, size_of(claim, tables * (edges + STEPS_A_POSITION * count), bits)) &&
           admit_numbers(claim, tables * (count + values / VALUES_AN_ITEM), bits,
                         positions->meter.used);
}
