/* What the engine for boards offers. */
#include "engine/board/board.h"

/* A bound on the final total. Only lose and some rules can end play below k. */
static int64_t least_total(const struct question *question, struct reach reach)
{
    const struct rules *rules = &question->game->rules;
    if (!reach.can_lose && !rules->has_ruin && !rules->has_ace && rules->stops.count == 0)
        return (int64_t)question->first.of[ARG_K];
    int64_t least = (rules->has_ruin ? lower(rules->ruin, 0) : 0) + lower(reach.least, 0);
    return rules->has_floor ? lower(least, rules->floor) : least;
}

static struct outcomes outcomes(const struct task *task)
{
    const struct question *question = task->question;
    struct reach reach = reach_of(question, FIRST_PLAYER);
    bool is_endless =
        die_explodes(&question->game->die) && question->game->rules.finish == FINISH_PAST;
    int64_t k = (int64_t)question->first.of[ARG_K];
    int64_t least = least_total(question, reach);
    int64_t most = higher(higher(k, (int64_t)question->first.of[ARG_START]), 2 * LAST_SOFT) +
                   higher(reach.most, 0);
    if (question->subject == OF_DRAWS)
        return (struct outcomes){0, NO_MOST};
    if (question->subject == OF_LAST)
        return (struct outcomes){reach.least - 1,
                                 die_explodes(&question->game->die) ? NO_MOST : reach.most};
    int64_t offset = question->subject == OF_OVERSHOOT ? k : 0;
    return (struct outcomes){least - offset, is_endless ? NO_MOST : most - offset};
}

static struct price price_of_last_outcome(const struct task *task, const struct player *player)
{
    (void)task;
    return price_after_prospects(player, (struct price){0, 0});
}

static struct outline outline_of_last_outcome(const struct task *task, const struct player *player)
{
    (void)task, (void)player;
    return (struct outline){0};
}

static bool find_last_outcome(struct table *table, struct solution *solution,
                              const struct player *player)
{
    return prospects_find(&solution->prospects, player, &table->task);
}

/* The prospects know an exploding die only up to its lump, so they cannot tell that its outcomes
 * have no end. */
static bool read_last_outcome(struct table *table, uint64_t place, struct row *row)
{
    const struct prospect *prospect = &((const struct solution *)table->state)->prospects.at[place];
    value_set_whole(&row->value, 1);
    if (table->task.question->subject == OF_DRAWS)
        row->label = prospect->may_loop ? NO_MOST : (int64_t)prospect->most_draws;
    else
        row->label = outcomes(&table->task).most == NO_MOST ? NO_MOST : prospect->outcomes.high;
    return true;
}

static const struct formula *formula_for(const struct question *question)
{
    static const struct board_formula last_outcome = {BOARD_FORMULA, price_of_last_outcome,
                                                      outline_of_last_outcome, find_last_outcome,
                                                      read_last_outcome};
    /* The second column is for of=draws, and the first for any other subject. */
    static const struct board_formula *const formulas[QUANTITIES][2] = {
        [CHANCE] = {&end_chance_formula, &draws_chance_formula},
        [VISIT] = {&end_chance_formula},
        [LAW] = {&end_law_formula, &draws_law_formula},
        [MEAN] = {&end_moments_formula, &draws_moments_formula},
        [VARIANCE] = {&end_moments_formula, &draws_moments_formula},
        [LAST_OUTCOME] = {&last_outcome, &last_outcome},
        [RACE] = {&race_formula},
    };
    return (const struct formula *)formulas[question->quantity][question->subject == OF_DRAWS];
}

/* Errors are relative here, so a small value needs no more precision than a large one. Each limb is
 * dear, so there are only enough spare bits to decide most tables of this length. */
static uint64_t precision_for(const struct task *task, uint64_t bits)
{
    enum { SPARE_PLACES = 16 };
    return bits + SPARE_PLACES + bit_length(task->question->rows);
}

const struct engine board_engine = {formula_for, outcomes, .precision_for = precision_for};
