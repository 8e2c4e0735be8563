/* Orders a component by Markowitz's rule, which is minimum degree for a directed graph. To
 * eliminate a state is to join each state before it to each state after it. The state that goes
 * next is always one for which there are the fewest such pairs. */
#include "engine/chain/order.h"

#include "base/alloc.h"
#include "engine/chain/heap.h"

#include <stdlib.h>

/* The seconds to look at one entry, and to update a state's place in the queue. */
static const double ENTRY_SECONDS = 2e-9, UPDATE_SECONDS = 60e-9;

struct neighbours {
    uint32_t *at;
    uint32_t count, capacity;
    uint32_t gone; /* How many of them have been eliminated. */
};

struct vertex {
    /* The eliminated states among those `after` it stand first, in the order in which they went. */
    struct neighbours before, after;
    bool is_gone;
    uint32_t turn; /* How many states went before this one. */
};

struct ordering {
    struct vertex *vertices;
    uint32_t size;
    /* A state is among those after the state being updated if its mark equals `mark`. */
    uint64_t *marks, mark;
    struct heap queue; /* An item is out of date unless its key is its state's count of pairs. */
    size_t entries;
    struct price unpaid;
};

static void append(struct ordering *ordering, struct neighbours *list, uint32_t state)
{
    if (list->count == list->capacity) {
        uint32_t more = list->capacity + 6;
        list->at = reallocate(list->at, list->capacity += more, sizeof *list->at);
        /* The smaller block that is left behind may stay unused. */
        ordering->unpaid.bytes += (double)(list->capacity * sizeof *list->at);
    }
    list->at[list->count++] = state;
}

static inline void join(struct ordering *ordering, uint32_t from, uint32_t to)
{
    if (from == to || ordering->marks[to] == ordering->mark)
        return;
    ordering->marks[to] = ordering->mark;
    append(ordering, &ordering->vertices[from].after, to);
    append(ordering, &ordering->vertices[to].before, from);
    ordering->entries++;
}

static uint32_t left_in(const struct neighbours *list)
{
    return list->count - list->gone;
}

static int64_t pairs_of(const struct vertex *vertex)
{
    return (int64_t)left_in(&vertex->before) * left_in(&vertex->after);
}

static void enqueue(struct ordering *ordering, uint32_t state)
{
    size_t capacity = ordering->queue.capacity;
    heap_push(&ordering->queue,
              (struct heap_item){pairs_of(&ordering->vertices[state]), .state = state});
    ordering->unpaid.seconds += UPDATE_SECONDS;
    ordering->unpaid.bytes +=
        (double)((ordering->queue.capacity - capacity) * sizeof(struct heap_item));
}

static void fill_queue(struct ordering *ordering)
{
    ordering->queue.count = 0;
    for (uint32_t state = 0; state < ordering->size; state++)
        if (!ordering->vertices[state].is_gone)
            enqueue(ordering, state);
}

static uint32_t cheapest(struct ordering *ordering)
{
    if (ordering->queue.count > 3 * (size_t)ordering->size) /* Most items are out of date. */
        fill_queue(ordering);
    for (;;) {
        struct heap_item item = heap_pop(&ordering->queue);
        const struct vertex *vertex = &ordering->vertices[item.state];
        if (!vertex->is_gone && item.key == pairs_of(vertex))
            return item.state;
    }
}

/* Lets the state `from` lead straight to wherever the pivot leads. */
static void bypass(struct ordering *ordering, uint32_t from, uint32_t pivot)
{
    struct neighbours *row = &ordering->vertices[from].after;
    const struct neighbours *onward = &ordering->vertices[pivot].after;
    uint64_t mark = ++ordering->mark;
    for (uint32_t i = row->gone; i < row->count; i++) {
        ordering->marks[row->at[i]] = mark;
        if (row->at[i] == pivot)
            row->at[i] = row->at[row->gone];
    }
    row->at[row->gone++] = pivot;
    for (uint32_t i = onward->gone; i < onward->count; i++)
        join(ordering, from, onward->at[i]);
    ordering->unpaid.seconds += (left_in(row) + left_in(onward)) * ENTRY_SECONDS;
}

/* docs/chains.md derives what the step adds to the pattern's `roundings`. */
static void eliminate_next(struct ordering *ordering, uint32_t turn, struct pattern *pattern)
{
    uint32_t pivot = cheapest(ordering);
    struct vertex *vertices = ordering->vertices, *vertex = &vertices[pivot];
    const struct neighbours *before = &vertex->before, *after = &vertex->after;
    double rows = left_in(before), columns = left_in(after);
    pattern->products += rows * (columns + 2);
    pattern->roundings += 2 * (rows + 1) * (columns + 4);
    vertex->is_gone = true;
    vertex->turn = turn;
    for (uint32_t i = 0; i < before->count; i++)
        if (!vertices[before->at[i]].is_gone)
            bypass(ordering, before->at[i], pivot);
    for (uint32_t i = after->gone; i < after->count; i++) {
        vertices[after->at[i]].before.gone++;
        enqueue(ordering, after->at[i]);
    }
    for (uint32_t i = 0; i < before->count; i++)
        if (!vertices[before->at[i]].is_gone)
            enqueue(ordering, before->at[i]);
}

static bool pay(struct ordering *ordering, struct meter *meter)
{
    struct price price = ordering->unpaid;
    ordering->unpaid = (struct price){0, 0};
    return meter_spend(meter, price.seconds, price.bytes);
}

/* About the fewest products that these last states will take. Each has at least as many pairs as
 * the cheapest has now. Even in a full matrix, whose rows only shrink, a state has on average a
 * third of those pairs left when its turn comes. */
static double products_ahead(const struct ordering *ordering, uint32_t states)
{
    return states ? states * (double)ordering->queue.items[0].key / 3 : 0;
}

static bool join_edges(struct ordering *ordering, const struct order *order, struct block block,
                       struct meter *meter)
{
    for (uint32_t from = 0; from < block.size; from++) {
        struct edges edges = edges_at(order, block.first + from);
        ordering->mark++;
        for (uint32_t edge = 0; edge < edges.count; edge++) {
            uint32_t to = column_of(order, block, edges, edge);
            if (to < block.size)
                join(ordering, from, to);
        }
        if (!pay(ordering, meter))
            return false;
    }
    fill_queue(ordering);
    return true;
}

/* Puts the states in the order in which they went, and numbers the rows and columns likewise. */
static void store_pattern(struct pattern *pattern, const struct ordering *ordering,
                          struct order *order, uint32_t first)
{
    const struct vertex *vertices = ordering->vertices;
    uint32_t *by_turn = allocate(ordering->size, sizeof *by_turn);
    for (uint32_t i = 0; i < ordering->size; i++)
        by_turn[vertices[i].turn] = i;
    pattern->rows = allocate(ordering->size + 1, sizeof *pattern->rows);
    pattern->columns = allocate(ordering->entries, sizeof *pattern->columns);
    size_t count = 0;
    for (uint32_t turn = 0; turn < ordering->size; turn++) {
        const struct neighbours *row = &vertices[by_turn[turn]].after;
        pattern->rows[turn] = (struct pattern_row){count, count + row->gone};
        for (uint32_t i = 0; i < row->count; i++)
            pattern->columns[count++] = vertices[row->at[i]].turn;
        by_turn[turn] = order->states[first + by_turn[turn]];
    }
    pattern->rows[ordering->size].first = count;
    for (uint32_t turn = 0; turn < ordering->size; turn++) {
        order->states[first + turn] = by_turn[turn];
        order->places[by_turn[turn]] = first + turn;
    }
    free(by_turn);
}

bool order_by_markowitz(struct order *order, struct component *component, double product_seconds,
                        struct meter *meter)
{
    uint32_t size = component->size;
    double bytes_before = meter->used.bytes;
    if (!meter_spend(meter, 0, size * (double)(sizeof(struct vertex) + sizeof(uint64_t))))
        return false;
    struct ordering ordering = {allocate(size, sizeof *ordering.vertices), size,
                                .marks = allocate(size, sizeof *ordering.marks)};
    struct pattern pattern = {0};
    bool going = join_edges(&ordering, order, (struct block){component->first, size}, meter);
    for (uint32_t turn = 0; turn < size && going; turn++) {
        eliminate_next(&ordering, turn, &pattern);
        double products = pattern.products + products_ahead(&ordering, size - turn - 1);
        going = pay(&ordering, meter) && meter_expect(meter, products * product_seconds);
    }
    double held =
        (double)(size * sizeof *pattern.rows + ordering.entries * sizeof *pattern.columns);
    going = going && meter_spend(meter, 0, held);
    if (going) {
        store_pattern(&pattern, &ordering, order, component->first);
        component->pattern = pattern;
    }
    for (uint32_t i = 0; i < size; i++) {
        free(ordering.vertices[i].before.at);
        free(ordering.vertices[i].after.at);
    }
    free(ordering.vertices);
    free(ordering.marks);
    free(ordering.queue.items);
    meter->used.bytes = bytes_before + held;
    return going;
}
