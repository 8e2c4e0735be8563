/* The chance that play is over within some draws, and the law of their number. Both come from a
 * walk. */
#include "engine/board/board.h"
#include "engine/board/walk/price.h"
#include "engine/board/walk/survival.h"

struct duration {
    const struct player *player;
    bool is_law;
    uint64_t first, steps; /* The draws up to the first row, and from there to the last. */
    /* A trial is a walk that hopes to take most draws up to the first row from a geometric tail.
     * Unless `trial` is 0, the walk is one, and makes at most this many draws. It sets `has_tail`
     * if it has found a tail. */
    uint64_t trial;
    bool has_tail;
};

/* A law must have an `upto`. */
static struct duration duration_of(const struct question *question, const struct player *player)
{
    uint64_t most = layout_most_draws(&player->chain.layout);
    if (question->quantity == LAW)
        return (struct duration){player, true,
                                 .steps = lesser((uint64_t)higher(question->upto, 0), most)};
    return (struct duration){player, false, lesser(question->first.of[ARG_M], most),
                             .steps =
                                 question_ranges_over(question, ARG_M) ? question->rows - 1 : 0};
}

/* This is the N of survival.h. Each draw adds one rounding to the chance that play is over. */
static double roundings_of_trial(const struct duration *duration)
{
    enum { TAIL_FORMULA = 512 }; /* survival_set_end_within() takes fewer roundings. */
    return walk_bounds(duration->player, 0, (double)duration->trial).roundings +
           (double)duration->trial + TAIL_FORMULA;
}

static struct pass_bounds bounds_of(const struct duration *duration)
{
    double at_once = duration->trial ? 0 : (double)duration->first;
    struct pass_bounds bounds = walk_bounds(duration->player, at_once, (double)duration->steps);
    bounds.results = (double)duration->steps + (double)duration->player->chain.starts;
    bounds.roundings += duration->trial ? TAIL_ROUNDINGS * roundings_of_trial(duration) : 0;
    return bounds;
}

static struct counts counts_of(const struct duration *duration)
{
    static const double STEPS_A_TRIAL_DRAW = 2.5; /* It steps two vectors, and adds up a third. */
    const struct player *player = duration->player;
    double first = (double)duration->first, steps = (double)duration->steps;
    double states = states_within(&player->chain, first + steps);
    return duration->trial ? walk_counts(player, states, 0,
                                         STEPS_A_TRIAL_DRAW * (double)duration->trial + steps)
                           : walk_counts(player, states, first, steps);
}

static struct price price_of(const struct duration *duration, const struct task *task)
{
    return price_in(counts_of(duration), bounds_of(duration), &task->arith);
}

/* The most draws for a trial that costs only a small share of the whole walk, and of the time that
 * is left. Returns 0 if play cannot cross the board twice in so few. */
static uint64_t longest_trial(const struct duration *duration, const struct task *task)
{
    enum { SHARE = 8, LEAST_DRAWS = 64, SAMPLE = 1024 };
    if (task->arith.kind != ARITH_FIXED || duration->first < SHARE * LEAST_DRAWS)
        return 0;
    struct duration whole = {duration->player, .first = duration->first}, sample = whole;
    sample.trial = SAMPLE;
    double seconds =
        fmin(TRIAL_SECONDS, fmin(price_of(&whole, task).seconds, task->room.seconds) / SHARE);
    double draws = fmin(SAMPLE * seconds / price_of(&sample, task).seconds, (double)whole.first);
    return draws >= fmax(2 * draws_to_cross(duration->player), LEAST_DRAWS) ? (uint64_t)draws : 0;
}

/* A short trial comes before the longest. */
static struct duration with_short_trial(struct duration duration, const struct task *task)
{
    duration.trial = (uint64_t)fmin((double)longest_trial(&duration, task),
                                    draws_to_mix(duration.player, task->arith.precision));
    return duration;
}

/* A walk is priced as if its short trial will find a tail in two cases: if it has so many draws
 * that even play with no drift has long forgotten its start, and if all its draws would take much
 * of the time that is left. Should the trial fail, the rest is admitted or refused then. */
static struct price price(const struct task *task, const struct player *player)
{
    enum { SQUARES = 8, SHARE_OF_ROOM = 16 };
    struct duration whole = duration_of(task->question, player),
                    tried = with_short_trial(whole, task);
    struct price price = price_of(&whole, task);
    if (tried.trial &&
        ((double)whole.first > SQUARES * pow(layout_states(&player->chain.layout), 2) ||
         price.seconds > task->room.seconds / SHARE_OF_ROOM))
        price = price_of(&tried, task);
    if (whole.is_law)
        price = price_sum(price, price_of_tags(counts_of(&whole), bounds_of(&whole)));
    return question_needs_an_end(task->question) ? price_after_prospects(player, price) : price;
}

static struct outline outline(const struct task *task, const struct player *player)
{
    struct duration duration = duration_of(task->question, player);
    struct pass_bounds bounds = bounds_of(&duration);
    return (struct outline){bounds.results, .most_bits = bounds.exact_bits};
}

/* `vector` is that of the first row. */
static void write_rows(const struct duration *duration, const struct walk *walk,
                       struct vector vector, struct vector results)
{
    struct semiring *ring = walk->ring;
    for (uint64_t step = 0; step <= duration->steps && semiring_goes_on(ring); step++) {
        if (duration->is_law && step > 0)
            walk_to_next_end(walk, vector);
        else if (step > 0)
            walk_on(walk, vector, 1);
        for (uint64_t start = 0; start < duration->player->chain.starts; start++)
            scalar_copy(ring, vector_at(results, step + start), walk_chance(walk, vector, start));
    }
    ring->scale = walk->scale;
}

static void walk_all_draws(void *context, struct semiring *ring, struct vector results)
{
    const struct duration *duration = context;
    struct walk walk;
    walk_init(&walk, duration->player, (double)(duration->first + duration->steps), ring);
    struct vector vector = walk_over(&walk);
    walk_on(&walk, vector, duration->first);
    write_rows(duration, &walk, vector, results);
    vector_free(vector);
    walk_clear(&walk);
    note_power(ring, duration->player->chain.moves->total, duration->first + duration->steps);
}

/* Takes `over` through any number of further draws, if play from each start is all but over, or if
 * the rest of its law is geometric. Returns false otherwise. */
static bool pass_over_tail(struct survival *survival, struct vector over, uint64_t draws)
{
    const struct walk *walk = &survival->walk;
    uint64_t start = 0, starts = walk->transition.player->chain.starts;
    while (start < starts && is_negligible(survival, walk_chance(walk, survival->going, start),
                                           walk_chance(walk, over, start)))
        start++;
    if (start == starts)
        return true;
    if (!survival_fit(survival))
        return false;
    struct vector chance = vector_new(walk->ring, 1, false);
    survival_set_end_within(survival, chance, draws);
    add_multiples(walk->ring, over, survival->going, chance, walk->states);
    vector_free(chance);
    return true;
}

static void walk_to_tail(void *context, struct semiring *ring, struct vector results)
{
    struct duration *duration = context;
    struct survival survival;
    survival_init(&survival, duration->player, (double)(duration->first + duration->steps),
                  roundings_of_trial(duration), ring);
    struct vector over = walk_over(&survival.walk);
    duration->has_tail = false;
    for (uint64_t draws = 1;
         draws <= duration->trial && !duration->has_tail && semiring_goes_on(ring); draws++) {
        survival_step(&survival);
        add_vector(ring, over, survival.ending, survival.walk.states);
        duration->has_tail =
            is_checkpoint(draws) && pass_over_tail(&survival, over, duration->first - draws);
    }
    if (duration->has_tail)
        write_rows(duration, &survival.walk, over, results);
    ring->gave_up = !duration->has_tail;
    vector_free(over);
    survival_clear(&survival);
}

/* Finds which numbers of draws can happen. The walk need not go past the last of them. */
static void tag_law(struct solution *solution, struct duration *duration, struct work *work)
{
    struct semiring ring;
    semiring_init(&ring, TAGS, 0, work);
    solution->tags = vector_new(&ring, duration->steps + 1, false);
    walk_all_draws(duration, &ring, solution->tags);
    while (duration->steps > 0 && !solution->tags.at[duration->steps].word)
        duration->steps--;
}

static bool run(struct results *results, struct duration *duration, struct task *task)
{
    results_clear(results);
    return compute_results(results, bounds_of(duration), counts_of(duration), task,
                           duration->trial ? walk_to_tail : walk_all_draws, duration);
}

static bool solve(struct table *table, struct solution *solution, const struct player *player)
{
    struct task *task = &table->task;
    if (question_needs_an_end(task->question) &&
        !prospects_find(&solution->prospects, player, task))
        return false;
    struct duration duration = with_short_trial(duration_of(task->question, player), task);
    if (duration.is_law)
        tag_law(solution, &duration, task->arith.work);
    uint64_t longest = longest_trial(&duration, task);
    bool good = run(&solution->results, &duration, task);
    while (good && duration.trial && !duration.has_tail && table_goes_on(table)) {
        duration.trial = duration.trial < longest / 2 ? longest : 0;
        good = spend_for_row(task, player->row, price_of(&duration, task)) &&
               run(&solution->results, &duration, task);
    }
    return good;
}

static bool read_chance(struct table *table, uint64_t place, struct row *row)
{
    bool good = read_result(&row->value, table, place);
    row->value.primes = ((const struct solution *)table->state)->moves->total;
    return good;
}

static bool read_law(struct table *table, uint64_t place, struct row *row)
{
    row->label = (int64_t)place;
    return ((const struct solution *)table->state)->tags.at[place].word &&
           read_chance(table, place, row);
}

const struct board_formula draws_chance_formula = {BOARD_FORMULA, price, outline, solve,
                                                   read_chance};
const struct board_formula draws_law_formula = {BOARD_FORMULA, price, outline, solve, read_law};
