/* A race as one sweep over the pairs of states. Its cost does not depend on how long play lasts. */
#include "engine/board/race/pair.h"
#include "engine/board/race/race.h"
#include "engine/board/sweep/price.h"

#include <stdlib.h>

struct pair_sweep {
    struct pair_of_players pair;
    struct traps traps;
};

static size_t pay_winner(const struct reward *reward, int64_t first_won, uint64_t *amount)
{
    (void)reward;
    *amount = (uint64_t)first_won;
    return 0;
}

static const struct reward WINNING = {1, .pay = pay_winner};

/* A sweep in tags comes first, and frees its rows before the other sweep begins. */
struct price pair_sweep_price(const struct race *race)
{
    struct pair_of_players pair;
    pair_init(&pair, race->first, &race->second);
    struct price price = price_sum(pair_list_price(&pair),
                                   price_of_sweep(&pair.chain, &WINNING, &race->task->arith));
    price.seconds += price_of_sweep_in_tags(&pair.chain, &WINNING).seconds;
    pair_clear(&pair);
    return price;
}

/* A sweep gives two numbers for each start, and the second is the chance to win. */
static void compute(void *context, struct semiring *ring, struct vector results)
{
    struct pair_sweep *sweeper = context;
    const struct chain *chain = &sweeper->pair.chain;
    struct vector both = vector_new(ring, 2 * chain->starts, false);
    sweep(chain, &WINNING, &sweeper->traps, ring, both);
    for (uint64_t i = 0; i < chain->starts; i++)
        scalar_copy(ring, vector_at(results, i), vector_at(both, 2 * i + 1));
    vector_free(both);
}

bool race_by_pair_sweep(struct results *results, const struct race *race)
{
    struct pair_sweep sweeper = {.traps = {0}};
    const struct chain *chain = &sweeper.pair.chain;
    pair_init(&sweeper.pair, race->first, &race->second);
    pair_list(&sweeper.pair);
    vector_free(sweep_tags(chain, &WINNING, &sweeper.traps, race->task->arith.work));
    struct pass_bounds bounds = sweep_bounds(chain, &WINNING);
    bounds.results = (double)chain->starts;
    bool good =
        compute_results(results, bounds, counts_of_sweep(chain, &WINNING, &race->task->arith),
                        race->task, compute, &sweeper);
    pair_clear(&sweeper.pair);
    free(sweeper.traps.at);
    return good;
}
