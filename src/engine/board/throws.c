#include "engine/board/throws.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "dice/generating.h"
#include "dice/work_out.h"
#include "engine/board/runs.h"

/* A bound on the faces of N and E, if the expression is one explosion plus bounded dice. For any
 * other it is infinite. */
static double longest_throw(const struct expression *expression)
{
    if (range_is_bounded(expression->range))
        return fmax(expression->range.most, 0);
    if (expression->operation == &explosion && !expression_has_endless_operand(expression))
        return fmax(fmax(expression->operands[0]->range.most, expression->scoring.bounds.least), 1);
    double longest = 0;
    size_t endless = 0;
    for (size_t i = 0; i < expression->operand_count && expression->operation == &addition; i++) {
        longest += longest_throw(expression->operands[i]);
        endless += !range_is_bounded(expression->operands[i]->range);
    }
    return endless == 1 ? longest : INFINITY;
}

/* The last draw and an exact finish both need the total on which the draw began, which a state does
 * not tell. On a board that a few throws can cross, the lumped law is short enough. */
bool goes_by_throws(const struct question *question)
{
    enum { FEWEST_THROWS = 8 };
    const struct game *game = question->game;
    bool walks =
        question->quantity == RACE || (question->subject == OF_DRAWS &&
                                       (question->quantity == CHANCE || question->quantity == LAW));
    if (!die_explodes(&game->die) || walks || question->subject == OF_LAST ||
        game->rules.finish == FINISH_EXACT || game->rules.has_ace)
        return false;
    double k = (double)threshold_of(question, question_row(question, question->rows - 1), false);
    return k - (double)lowest_total(question, &game->die) >
           FEWEST_THROWS * longest_throw(game->die.expression);
}

/* The way from k to the horizon is longest in the first row or in the last. */
static struct demand demand_at_top(const struct question *question)
{
    int64_t face = 0;
    for (uint64_t i = 0; i < 2; i++) {
        uint64_t row = i * (question->rows - 1);
        uint64_t k = threshold_of(question, question_row(question, row), false);
        face = higher(face, horizon_in(question, row) - (int64_t)k);
    }
    return lumping_above(question, face);
}

struct price throws_price(const struct question *question, enum side_of_race side)
{
    const struct expression *expression = die_of(question, side)->expression;
    return price_sum(generating_plan_of(expression).price,
                     moves_price_for(law_plan_of(expression, demand_at_top(question))));
}

static void add_throw(struct moves *moves, size_t *count, int64_t face, mpz_t weight, bool flies)
{
    if (mpz_sgn(weight) == 0)
        return;
    moves->faces[*count] = face;
    moves->flies[*count] = flies;
    mpz_abs(moves->weights.at[(*count)++], weight);
}

static void list_throws(struct moves *moves, struct generating function, struct work *work)
{
    struct law ending = function.num, flying = {0, function.den};
    size_t room = ending.weights.length + flying.weights.length, count = 0;
    moves->faces = allocate(room, sizeof *moves->faces);
    moves->flies = allocate(room, sizeof *moves->flies);
    moves->weights = poly_new(room);
    int64_t most = higher(law_most(ending), law_most(flying));
    for (int64_t face = lower(ending.least, 1); face <= most; face++) {
        if (law_has(ending, face))
            add_throw(moves, &count, face, law_at(ending, face), false);
        if (face > 0 && law_has(flying, face))
            add_throw(moves, &count, face, law_at(flying, face), true);
    }
    poly_resize(&moves->weights, count);
    law_reduce((struct law){0, moves->weights}, work);
    law_total(moves->total, (struct law){0, moves->weights});
    find_runs(moves);
}

enum cause throws_init(struct moves *moves, const struct question *question, enum side_of_race side,
                       struct work *work)
{
    const struct die *die = die_of(question, side);
    *moves = (struct moves){.top = allocate(1, sizeof *moves->top)};
    mpz_init(moves->total);
    struct generating function = {0};
    enum cause cause = moves_init_for(moves->top, question, die, demand_at_top(question), work);
    cause = cause ? cause : generating_work_out(&function, die->expression, work);
    if (!cause)
        list_throws(moves, function, work);
    generating_free(function);
    return cause;
}

static struct place move_of(const struct chain *chain, int64_t state, size_t index)
{
    const struct player *player = (const struct player *)chain;
    const struct moves *moves = chain->moves;
    if (index >= moves->weights.length)
        return player_move(player, state, moves->top->faces[index - moves->weights.length]);
    return moves->flies[index] ? (struct place){state + moves->faces[index], false}
                               : player_move(player, state, moves->faces[index]);
}

void thrower_init(struct player *player, const struct question *question, uint64_t row,
                  enum side_of_race side, const struct moves *moves)
{
    enum { RUNS_OF_FLIGHTS = 3 };
    const struct expression *expression = die_of(question, side)->expression;
    struct law_plan throw = generating_plan_of(expression);
    struct law_plan top = law_plan_of(expression, demand_at_top(question));
    struct reach reach = reach_of(question, side);
    reach.least = lower(reach.least, 1);
    reach.most = (int64_t)longest_throw(expression);
    reach.count = throw.count + 1;
    reach.bits = throw.bits;
    reach.runs = fmin(guess_runs(expression, 1) + RUNS_OF_FLIGHTS, reach.count);
    reach.top_count = moves ? (double)moves->top->weights.length : top.count;
    reach.top_bits = moves ? log2_of(moves->top->total) : top.bits;
    player_init_for(player, question, row, side, moves, reach);
    player->chain.move = move_of;
}
