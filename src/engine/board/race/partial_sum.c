/* A race as an interval, from a walk of each player. After t draws, the terms that are left add up
 * to at most P(T1 > t) P(T2 > t). If both laws are geometric by then, their sum is known.
 *
 * Nobody knows beforehand how many draws that takes. So each attempt has a limit, from which its
 * roundings and its price follow, and an attempt that reaches its limit is made again with a higher
 * one. */
#include "engine/board/race/race.h"
#include "engine/board/walk/price.h"
#include "engine/board/walk/survival.h"

struct attempt {
    const struct race *race;
    double draws;
    bool is_vast;     /* The chance that a draw ends play is thought to be too small for pairs. */
    double roundings; /* This is set when the attempt is made, as N of survival.h. */
    bool is_done;
};

/* Whether one walk serves both players. */
static bool play_alike(const struct race *race)
{
    const struct player *first = race->first, *second = &race->second;
    return !race->task->question->game->has_second_die && first->board.k == second->board.k &&
           first->start == second->start;
}

static struct counts counts_of(const struct attempt *attempt)
{
    const struct player *first = attempt->race->first, *second = &attempt->race->second;
    double draws = attempt->draws, states = states_within(&first->chain, draws);
    struct counts counts = walk_counts(first, states, 0, 2 * draws);
    if (!play_alike(attempt->race))
        counts = counts_sum(
            counts, walk_counts(second, states_within(&second->chain, draws), 0, 2 * draws));
    counts.products += first->chain.starts > 1 ? draws * states : draws;
    counts.is_vast = attempt->is_vast;
    return counts;
}

/* The roundings are those of a walk and of the sum, which adds a product with each draw. The walks
 * stop when the rest is within some multiple of the roundings. So the bound is raised until it uses
 * up the bits that the numbers have to spare, which lets the walks stop sooner. */
static struct pass_bounds bounds_of(const struct attempt *attempt)
{
    enum { MARGIN_BITS = 3 };
    const struct race *race = attempt->race;
    double roundings = fmax(walk_bounds(race->first, 0, attempt->draws).roundings,
                            walk_bounds(&race->second, 0, attempt->draws).roundings) +
                       attempt->draws + 16;
    struct pass_bounds bounds = {(double)race->first->chain.starts,
                                 .roundings = TAIL_ROUNDINGS * roundings};
    struct choice choice =
        choose_numbers(counts_of(attempt), bounds, &race->task->arith, has_machine_numbers());
    double spare = (double)choice.size - (double)race->task->arith.precision;
    bounds.roundings =
        fmax(bounds.roundings,
             exp2((choice.kind == PAIRS ? fmin(spare, MOST_PAIR_GUARD) : spare) - MARGIN_BITS));
    return bounds;
}

static struct price price_of(const struct attempt *attempt)
{
    return price_in(counts_of(attempt), bounds_of(attempt), &attempt->race->task->arith);
}

/* One attempt */

enum { WAITING, SHARE, LEFT, STRAY, SCALARS };

struct partial_sum {
    struct semiring *ring;
    struct survival *first, *second;
    struct vector so_far;  /* The sum of the terms up to t, in the slot of each start. */
    struct vector scalars; /* WAITING is P(T2 > t). */
};

/* Sets LEFT to P(T1 > t) P(T2 > t) for this start. */
static struct vector both_going(const struct partial_sum *sum, uint64_t start)
{
    struct vector left = vector_at(sum->scalars, LEFT);
    scalar_set_product(sum->ring, left, walk_chance(&sum->first->walk, sum->first->going, start),
                       vector_at(sum->scalars, WAITING));
    return left;
}

static bool rest_is_negligible(const struct partial_sum *sum, uint64_t starts)
{
    for (uint64_t start = 0; start < starts; start++)
        if (!is_negligible(sum->first, both_going(sum, start),
                           walk_chance(&sum->first->walk, sum->so_far, start)))
            return false;
    return true;
}

/* Sets SHARE to the chance that the first wins a race of two geometric laws. For the odds r and s,
 * that is (r + r s) / (r + r s + s). */
static struct vector share_of_first(const struct partial_sum *sum)
{
    struct semiring *ring = sum->ring;
    struct vector share = vector_at(sum->scalars, SHARE), all = vector_at(sum->scalars, LEFT);
    scalar_copy(ring, share, sum->first->odds);
    add_multiples(ring, share, sum->first->odds, sum->second->odds, 1);
    scalar_copy(ring, all, share);
    add_vector(ring, all, sum->second->odds, 1);
    scalar_invert(ring, all);
    scalar_set_product(ring, share, share, all);
    return share;
}

/* Adds the rest to the sums, if it is geometric. Each player's stray changes the rest by no more
 * than its product with the other player's chance to be still going. A fit has only made the strays
 * negligible beside 1. The first player's whole chance may be far below 1, as it is when the second
 * is nearly always done at once. So the strays must be negligible beside that chance too. */
static bool add_geometric_rest(const struct partial_sum *sum, uint64_t starts)
{
    struct semiring *ring = sum->ring;
    const struct walk *walk = &sum->first->walk;
    if (!survival_fit(sum->first) || !survival_fit(sum->second))
        return false;
    struct vector share = share_of_first(sum), stray = vector_at(sum->scalars, STRAY);
    struct vector waiting = vector_at(sum->scalars, WAITING);
    for (uint64_t start = 0; start < starts; start++) {
        struct vector whole = both_going(sum, start);
        scalar_set_product(ring, whole, whole, share);
        add_vector(ring, whole, walk_chance(walk, sum->so_far, start), 1);
        scalar_set_product(ring, stray, sum->first->stray, waiting);
        add_multiples(ring, stray, sum->second->stray, walk_chance(walk, sum->first->going, start),
                      1);
        if (!is_negligible(sum->first, stray, whole))
            return false;
    }
    scalar_set_product(ring, share, share, waiting);
    walk_add_multiple(walk, sum->so_far, sum->first->going, share);
    return true;
}

static bool sum_up(const struct partial_sum *sum, uint64_t most_draws, uint64_t starts)
{
    struct survival *first = sum->first, *second = sum->second;
    struct vector waiting = vector_at(sum->scalars, WAITING);
    scalar_copy(sum->ring, waiting, second->walk.unit);
    for (uint64_t draws = 0; semiring_goes_on(sum->ring); draws++) {
        walk_add_multiple(&first->walk, sum->so_far, first->ending, waiting);
        scalar_copy(sum->ring, waiting, walk_chance(&second->walk, second->going, 0));
        if ((is_checkpoint(draws) || draws == most_draws) &&
            (rest_is_negligible(sum, starts) || add_geometric_rest(sum, starts)))
            return true;
        if (draws == most_draws)
            break;
        survival_step(first);
        if (second != first)
            survival_step(second);
    }
    return false;
}

/* What one player's chance has lost to an underflow is magnified by the other's headroom. */
static void compute(void *context, struct semiring *ring, struct vector results)
{
    struct attempt *attempt = context;
    const struct race *race = attempt->race;
    const struct player *players[] = {race->first, &race->second};
    size_t count = play_alike(race) ? 1 : 2;
    struct survival survivals[2];
    for (size_t i = 0; i < count; i++)
        survival_init(&survivals[i], players[i], attempt->draws, attempt->roundings, ring);
    const struct walk *walk = &survivals[0].walk;
    struct partial_sum sum = {ring, &survivals[0], &survivals[count - 1], walk_zeros(walk),
                              vector_new(ring, SCALARS, false)};
    attempt->is_done = sum_up(&sum, (uint64_t)attempt->draws, race->first->chain.starts);
    ring->gave_up = !attempt->is_done;
    ring->scale = 2 * walk->scale;
    ring->growth += (double)walk->scale;
    for (uint64_t start = 0; start < race->first->chain.starts; start++)
        scalar_copy(ring, vector_at(results, start), walk_chance(walk, sum.so_far, start));
    vector_free(sum.so_far);
    vector_free(sum.scalars);
    for (size_t i = 0; i < count; i++)
        survival_clear(&survivals[i]);
}

/* The limits of the attempts */

static double patience(const struct player *player, uint64_t precision)
{
    return fmin(draws_to_mix(player, precision), (double)layout_most_draws(&player->chain.layout));
}

static struct attempt first_attempt(const struct race *race)
{
    uint64_t precision = race->task->arith.precision;
    return (struct attempt){
        race, .draws = fmin(patience(race->first, precision), patience(&race->second, precision))};
}

struct price partial_sum_price(const struct race *race)
{
    struct attempt attempt = first_attempt(race);
    return price_of(&attempt);
}

/* A value's square root as a double, which may be infinite. */
static double root_of(const struct value *value)
{
    return mpz_sgn(value->num) > 0 ? exp2((log2_of(value->num) - log2_of(value->den)) / 2) : 0;
}

struct moments {
    double mean, deviation;
};

/* Asks the engine for the moments of one player's draws. They stay 0 if they would take longer than
 * `seconds`. Returns false after an error. */
static bool find_moments(struct moments *moments, const struct race *race, enum side_of_race side,
                         double seconds)
{
    enum { PRECISION = 32 };
    struct solo solo;
    solo_init(&solo, race->task, race->first->row, side, VARIANCE);
    solo.task.arith.precision = PRECISION;
    solo.task.wants_tiny_values = false;
    struct table table;
    table_plan(&table, &solo.task);
    struct row row;
    row_init(&row);
    /* table_get() leaves the square of the mean in `first_moment`. */
    if (price_within(table.price, (struct price){seconds, race->task->room.bytes}) &&
        spend_unforeseen(race->task, table.price) && table_get(&table, 0, &row))
        *moments = (struct moments){root_of(&row.first_moment), root_of(&row.value)};
    if (race->task->error->cause == OUT_OF_SCALE) {
        race->task->error->cause = NO_CAUSE;
        *moments = (struct moments){INFINITY, INFINITY};
    }
    bool good = table_goes_on(&table);
    row_clear(&row);
    table_clear(&table);
    return good;
}

/* A guess at the draws after which the race is all but over. A geometric law falls by the factor e
 * over each of its deviations, and most laws fall faster. */
static double draws_to_the_end(struct moments first, struct moments second, uint64_t precision)
{
    enum { MARGIN_BITS = 12 };
    double falls = log(2) * (double)(precision + MARGIN_BITS);
    double both =
        fmax(first.mean, second.mean) + falls / (1 / first.deviation + 1 / second.deviation);
    return fmin(both,
                fmin(first.mean + falls * first.deviation, second.mean + falls * second.deviation));
}

/* Play that takes this long because of its resets has forgotten its start by the time that it could
 * have crossed the board. */
static bool forgets_soon(const struct player *player, struct moments moments)
{
    static const double MANY_DRAWS = 0x1p100;
    return player->reach.can_reset && moments.mean > MANY_DRAWS;
}

static bool make_attempt(struct results *results, struct attempt *attempt)
{
    struct pass_bounds bounds = bounds_of(attempt);
    attempt->roundings = bounds.roundings / TAIL_ROUNDINGS;
    results_clear(results);
    return compute_results(results, bounds, counts_of(attempt), attempt->race->task, compute,
                           attempt);
}

/* A cheap attempt is made in the hope of a geometric rest. A dear one is made long enough for the
 * whole race, unless both players forget their starts soon. So a race that is too long is refused
 * before much has been spent on it. */
bool race_by_partial_sum(struct results *results, const struct race *race)
{
    enum { GROWTH = 4 };
    static const double VAST = 0x1p800; /* A longer mean leaves odds too small for pairs. */
    struct task *task = race->task;
    struct attempt attempt = first_attempt(race);
    double seconds = price_of(&attempt).seconds;
    bool is_tried = seconds <= TRIAL_SECONDS;
    if (is_tried && (!make_attempt(results, &attempt) || attempt.is_done))
        return !task->error->cause;

    struct moments first = {0}, second = {0};
    if (!find_moments(&first, race, FIRST_PLAYER, fmax(seconds, TRIAL_SECONDS)) ||
        !find_moments(&second, race, SECOND_PLAYER, fmax(seconds, TRIAL_SECONDS)))
        return false;
    double to_the_end =
        fmin(draws_to_the_end(first, second, task->arith.precision), (double)MAX_TOTAL);
    attempt.is_vast = fmax(first.mean, second.mean) > VAST && to_the_end > GROWTH * attempt.draws;
    attempt.draws *= is_tried && !attempt.is_vast ? GROWTH : 1;
    struct way direct = direct_way(race);
    bool is_hopeful = forgets_soon(race->first, first) && forgets_soon(&race->second, second);
    for (; !attempt.is_done; attempt.draws *= GROWTH, is_hopeful = false) {
        if (!is_hopeful && price_of(&attempt).seconds > TRIAL_SECONDS)
            attempt.draws = fmax(attempt.draws, ceil(to_the_end));
        if (price_is_better(direct.price, price_of(&attempt), task->room)) {
            results_clear(results);
            return spend_for_row(task, race->first->row, direct.price) &&
                   direct.solve(results, race);
        }
        if (!spend_for_row(task, race->first->row, price_of(&attempt)) ||
            !make_attempt(results, &attempt))
            return false;
    }
    return true;
}
