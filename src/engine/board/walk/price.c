#include "engine/board/walk/price.h"

#include "engine/board/walk/walk.h"

/* The arrivals of a transition. Faces share them, unless they lie far apart or there are aces. */
static double arrivals_of(const struct player *player, double states)
{
    const struct reach *reach = &player->reach;
    double shared = states * (1 + reach->can_reset) + (double)(reach->most - reach->least);
    return player->board.rules->has_ace ? states * reach->count
                                        : fmin(states * reach->count, shared);
}

/* However long a run is, its sums cost about as much as this many taps. Its factor costs half of
 * one. */
static double taps_of(const struct player *player)
{
    enum { RUN_TAPS = 24 };
    return fmin(player->reach.count, RUN_TAPS * player->reach.runs) + player->reach.runs / 2;
}

/* One step copies the arrivals in pieces, and each special total begins a piece or two. */
static struct counts counts_of_step(const struct player *player, double states)
{
    const struct rules *rules = player->board.rules;
    double rise = fmin((double)player->chain.layout.rise, states),
           arrivals = arrivals_of(player, states);
    double pieces =
        (double)(rules->jumps.count + rules->stops.count) / 2 +
        (rules->finish == FINISH_EXACT || rules->finish == FINISH_BOUNCE ? rise / 2 : 0) +
        (rules->has_ace ? LAST_SOFT * player->reach.count / 2 : 0);
    if (rules->finish == FINISH_WRAP)
        pieces = (pieces + 1) * arrivals / fmax(states, 1);
    return (struct counts){.calls = 4 + fmin(pieces, arrivals) + taps_of(player) / 4,
                           .taps = states * (taps_of(player) + 1) + arrivals / 2};
}

static double squaring_products(double states, double draws)
{
    double size = states + EXTRA_SLOTS;
    return size * size * (size * log2(fmax(draws / size, 1)) + fmin(draws, 2 * size) + 64);
}

bool squaring_pays(const struct player *player, double states, double draws)
{
    enum { TAPS_A_PRODUCT = 2, TAPS_A_CALL = 20 };
    struct counts step = counts_of_step(player, states);
    return TAPS_A_PRODUCT * squaring_products(states, draws) <
           (draws - states) * (step.taps + TAPS_A_CALL * step.calls);
}

struct counts walk_counts(const struct player *player, double states, double at_once, double steps)
{
    enum { VECTORS = 4, MOVE_CALLS = 3, PIECE_BYTES = 64 };
    bool by_matrix = squaring_pays(player, states, at_once);
    double stepped = steps + (by_matrix ? states + 1 : at_once), size = states + EXTRA_SLOTS;
    double products = by_matrix ? squaring_products(states, at_once) : 0;
    double arrivals = arrivals_of(player, states), moves = player->chain.move_count;
    struct counts step = counts_of_step(player, states);
    return (struct counts){
        .calls = stepped * step.calls + products / size / 2 + arrivals + MOVE_CALLS * moves,
        .products = products,
        .inverses = 1,
        .scalars = VECTORS * size + 2 * (arrivals + moves) + (by_matrix ? 2 * size * size : 0) +
                   states * taps_of(player) / 16,
        .bytes = (3 * moves + (double)player->chain.starts) * sizeof(size_t) +
                 4 * step.calls * PIECE_BYTES,
        .taps = stepped * step.taps,
    };
}

double draws_to_cross(const struct player *player)
{
    double pace = fmax((double)(player->reach.least + player->reach.most) / 2, 1);
    return layout_states(&player->chain.layout) / pace;
}

/* A walk in pairs goes on until all their bits agree, however few are asked for. */
double draws_to_mix(const struct player *player, uint64_t precision)
{
    static const double DRAWS_A_BIT = 18, LEAST_BITS = 70, CROSSINGS = 1.75;
    return ceil(DRAWS_A_BIT * fmax((double)precision, LEAST_BITS) +
                CROSSINGS * draws_to_cross(player));
}
