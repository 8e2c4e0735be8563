/* If the second player has R states, then the pair's state for the states i and j, each counted
 * from the player's lowest, is i R + j. One move of the pair is a draw of each player. */
#include "engine/board/race/pair.h"

#include "base/alloc.h"

static const struct pair_of_players *pair_of(const struct chain *chain)
{
    return (const struct pair_of_players *)chain;
}

static int64_t second_states(const struct pair_of_players *pair)
{
    return (int64_t)layout_states(&pair->second->chain.layout);
}

static int64_t state_of(const struct pair_of_players *pair, int64_t first, int64_t second)
{
    return (first - pair->first->chain.layout.lowest) * second_states(pair) + second -
           pair->second->chain.layout.lowest;
}

static int64_t first_in(const struct pair_of_players *pair, int64_t state)
{
    return pair->first->chain.layout.lowest + state / second_states(pair);
}

static int64_t second_in(const struct pair_of_players *pair, int64_t state)
{
    return pair->second->chain.layout.lowest + state % second_states(pair);
}

static struct place place_of(const struct pair_of_players *pair, struct place first,
                             struct place second)
{
    if (first.over || second.over)
        return (struct place){first.over, true};
    return (struct place){state_of(pair, first.total, second.total), false};
}

static struct place start_of(const struct chain *chain, uint64_t index)
{
    const struct chain *first = &pair_of(chain)->first->chain,
                       *second = &pair_of(chain)->second->chain;
    return place_of(pair_of(chain), first->start(first, index), second->start(second, 0));
}

static struct place move_of(const struct chain *chain, int64_t state, size_t index)
{
    const struct pair_of_players *pair = pair_of(chain);
    const struct chain *first = &pair->first->chain, *second = &pair->second->chain;
    size_t count = second->moves->weights.length;
    return place_of(pair, first->move(first, first_in(pair, state), index / count),
                    second->move(second, second_in(pair, state), index % count));
}

static bool holds(const struct chain *chain, int64_t state)
{
    const struct pair_of_players *pair = pair_of(chain);
    const struct chain *first = &pair->first->chain, *second = &pair->second->chain;
    return first->holds(first, first_in(pair, state)) &&
           second->holds(second, second_in(pair, state));
}

static void list_states(struct pair_of_players *pair)
{
    const struct layout *first = &pair->first->chain.layout, *second = &pair->second->chain.layout;
    struct layout *layout = &pair->chain.layout;
    if (layout->highest >= 0)
        add_interval(&layout->stepped, 0, layout->highest);
    for (size_t i = 0; i < first->distant.count; i++) {
        const struct interval *distant = &first->distant.at[i];
        for (int64_t other = second->highest; other >= second->lowest; other--)
            add_interval(&layout->distant,
                         state_of(pair, higher(distant->low, first->lowest), second->lowest),
                         state_of(pair, distant->high, other));
    }
    sort_intervals(&layout->distant);
}

static void list_moves(struct pair_of_players *pair)
{
    const struct moves *first = pair->first->chain.moves, *second = pair->second->chain.moves;
    size_t count = second->weights.length;
    poly_resize(&pair->both.weights, first->weights.length * count);
    for (size_t i = 0; i < pair->both.weights.length; i++)
        big_mul(pair->both.weights.at[i], first->weights.at[i / count],
                second->weights.at[i % count], NULL);
    big_mul(pair->both.total, first->total, second->total, NULL);
    pair->chain.moves = &pair->both;
}

/* A count is capped where no limit would admit it, so that it fits a whole number. */
static size_t capped(double count)
{
    return (size_t)fmin(count, (double)MAX_TOTAL);
}

void pair_init(struct pair_of_players *pair, const struct player *first,
               const struct player *second)
{
    const struct layout *a = &first->chain.layout, *b = &second->chain.layout;
    double each = layout_states(b), states = layout_states(a) * each;
    struct layout layout = {
        .highest = (int64_t)capped(states) - 1,
        .last_start = (int64_t)capped(((double)(higher(a->last_start - a->lowest, 0)) + 1) * each),
        .rise = capped(((double)a->rise + 1) * each + 1),
        .most_distant = capped((double)a->most_distant * each),
        .most_open = capped((double)a->most_open * each + (a->can_stay ? (double)b->most_open : 0)),
        .stepped_states = states,
        .pivots = layout_may_loop(a) ? a->pivots * each : 0,
    };
    *pair = (struct pair_of_players){{layout, first->chain.move_count * second->chain.move_count,
                                      first->chain.total_bits + second->chain.total_bits, NULL,
                                      first->chain.starts, start_of, move_of, holds},
                                     first,
                                     .second = second};
    mpz_init(pair->both.total);
}

void pair_list(struct pair_of_players *pair)
{
    list_states(pair);
    list_moves(pair);
}

struct price pair_list_price(const struct pair_of_players *pair)
{
    const struct chain *chain = &pair->chain;
    double each = cost_multiply(pair->first->chain.total_bits, pair->second->chain.total_bits) +
                  cost_fresh(chain->total_bits);
    return (struct price){chain->move_count * each,
                          bytes_of_numbers(chain->move_count, chain->total_bits)};
}

void pair_clear(struct pair_of_players *pair)
{
    layout_clear(&pair->chain.layout);
    moves_clear(&pair->both);
}
