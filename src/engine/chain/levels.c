#include "engine/chain/levels.h"

#include "base/alloc.h"

#include <stdlib.h>

/* The seconds to see whether a state has mass, and to put a mass aside and fetch it again. */
static const double LOOK_SECONDS = 3e-9, ASIDE_SECONDS = 60e-9;

void levels_init(struct levels *levels, struct order *order, const struct survey *survey,
                 struct ring *ring)
{
    *levels = (struct levels){.survey = survey,
                              .masses = allocate(order->graph->count, sizeof *levels->masses)};
    flow_init(&levels->flow, order, ring);
    if (!survey->can_end[0])
        return;
    cell start = 0;
    number_set(ring, flow_number(&levels->flow, &start), WORD_AS_MPZ(1));
    heap_push(&levels->later, (struct heap_item){0, 0, start});
}

void levels_clear(struct levels *levels)
{
    levels->flow.systems.ring->meter->used.bytes -= levels->paid_bytes;
    flow_clear(&levels->flow);
    string_set_clear(&levels->outcomes);
    free(levels->rows);
    free(levels->masses);
    free(levels->later.items);
    free(levels->chances);
    free(levels->unfinished.items);
}

static bool pay(struct levels *levels)
{
    struct ring *ring = levels->flow.systems.ring;
    double before = levels->paid_bytes;
    levels->paid_bytes =
        string_set_bytes(&levels->outcomes) +
        (double)(levels->flow.systems.order->graph->count * sizeof(cell) +
                 levels->later.capacity * sizeof(struct heap_item) +
                 levels->outcomes.count * (sizeof(cell) + 2 * sizeof(struct heap_item)));
    ring->meter->used.bytes += levels->paid_bytes - before;
    return ring_pay(ring);
}

static union number *chance_of_outcome(struct levels *levels, int64_t outcome)
{
    uint32_t known = levels->outcomes.count;
    uint32_t number =
        string_number(&levels->outcomes, (struct span){(const char *)&outcome, sizeof outcome});
    if (number == known) {
        levels->chances =
            make_room(levels->chances, known, &levels->chance_capacity, sizeof *levels->chances);
        levels->chances[number] = 0;
        flow_number(&levels->flow, &levels->chances[number]);
        heap_push(&levels->unfinished,
                  (struct heap_item){outcome, .detail = levels->chances[number]});
    }
    return flow_number(&levels->flow, &levels->chances[number]);
}

/* Widens the front so that it holds the state, and returns the state's cell. */
static cell *mass_of(struct levels *levels, uint32_t state)
{
    struct block *front = &levels->front;
    uint32_t place = levels->flow.systems.order->places[state];
    uint64_t end = front->size ? greater(front->first + front->size, place + 1) : place + 1;
    front->first = front->size ? (uint32_t)lesser(front->first, place) : place;
    front->size = (uint32_t)end - front->first;
    return &levels->masses[state];
}

/* The number that takes the mass of an edge to the end or to a state. */
static union number *destination(struct levels *levels, int64_t level, uint32_t target,
                                 int64_t gain)
{
    if (target == TO_END)
        return chance_of_outcome(levels, bounded_sum(level, gain));
    if (!gain)
        return flow_number(&levels->flow, mass_of(levels, target));
    cell aside = 0;
    union number *number = flow_number(&levels->flow, &aside);
    heap_push(&levels->later, (struct heap_item){bounded_sum(level, gain), target, aside});
    levels->flow.systems.ring->unpaid_seconds += ASIDE_SECONDS;
    return number;
}

/* Mass that cannot reach the end is dropped. So none enters a trap, and the levels run out if the
 * outcomes do. */
static bool pass_on(struct levels *levels, struct block block, int64_t level)
{
    struct flow *flow = &levels->flow;
    const struct order *order = flow->systems.order;
    bool going = flow_through(flow, block, levels->masses);
    if (!order->graph->gains_on_the_way)
        systems_forget(&flow->systems, block);
    for (uint32_t i = 0; i < block.size && going; i++) {
        struct edges edges = edges_at(order, block.first + i);
        for (uint32_t edge = 0; edge < edges.count; edge++) {
            uint32_t target = edges.to[edge];
            const struct term *term = &edges.terms[edge];
            if (target == TO_END || (is_state(target) && levels->survey->can_end[target] &&
                                     !stays_in(order, block, edges, edge)))
                number_add_product(flow->systems.ring,
                                   destination(levels, level, target, term->gain), &flow->visits[i],
                                   term->weight);
        }
        going = pay(levels);
    }
    return going;
}

/* Fetches the masses that were put aside for the level, and passes them on. */
static bool take_level(struct levels *levels, int64_t level)
{
    const struct order *order = levels->flow.systems.order;
    struct block *front = &levels->front;
    *front = (struct block){0, 0};
    while (levels->later.count > 0 && levels->later.items[0].key == level) {
        struct heap_item item = heap_pop(&levels->later);
        flow_pour(&levels->flow, mass_of(levels, item.state), item.detail);
    }
    for (uint32_t place = front->first; place < front->first + front->size;) {
        struct block block = block_at(order, place);
        levels->flow.systems.ring->unpaid_seconds += block.size * LOOK_SECONDS;
        if (block_has_mass(order, block, levels->masses) && !pass_on(levels, block, level))
            return false;
        place = block.first + block.size;
    }
    return true;
}

bool levels_have_passed(const struct levels *levels, int64_t outcome)
{
    int64_t last_gain = levels->flow.systems.order->graph->least_last_gain;
    return levels->later.count == 0 || bounded_sum(levels->later.items[0].key, last_gain) > outcome;
}

static bool add_heap(struct flow *flow, union number *sum, const struct heap *heap)
{
    bool going = true;
    for (size_t i = 0; i < heap->count && going; i++) {
        number_add(flow->systems.ring, sum, &flow->numbers[heap->items[i].detail]);
        going = ring_pay(flow->systems.ring);
    }
    return going;
}

bool add_unfinished(struct levels *levels, union number *sum)
{
    return add_heap(&levels->flow, sum, &levels->later) &&
           add_heap(&levels->flow, sum, &levels->unfinished);
}

/* Makes a row of each outcome up to `upto` that no further mass can reach. */
static void finish_rows(struct levels *levels, int64_t upto)
{
    struct heap *unfinished = &levels->unfinished;
    while (unfinished->count > 0 && unfinished->items[0].key <= upto &&
           levels_have_passed(levels, unfinished->items[0].key)) {
        struct heap_item item = heap_pop(unfinished);
        levels->rows =
            make_room(levels->rows, levels->row_count, &levels->row_capacity, sizeof *levels->rows);
        levels->rows[levels->row_count++] = (struct outcome_chance){item.key, item.detail};
    }
}

static bool rest_is_negligible(struct levels *levels, uint64_t bits)
{
    struct ring *ring = levels->flow.systems.ring;
    union number rest;
    number_init(ring, &rest);
    bool is_negligible =
        add_unfinished(levels, &rest) && ring->functions->exponent(&rest) <= -(int64_t)bits;
    number_clear(ring, &rest);
    return is_negligible;
}

/* If the outcomes have no end, the later levels take about as long as the first ones. So a short
 * sample shows whether they can get as far as `upto` in time. */
bool levels_reach(struct levels *levels, int64_t upto, uint64_t negligible_bits)
{
    static const double SAMPLE_SECONDS = 0.25;
    struct meter *meter = levels->flow.systems.ring->meter;
    double last_level = (double)upto - (double)levels->flow.systems.order->graph->least_last_gain;
    double start = meter->used.seconds;
    int64_t first = levels->later.count > 0 ? levels->later.items[0].key : 0;
    for (uint64_t taken = 1, next_look = 64; !levels_have_passed(levels, upto); taken++) {
        int64_t level = levels->later.items[0].key;
        if (!take_level(levels, level))
            return false;
        if (negligible_bits && taken == next_look) {
            next_look += taken / 4;
            finish_rows(levels, upto);
            if (rest_is_negligible(levels, negligible_bits))
                return true;
        }
        double spent = meter->used.seconds - start;
        bool is_sampled =
            levels->survey->most == NO_MOST && spent > SAMPLE_SECONDS && level > first;
        if (meter->error->cause ||
            (is_sampled &&
             !meter_expect(meter, spent * (last_level - (double)level) / (double)(level - first))))
            return false;
    }
    finish_rows(levels, upto);
    return true;
}

size_t rows_up_to(const struct levels *levels, int64_t outcome)
{
    size_t low = 0, high = levels->row_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (levels->rows[middle].outcome <= outcome)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
