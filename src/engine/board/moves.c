#include "engine/board/moves.h"

#include "base/alloc.h"
#include "dice/work_out.h"
#include "engine/board/runs.h"

#include <stdlib.h>

const struct die *die_of(const struct question *question, enum side_of_race side)
{
    return side == SECOND_PLAYER && question->game->has_second_die ? &question->game->second_die
                                                                   : &question->game->die;
}

static bool has_bottom(const struct rules *rules)
{
    return rules->has_floor || rules->has_ruin || rules->finish == FINISH_WRAP;
}

/* A bound on the faces that are numbers. On a board with no bottom, a negative one is an error. */
static double least_face(const struct rules *rules, const struct die *die)
{
    double least = die->plain                   ? 1
                   : die_has_special_faces(die) ? (double)die->least_number
                                                : die->expression->range.least;
    return has_bottom(rules) ? least : fmax(least, 0);
}

int64_t lowest_total(const struct question *question, const struct die *die)
{
    const struct rules *rules = &question->game->rules;
    int64_t lowest = (int64_t)question->first.of[ARG_START];
    if (die->can_reset || rules->finish == FINISH_RESTART || rules->has_ace ||
        question->quantity == RACE)
        lowest = 0;
    for (size_t i = 0; i < rules->jumps.count; i++)
        lowest = lower(lowest, rules->jumps.at[i].end);
    if (least_face(rules, die) < 0)
        lowest = lower(lowest, rules->has_floor ? rules->floor : rules->ruin);
    return rules->has_ruin ? higher(lowest, rules->ruin) : lowest;
}

static int64_t last_outcome_asked(const struct question *question, uint64_t row)
{
    return higher((int64_t)question_row(question, row).of[ARG_N],
                  question->has_upto ? question->upto : 0);
}

int64_t horizon_in(const struct question *question, uint64_t row)
{
    struct point point = question_row(question, row);
    int64_t k =
        (int64_t)greater(threshold_of(question, point, false), threshold_of(question, point, true));
    int64_t total = question->subject == OF_TOTAL       ? last_outcome_asked(question, row)
                    : question->subject == OF_OVERSHOOT ? k + last_outcome_asked(question, row)
                                                        : k;
    return higher(higher(k, (int64_t)point.of[ARG_X]), total);
}

struct demand lumping_above(const struct question *question, int64_t face)
{
    return (struct demand){{-INFINITY, (double)face + 1},
                           moments_wanted(question) && question->subject != OF_DRAWS &&
                               question->game->rules.finish == FINISH_PAST};
}

/* What the question needs of either player's die. An exploding die is lumped from a face that leads
 * past the horizon even from the lowest total. */
static struct demand demand_of(const struct question *question, const struct die *die)
{
    if (!die_explodes(die))
        return WHOLE_LAW;
    uint64_t last = question->rows - 1;
    int64_t face = higher(horizon_in(question, last) - lowest_total(question, die), 2 * LAST_SOFT);
    if (question->subject == OF_LAST)
        face = higher(face, last_outcome_asked(question, last));
    return lumping_above(question, face);
}

static struct law_plan plan_die(const struct question *question, const struct die *die)
{
    double faces = (double)die->plain;
    return die->plain ? (struct law_plan){{1, faces}, faces, .bits = log2(faces)}
                      : law_plan_of(die->expression, demand_of(question, die));
}

/* A layout must be right, so the bounds on the faces come from the expression's range and the
 * demand's window, and not from the plan. A lumped face may lie past that window, but only where it
 * ends play at once. */
struct reach reach_of(const struct question *question, enum side_of_race side)
{
    const struct die *die = die_of(question, side);
    const struct rules *rules = &question->game->rules;
    double least = least_face(rules, die);
    double most = die->plain ? (double)die->plain : die->expression->range.most;
    most = fmax(fmin(most, demand_of(question, die).window.most), least);
    struct law_plan law = plan_die(question, die);
    double runs = rules->has_ace ? INFINITY : die->plain ? 1 : guess_runs(die->expression, most);
    return (struct reach){(int64_t)least, (int64_t)fmin(most, (double)ENDLESS), die->can_lose,
                          die->can_reset, question->subject == OF_LAST,         law.count,
                          law.bits,       .runs = fmin(runs, law.count)};
}

struct price moves_price_for(struct law_plan law)
{
    double values = law.span.most - law.span.least + 1;
    return price_sum(law.price, (struct price){values * cost_fresh(law.bits),
                                               bytes_of_numbers(2 * values, law.bits)});
}

struct price moves_price(const struct question *question, enum side_of_race side)
{
    return moves_price_for(plan_die(question, die_of(question, side)));
}

static struct law law_of_die(const struct die *die, struct demand demand, enum cause *cause,
                             struct work *work)
{
    struct law law = {0};
    if (!die->plain) {
        *cause = law_work_out(&law, die->expression, demand, work);
        return law;
    }
    law = law_new(1, (int64_t)die->plain);
    for (size_t i = 0; i < law.weights.length; i++)
        mpz_set_ui(law.weights.at[i], 1);
    return law;
}

static enum cause unfit_face(const struct moves *moves, const struct question *question)
{
    const struct rules *rules = &question->game->rules;
    for (size_t i = 0; i < moves->weights.length; i++)
        if (moves->faces[i] < 0 && face_is_number(moves->faces[i]) && !has_bottom(rules))
            return DIE_NEGATIVE;
    bool stands_still = moves->weights.length == 1 && moves->faces[0] == 0;
    return stands_still && !question_allows_standstill(question) ? DIE_NEVER_MOVES : NO_CAUSE;
}

enum cause moves_init_for(struct moves *moves, const struct question *question,
                          const struct die *die, struct demand demand, struct work *work)
{
    enum cause cause = NO_CAUSE;
    struct law law = law_of_die(die, demand, &cause, work);
    *moves =
        (struct moves){allocate(law.weights.length, sizeof *moves->faces), .weights = law.weights};
    mpz_init(moves->total);
    law_total(moves->total, law);
    size_t count = 0;
    for (int64_t value = law.least; value <= law_most(law); value++) {
        if (law_has(law, value)) {
            moves->faces[count] = die_face(die, value);
            mpz_swap(moves->weights.at[count++], law_at(law, value));
        }
    }
    poly_resize(&moves->weights, count);
    if (!question->game->rules.has_ace)
        find_runs(moves);
    return cause ? cause : unfit_face(moves, question);
}

enum cause moves_init(struct moves *moves, const struct question *question, enum side_of_race side,
                      struct work *work)
{
    const struct die *die = die_of(question, side);
    return moves_init_for(moves, question, die, demand_of(question, die), work);
}

void moves_clear(struct moves *moves)
{
    if (moves->top)
        moves_clear(moves->top);
    free(moves->top);
    free(moves->flies);
    free(moves->faces);
    free(moves->runs);
    poly_free(moves->weights);
    mpz_clear(moves->total);
}

int64_t overlong_face(const struct moves *moves, const struct question *question,
                      enum side_of_race side)
{
    int64_t most = moves->faces[moves->weights.length - 1];
    uint64_t k = threshold_of(question, question->first, side == SECOND_PLAYER);
    return question->game->rules.finish == FINISH_BOUNCE && most > (int64_t)k + 1 ? most : 0;
}
