/* A block's *layer* is the length of the longest path of blocks from it to the end. No block leads
 * to another of its own layer, so the blocks of a layer can be solved at the same time. */
#include "engine/chain/choice/layers.h"

#include "base/alloc.h"

#include <stdlib.h>

/* The seconds to find the layer of an edge, and about those to solve a state. */
static const double EDGE_SECONDS = 5e-9, STATE_SECONDS = 300e-9;

/* What a thread may spend before it tells the meter that all threads share. */
static const struct price CREDIT = {1e-4, 1 << 16};

struct team {
    const struct order *order;
    block_solver *solve;
    void *context;
    const uint32_t *places; /* The first place of each block of the present layer. */
    double roundings;       /* The bound for the numbers of the earlier layers. */
    pthread_mutex_t lock;   /* It guards the ring and its meter. */
    struct ring *ring;
};

/* One thread of the team, with a ring and a meter of its own. Wide reals own no memory, so its ring
 * can work on the numbers of the team's ring. */
struct member {
    struct meter meter;
    struct ring ring;
    struct error error;
    struct price told;
    struct team *team;
};

/* Tells the team of a member's price, roundings and error. Returns false once any member has had
 * an error. */
static bool tell_team(struct meter *meter)
{
    struct member *member = (struct member *)meter;
    struct ring *shared = member->team->ring;
    struct error *error = shared->meter->error;
    pthread_mutex_lock(&member->team->lock);
    shared->roundings = fmax(shared->roundings, member->ring.roundings);
    if (!error->cause && member->error.cause)
        *error = member->error;
    bool going =
        !error->cause && meter_spend(shared->meter, meter->used.seconds - member->told.seconds,
                                     meter->used.bytes - member->told.bytes);
    pthread_mutex_unlock(&member->team->lock);
    member->told = meter->used;
    meter->reserved = price_sum(meter->used, CREDIT);
    return going || fail_by(&member->error, STOPPED, 0);
}

static void solve_part(void *context, size_t first, size_t end)
{
    struct team *team = context;
    struct member member = {.team = team};
    member.meter =
        (struct meter){.reserved = CREDIT, tell_team, team->ring->meter->work, &member.error};
    ring_init(&member.ring, &WIDE_ARITHMETIC, &member.meter);
    member.ring.roundings += team->roundings;
    bool going = true;
    for (size_t i = first; i < end && going; i++)
        going = team->solve(team->context, block_at(team->order, team->places[i]), &member.ring);
    if (going)
        ring_pay(&member.ring);
    ring_clear(&member.ring);
    tell_team(&member.meter);
}

/* Sets the layer of each state, counted from 1, and returns the highest. */
static uint32_t find_layers(uint32_t *layers, const struct order *order, struct work *work)
{
    uint32_t highest = 0;
    for (uint32_t end = order->graph->count; end > 0 && !work_stopped(work);) {
        struct block block = block_at(order, end - 1);
        uint64_t below = 0;
        for (uint32_t place = block.first; place < end; place++) {
            struct edges edges = edges_at(order, place);
            for (uint32_t edge = 0; edge < edges.count; edge++)
                below = greater(below, is_state(edges.to[edge]) ? layers[edges.to[edge]] : 0);
        }
        for (; end > block.first; end--)
            layers[order->states[end - 1]] = (uint32_t)below + 1;
        highest = (uint32_t)greater(highest, below + 1);
    }
    return highest;
}

/* Lists the first places of the blocks, layer by layer. Layer i ends before `places[ends[i]]`. */
static void sort_blocks(uint32_t *places, uint32_t *ends, const uint32_t *layers, uint32_t highest,
                        const struct order *order)
{
    uint32_t count = order->graph->count;
    for (uint32_t place = 0; place < count; place += block_at(order, place).size)
        ends[layers[order->states[place]] + 1]++;
    for (uint32_t layer = 1; layer <= highest; layer++)
        ends[layer] += ends[layer - 1];
    for (uint32_t place = 0; place < count; place += block_at(order, place).size)
        places[ends[layers[order->states[place]]]++] = place;
}

static bool solve_by_layers(struct team *team)
{
    const struct order *order = team->order;
    struct meter *meter = team->ring->meter;
    uint32_t count = order->graph->count;
    double scratch_bytes = 3.0 * count * sizeof(uint32_t);
    if (!meter_spend(meter, edge_count_of(order->graph) * EDGE_SECONDS, scratch_bytes))
        return false;
    uint32_t *layers = allocate(count, sizeof *layers);
    uint32_t highest = find_layers(layers, order, meter->work);
    uint32_t *places = allocate(count, sizeof *places), *ends = allocate(highest + 2, sizeof *ends);
    sort_blocks(places, ends, layers, highest, order);
    free(layers);
    for (uint32_t layer = 1; layer <= highest && !meter->error->cause && !work_stopped(meter->work);
         layer++) {
        size_t blocks = ends[layer] - ends[layer - 1], states = 0;
        team->places = places + ends[layer - 1];
        team->roundings = team->ring->roundings;
        for (size_t i = 0; i < blocks; i++)
            states += block_at(order, team->places[i]).size;
        work_share(meter->work, (double)states * STATE_SECONDS, blocks, solve_part, team);
    }
    free(places);
    free(ends);
    return !meter->error->cause && meter_spend(meter, 0, -scratch_bytes);
}

/* Blocks of one state are too little work to repay the sorting, so most states must be in larger
 * ones. */
static bool is_worth_sharing(const struct order *order, const struct ring *ring)
{
    enum { FEWEST_STATES = 10000 };
    const struct work *work = ring->meter->work;
    size_t states = 0;
    for (size_t i = 0; i < order->component_count; i++)
        states += order->components[i].size;
    return ring->functions == &ring_wide_reals && work && work->spare_threads &&
           order->component_count > 1 && states >= FEWEST_STATES &&
           2 * states >= order->graph->count;
}

bool solve_backwards(const struct order *order, struct ring *ring, block_solver *solve,
                     void *context)
{
    if (is_worth_sharing(order, ring)) {
        struct team team = {order, solve, context, .lock = PTHREAD_MUTEX_INITIALIZER, ring};
        bool solved = solve_by_layers(&team);
        pthread_mutex_destroy(&team.lock);
        return solved;
    }
    bool going = true;
    for (uint32_t end = order->graph->count; end > 0 && going;) {
        struct block block = block_at(order, end - 1);
        going = solve(context, block, ring);
        end = block.first;
    }
    return going && ring_pay(ring);
}
