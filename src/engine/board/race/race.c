/* The formula for a race, which takes the cheapest way. */
#include "engine/board/race/race.h"

void solo_init(struct solo *solo, const struct task *race, uint64_t row, enum side_of_race side,
               enum quantity quantity)
{
    struct point point = question_row(race->question, row);
    bool is_second = side == SECOND_PLAYER;
    solo->game = (struct game){*die_of(race->question, side), .rules = race->question->game->rules};
    solo->question = (struct question){&solo->game,   quantity,         OF_DRAWS,
                                       .has_k = true, .varying = ARG_M, .rows = 1};
    solo->question.first.of[ARG_K] = threshold_of(race->question, point, is_second);
    solo->question.first.of[ARG_START] = point.of[is_second ? ARG_START2 : ARG_START];
    solo->task = *race;
    solo->task.question = &solo->question;
    solo->task.chosen = NULL;
}

/* The moves are the second player's, and NULL in a plan. */
static void race_init(struct race *race, struct task *task, const struct player *first,
                      const struct moves *moves)
{
    *race = (struct race){first, .task = task};
    player_init(&race->second, task->question, first->row, SECOND_PLAYER, moves);
}

static struct way better_way(struct way a, struct way b, const struct race *race)
{
    return price_is_better(a.price, b.price, race->task->room) ? a : b;
}

struct way direct_way(const struct race *race)
{
    return better_way((struct way){pair_sweep_price(race), race_by_pair_sweep},
                      (struct way){hadamard_price(race), race_by_hadamard}, race);
}

static struct way cheapest_way(const struct race *race)
{
    struct way direct = direct_way(race);
    return race->task->arith.kind == ARITH_FIXED
               ? better_way(direct, (struct way){partial_sum_price(race), race_by_partial_sum},
                            race)
               : direct;
}

static struct price price(const struct task *task, const struct player *first)
{
    struct task planned = *task;
    struct race race;
    race_init(&race, &planned, first, NULL);
    struct price price = price_after_prospects(
        first, price_after_prospects(&race.second, cheapest_way(&race).price));
    player_clear(&race.second);
    return price;
}

static struct outline outline(const struct task *task, const struct player *first)
{
    struct task planned = *task;
    struct race race;
    race_init(&race, &planned, first, NULL);
    struct outline outline = {.most_bits = hadamard_bits(&race)};
    player_clear(&race.second);
    return outline;
}

/* Euclid's algorithm divides by numbers that a sweep has no need of. If one of them shares a factor
 * with a composite modulus, the sweep may yet be cheaper than the whole fraction. */
static bool solve_cheaply(struct results *results, const struct race *race)
{
    struct task *task = race->task, exactly = *task;
    struct way way = cheapest_way(race);
    if (!way.solve(results, race))
        return false;
    uint64_t factor = task->arith.kind == ARITH_RESIDUE ? *task->arith.shared_factor : 0;
    if (way.solve != race_by_hadamard || factor == 0 || factor == task->arith.modulus)
        return true;
    struct race whole = *race;
    whole.task = &exactly;
    exactly.arith.kind = ARITH_EXACT;
    struct price by_pairs = pair_sweep_price(race);
    if (!price_is_better(by_pairs, hadamard_price(&whole), task->room))
        return true;
    *task->arith.shared_factor = 0;
    results_clear(results);
    return spend_for_row(task, race->first->row, by_pairs) && race_by_pair_sweep(results, race);
}

/* The prospects are found only to refuse a race that either player may never finish. */
static bool solve(struct table *table, struct solution *solution, const struct player *first)
{
    struct race race;
    race_init(&race, &table->task, first, moves_of(solution, SECOND_PLAYER));
    bool good = prospects_find(&solution->prospects, first, &table->task);
    prospects_clear(&solution->prospects);
    good = good && prospects_find(&solution->prospects, &race.second, &table->task) &&
           solve_cheaply(&solution->results, &race);
    player_clear(&race.second);
    return good;
}

static bool read_row(struct table *table, uint64_t place, struct row *row)
{
    return read_result(&row->value, table, place);
}

static void plan(struct table *table)
{
    board_plan(table);
    plan_plain_race(table);
}

static double planning_seconds(const struct question *question)
{
    return board_planning_seconds(question) + plain_race_planning_seconds(question);
}

const struct board_formula race_formula = {
    {plan, board_get, board_release, planning_seconds}, price, outline, solve, read_row};
