/* In many games every cycle passes through a few states, such as the start of a turn. If those hubs
 * are eliminated last, no row gains an entry outside their columns. */
#include "engine/chain/order.h"

#include "base/alloc.h"

#include <stdlib.h>

/* With more hubs, Markowitz's rule saves more products than it costs. */
enum { MOST_HUBS = 4 };
static const double EDGE_SECONDS = 10e-9;

/* What a depth-first search knows of a state, which it names by its column in the block. */
struct mark {
    uint32_t edges_in, next_edge, caller;
    enum { UNSEEN, ENTERED, FINISHED } progress;
    bool is_hub;
};

/* The state that most edges lead to is the likeliest to be a hub. */
static uint32_t busiest_column(const struct order *order, struct block block, struct mark *marks)
{
    for (uint32_t i = 0; i < block.size; i++) {
        struct edges edges = edges_at(order, block.first + i);
        for (uint32_t edge = 0; edge < edges.count; edge++)
            marks[column_of(order, block, edges, edge)].edges_in++;
    }
    uint32_t busiest = 0;
    for (uint32_t i = 1; i < block.size; i++)
        if (marks[i].edges_in > marks[busiest].edges_in)
            busiest = i;
    return busiest;
}

/* Returns the next unseen state after this one, or the block's size if there is none. An edge to a
 * state that the search has entered and not finished closes a cycle, and makes that state a hub. */
static uint32_t next_unseen(const struct order *order, struct block block, struct mark *marks,
                            uint32_t column)
{
    struct edges edges = edges_at(order, block.first + column);
    for (uint32_t *edge = &marks[column].next_edge; *edge < edges.count; ++*edge) {
        uint32_t next = column_of(order, block, edges, *edge);
        if (next == block.size || next == column)
            continue;
        if (marks[next].progress == UNSEEN)
            return next;
        marks[next].is_hub |= marks[next].progress == ENTERED;
    }
    return block.size;
}

/* A search finishes a state after all those that it leads to, other than hubs. */
uint32_t find_hubs(struct order *order, struct block block)
{
    struct mark *marks = allocate(block.size + 1, sizeof *marks);
    uint32_t *states = allocate(block.size, sizeof *states), others = 0, hubs = 0;
    uint32_t column = busiest_column(order, block, marks);
    while (others + hubs < block.size) {
        struct mark *mark = &marks[column];
        mark->progress = ENTERED;
        uint32_t next = next_unseen(order, block, marks, column);
        if (next < block.size) {
            marks[next].caller = column;
            column = next;
        } else {
            mark->progress = FINISHED;
            states[mark->is_hub ? block.size - ++hubs : others++] =
                order->states[block.first + column];
            column = mark->caller;
        }
    }
    for (uint32_t i = 0; i < block.size; i++) {
        order->states[block.first + i] = states[i];
        order->places[states[i]] = block.first + i;
    }
    free(states);
    free(marks);
    return hubs;
}

/* A row has the columns of its edges, and those of all the hubs. Two edges to one state give a
 * column twice, which does no harm, as the second entry is then 0. */
static void store_pattern(struct pattern *pattern, const struct order *order, struct block block,
                          uint32_t hubs)
{
    uint32_t first_hub = block.size - hubs;
    size_t count = 0;
    double lower_entries = 0;
    for (uint32_t i = 0; i < block.size; i++) {
        struct pattern_row *row = &pattern->rows[i];
        struct edges edges = edges_at(order, block.first + i);
        row->first = count;
        for (uint32_t edge = 0; edge < edges.count; edge++) {
            uint32_t column = column_of(order, block, edges, edge);
            if (column < first_hub && column != i)
                pattern->columns[count++] = column;
        }
        row->upper = count + (i > first_hub ? i - first_hub : 0);
        for (uint32_t hub = first_hub; hub < block.size; hub++)
            if (hub != i)
                pattern->columns[count++] = hub;
        lower_entries += (double)(row->upper - row->first);
    }
    pattern->rows[block.size].first = count;
    pattern->products = lower_entries * (hubs + 2);
    pattern->roundings = 2 * (lower_entries + block.size) * (hubs + 4); /* See docs/chains.md. */
}

bool find_pattern(struct order *order, struct component *component, double product_seconds,
                  struct meter *meter)
{
    struct block block = {component->first, component->size};
    size_t edges = edge_count_in(order, block);
    double scratch_bytes = block.size * (double)(sizeof(struct mark) + sizeof(uint32_t));
    if (!meter_spend(meter, (double)edges * EDGE_SECONDS, scratch_bytes))
        return false;
    uint32_t hubs = find_hubs(order, block);
    meter->used.bytes -= scratch_bytes;
    if (hubs > MOST_HUBS)
        return order_by_markowitz(order, component, product_seconds, meter);

    struct pattern *pattern = &component->pattern;
    size_t entries = edges + (size_t)block.size * hubs;
    if (!meter_spend(
            meter, 0,
            (double)(block.size * sizeof *pattern->rows + entries * sizeof *pattern->columns)))
        return false;
    pattern->rows = allocate(block.size + 1, sizeof *pattern->rows);
    pattern->columns = allocate(entries, sizeof *pattern->columns);
    store_pattern(pattern, order, block, hubs);
    return true;
}
