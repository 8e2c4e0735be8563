#include "engine/board/race/cycles.h"

#include "base/alloc.h"
#include "engine/board/walk/price.h"

#include <stdlib.h>

struct cycle_counts guess_cycles(const struct player *player)
{
    const struct rules *rules = player->board.rules;
    const struct layout *layout = &player->chain.layout;
    double states = layout_states(layout), rise = (double)layout->rise;
    if (!layout_may_loop(layout))
        return (struct cycle_counts){.states = states};
    bool loops_anywhere = player->reach.least <= 0 || player->reach.can_reset ||
                          rules->finish == FINISH_RESTART || rules->finish == FINISH_WRAP;
    double order = loops_anywhere ? states : rules->finish == FINISH_PAST ? 1 : rise;
    for (size_t i = 0; i < rules->jumps.count; i++)
        order += (double)higher(rules->jumps.at[i].last - rules->jumps.at[i].end, 0);
    return (struct cycle_counts){states, fmin(order, fmax(states, 1)), fmin(layout->pivots, order)};
}

struct search {
    const struct chain *chain;
    size_t states, count;
    size_t *queue; /* The slots that have been reached. */
    bool *is_reached;
};

static size_t visit(struct search *search, struct place place)
{
    size_t slot = slot_of(search->chain, search->states, place);
    if (slot < search->states && !search->is_reached[slot]) {
        search->is_reached[slot] = true;
        search->queue[search->count++] = slot;
    }
    return slot;
}

/* A cycle through a state has a move from that state or above to that state or below. */
void cycles_count(struct cycles *cycles, struct work *work)
{
    const struct chain *chain = &cycles->player->chain;
    size_t states = (size_t)layout_states(&chain->layout);
    struct search search = {chain, states, 0, allocate(states, sizeof(size_t)),
                            allocate(states, sizeof(bool))};
    size_t *falls_to = allocate(states, sizeof *falls_to); /* The lowest that a slot leads to. */
    cycles->is_pivot = allocate(states, sizeof(bool));
    for (uint64_t i = 0; i < chain->starts; i++)
        visit(&search, chain->start(chain, i));
    for (size_t i = 0; i < search.count && !work_stopped(work); i++) {
        size_t slot = search.queue[i];
        falls_to[slot] = states;
        for (size_t move = 0; move < chain->moves->weights.length; move++) {
            size_t to =
                visit(&search, chain->move(chain, chain->layout.lowest + (int64_t)slot, move));
            falls_to[slot] = lesser(falls_to[slot], to);
            if (to <= slot)
                cycles->is_pivot[to] = true;
        }
    }
    cycles->counts = (struct cycle_counts){.states = (double)search.count};
    for (size_t slot = states, lowest = states; slot-- > 0;) {
        lowest = search.is_reached[slot] ? lesser(lowest, falls_to[slot]) : lowest;
        cycles->counts.order += search.is_reached[slot] && lowest <= slot;
        cycles->counts.pivots += cycles->is_pivot[slot];
    }
    free(search.queue);
    free(search.is_reached);
    free(falls_to);
}

void cycles_init(struct cycles *cycles, const struct player *player)
{
    *cycles = (struct cycles){player, .counts = guess_cycles(player)};
    mpz_init(cycles->den);
}

void cycles_clear(struct cycles *cycles)
{
    free(cycles->is_pivot);
    poly_free(cycles->returns);
    mpz_clear(cycles->den);
}

/* By Cramer's rule, 1 / D is the product over the states of G(z), where G counts the returns to
 * that state by ways that never go below it. Only a pivot has any. A walk that is fed a series at
 * the pivot gives back the series times G. */
static void multiply_returns(void *context, struct semiring *ring, struct vector series)
{
    const struct cycles *cycles = context;
    size_t order = (size_t)cycles->counts.order;
    struct walk walk;
    walk_init(&walk, cycles->player, INFINITY, ring);
    struct vector vector = walk_zeros(&walk);
    scalar_set(ring, series, 1);
    for (size_t slot = 0; slot < walk.states; slot++) {
        if (!cycles->is_pivot[slot])
            continue;
        vector_zero(ring, vector, walk.states);
        for (size_t t = 0; t <= order && semiring_goes_on(ring); t++) {
            walk_on(&walk, vector, t > 0);
            vector_zero(ring, vector, slot);
            add_vector(ring, vector_at(vector, slot), vector_at(series, t), 1);
            scalar_copy(ring, vector_at(series, t), vector_at(vector, slot));
        }
    }
    vector_free(vector);
    walk_clear(&walk);
    note_power(ring, cycles->player->chain.moves->total, order);
}

/* D has d roots, none inside the unit circle. So no term of 1 / D up to z^d is above 4^d. */
static struct pass_bounds bounds_of(const struct player *player, struct cycle_counts counts)
{
    return (struct pass_bounds){counts.order + 1,
                                .exact_bits = counts.order * (player->chain.total_bits + 2)};
}

static struct counts counts_of(const struct player *player, struct cycle_counts counts)
{
    return walk_counts(player, layout_states(&player->chain.layout), 0,
                       counts.pivots * counts.order);
}

struct price cycles_price(const struct player *player, struct cycle_counts counts,
                          const struct arithmetic *arith)
{
    struct price price = price_in(counts_of(player, counts), bounds_of(player, counts), arith);
    price.seconds += counts.states * player->chain.move_count * MOVE_SECONDS;
    return price;
}

bool cycles_find_returns(struct cycles *cycles, struct task *task)
{
    struct results results;
    bool good =
        compute_results(&results, bounds_of(cycles->player, cycles->counts),
                        counts_of(cycles->player, cycles->counts), task, multiply_returns, cycles);
    struct value value;
    value_init(&value);
    cycles->returns = poly_new((size_t)cycles->counts.order + 1);
    for (size_t t = 0; t < cycles->returns.length && good; t++) {
        result_get(&value, &results, t, false);
        mpz_swap(cycles->returns.at[t], value.num);
    }
    mpz_swap(cycles->den, value.den);
    value_clear(&value);
    results_clear(&results);
    return good;
}

struct vector cycles_determinant(const struct cycles *cycles, struct semiring *ring)
{
    size_t order = cycles->returns.length - 1;
    struct vector returns = vector_new(ring, order + 2, false),
                  minus = vector_at(returns, order + 1);
    struct vector determinant = vector_new(ring, order + 1, false);
    set_chances(ring, returns, cycles->returns, cycles->den);
    scalar_set(ring, determinant, 1);
    for (size_t t = 0; t < order && semiring_goes_on(ring); t++) {
        scalar_copy(ring, minus, vector_at(determinant, t));
        scalar_negate(ring, minus);
        add_multiples(ring, vector_at(determinant, t + 1), vector_at(returns, 1), minus, order - t);
    }
    vector_free(returns);
    return determinant;
}
