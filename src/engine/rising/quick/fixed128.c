/* The sliding window and the limit, in 128-bit fixed point. */
#include "engine/rising/quick/quick.h"

#include <math.h>
#include <string.h>

enum {
    PLACES = 126,      /* binary places; the sum of a window stays below e < 4 */
    MOST_FACES = 1024, /* the size of the ring of visits on the stack; a power of 2 */
    /* From this many times W totals on, the limit nearly always decides the double. */
    CONVERGED = 62,
    LONGEST_WINDOW = 70 /* times W; up to here the window stands in where the limit fails */
};

/* The conversion rounds to nearest, and no value here is near the subnormal range. */
static bool round_between(double *nearest, const struct fixed_interval *interval)
{
    double rounded = (double)interval->low;
    *nearest = ldexp(rounded, -interval->places);
    return rounded == (double)interval->high;
}

/* a b / 2^128, rounded down by less than 3. */
static uint128 high_product(uint128 a, uint128 b)
{
    uint64_t a_high = (uint64_t)(a >> 64);
    uint64_t b_high = (uint64_t)(b >> 64);
    return (uint128)a_high * b_high + ((uint128)a_high * (uint64_t)b >> 64) +
           ((uint128)b_high * (uint64_t)a >> 64);
}

bool enclose_by_window(struct fixed_interval *interval, const struct plain_game *game)
{
    uint64_t faces = game->faces;
    uint64_t threshold = game->threshold;
    if (faces >= MOST_FACES)
        return false;

    /* The totals before the game's start come first, and are never visited. */
    uint128 visits[MOST_FACES];
    memset(visits, 0, faces * sizeof *visits);
    uint128 reciprocal = ~(uint128)0 / faces;
    uint128 window = visits[faces] = (uint128)1 << PLACES;
    for (uint64_t total = 1; total < threshold; total++) {
        uint128 visit = visits[(total + faces) % MOST_FACES] = high_product(window, reciprocal);
        window += visit - visits[total % MOST_FACES];
    }

    uint128 chance = 0;
    uint64_t first = threshold + (game->beyond ? game->cut : 0);
    uint64_t end = threshold + (game->beyond ? faces : game->cut);
    for (uint64_t total = threshold; total < end; total++) {
        if (total >= first)
            chance += high_product(window, reciprocal);
        window -= visits[total % MOST_FACES];
    }
    /* Each step rounds down by less than 4 units, and inherits a mean of the earlier steps' losses.
     * The chance adds up at most W such values. */
    *interval = (struct fixed_interval){chance, chance + (uint128)4 * threshold * faces, PLACES};
    return true;
}

/* In the limit, the overshoot is `cut` or more with chance left (left + 1) / (W (W + 1)).
 * docs/algorithms.md proves that the true chance is within a factor 1 +- 2^(1 - halvings) of its
 * limit. */
bool enclose_by_limit(struct fixed_interval *interval, const struct plain_game *game)
{
    uint64_t faces = game->faces;
    if (game->threshold <= 2 * faces)
        return false;
    uint64_t halvings = (game->threshold - 1) / faces;
    uint64_t left = faces - game->cut;
    uint64_t all = faces * (faces + 1);
    uint64_t part = game->beyond ? left * (left + 1) : all - left * (left + 1);

    int places = 127 - (int)bit_length(part);
    uint128 limit = ((uint128)part << places) / all;
    uint128 error = (limit >> lesser(halvings - 1, 127)) + 2;
    *interval = (struct fixed_interval){limit - error, limit + error, places};
    return true;
}

bool quick_by_window(double *nearest, const struct plain_game *game)
{
    struct fixed_interval interval;
    return game->threshold <= LONGEST_WINDOW * game->faces && enclose_by_window(&interval, game) &&
           round_between(nearest, &interval);
}

bool quick_by_limit(double *nearest, const struct plain_game *game)
{
    struct fixed_interval interval;
    return game->threshold > CONVERGED * game->faces && enclose_by_limit(&interval, game) &&
           round_between(nearest, &interval);
}
