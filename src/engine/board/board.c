#include "engine/board/board.h"

#include "base/alloc.h"
#include "dice/expression.h"
#include "engine/board/throws.h"

#include <stdlib.h>

static const struct board_formula *formula_of(const struct table *table)
{
    return (const struct board_formula *)table->formula;
}

static bool has_one_solution(const struct question *question)
{
    return !question->has_range || question->varying == ARG_N || question->varying == ARG_M ||
           question->varying == ARG_START;
}

static unsigned players_in(const struct question *question)
{
    return question->quantity == RACE ? 2 : 1;
}

static unsigned dice_in(const struct question *question)
{
    return question->game->has_second_die ? 2 : 1;
}

/* A chain takes a die either one draw at a time, or one throw at a time. */
struct pace {
    struct price (*price)(const struct question *question, enum side_of_race side);
    enum cause (*moves_init)(struct moves *moves, const struct question *question,
                             enum side_of_race side, struct work *work);
    void (*player_init)(struct player *player, const struct question *question, uint64_t row,
                        enum side_of_race side, const struct moves *moves);
};

static struct pace pace_of(const struct question *question)
{
    return goes_by_throws(question) ? (struct pace){throws_price, throws_init, thrower_init}
                                    : (struct pace){moves_price, moves_init, player_init};
}

/* The price and the outline of the solution that serves this row. */
static struct price plan_solution(const struct table *table, uint64_t row, struct outline *outline)
{
    const struct question *question = table->task.question;
    struct player player;
    pace_of(question).player_init(&player, question, row, FIRST_PLAYER, NULL);
    *outline = formula_of(table)->outline(&table->task, &player);
    struct price price = formula_of(table)->price(&table->task, &player);
    player_clear(&player);
    return price;
}

void board_plan(struct table *table)
{
    const struct question *question = table->task.question;
    struct outline *outline = &table->outline, first, last;
    table->price = plan_solution(table, 0, &first);
    last = first;
    if (!has_one_solution(question)) {
        struct price price = plan_solution(table, question->rows - 1, &last);
        table->price = (struct price){outline->rows * (table->price.seconds + price.seconds) / 2,
                                      fmax(table->price.bytes, price.bytes)};
    }
    for (enum side_of_race side = FIRST_PLAYER; side < dice_in(question); side++)
        table->price = price_sum(table->price, pace_of(question).price(question, side));
    if (question->quantity == LAW) {
        outline->rows = fmin(first.rows, (double)MAX_TOTAL);
        table->length = (uint64_t)outline->rows;
    }
    outline->long_rows = outline->rows;
    outline->last_label = fmax(outline->last_label, (double)question->first.of[ARG_K]);
    outline->mean_bits = (first.most_bits + last.most_bits) / 2;
    outline->most_bits = fmax(first.most_bits, last.most_bits);
    if (table->task.arith.kind == ARITH_EXACT)
        table->price.seconds += outline->rows * cost_gcd(outline->mean_bits);
}

/* A layout sorts the special totals, and with finish=wrap it tries each negative face. Planning a
 * table takes a few layouts. */
double board_planning_seconds(const struct question *question)
{
    static const double SECONDS_AN_ENTRY = 3e-6, SECONDS_A_FACE = 0.2e-6;
    const struct rules *rules = &question->game->rules;
    double back = rules->finish == FINISH_WRAP && question->game->die.expression
                      ? fmax(-question->game->die.expression->range.least, 0)
                      : 0;
    return SECONDS_AN_ENTRY * (double)(rules->jumps.count + rules->stops.count) +
           SECONDS_A_FACE * back;
}

static bool check_moves(struct table *table, const struct moves *moves, enum side_of_race side)
{
    const struct question *question = table->task.question;
    int64_t overlong = overlong_face(moves, question, side);
    if (overlong)
        return fail_by(table->task.error, BOUNCES_TOO_FAR, overlong);
    return suits_modulus(&table->task, moves->total) &&
           (!moves->top || suits_modulus(&table->task, moves->top->total));
}

static struct solution *solution_in(struct table *table)
{
    if (table->state)
        return table->state;
    const struct question *question = table->task.question;
    struct solution *solution = table->state = allocate(1, sizeof *solution);
    for (enum side_of_race side = FIRST_PLAYER;
         side < players_in(question) && !table->task.error->cause; side++) {
        if (side < dice_in(question))
            table->task.error->cause = pace_of(question).moves_init(
                &solution->moves[solution->dice++], question, side, table->task.arith.work);
        if (!table->task.error->cause)
            check_moves(table, moves_of(solution, side), side);
    }
    return solution;
}

static void forget_results(struct solution *solution)
{
    results_clear(&solution->results);
    vector_free(solution->tags);
    free(solution->outcomes.at);
    prospects_clear(&solution->prospects);
    solution->tags = (struct vector){0};
    solution->outcomes = (struct numbers){NULL, 0};
}

bool board_get(struct table *table, uint64_t index, struct row *row)
{
    const struct question *question = table->task.question;
    struct solution *solution = solution_in(table);
    uint64_t solved_row = has_one_solution(question) ? 0 : index;
    if (!table->task.error->cause && !(solution->is_solved && solution->row == solved_row)) {
        forget_results(solution);
        solution->row = solved_row;
        struct player player;
        pace_of(question).player_init(&player, question, solved_row, FIRST_PLAYER, solution->moves);
        solution->is_solved = formula_of(table)->solve(table, solution, &player);
        player_clear(&player);
    }
    return table_goes_on(table) && formula_of(table)->read(table, index - solved_row, row);
}

void board_release(void *state)
{
    struct solution *solution = state;
    forget_results(solution);
    for (size_t side = 0; side < solution->dice; side++)
        moves_clear(&solution->moves[side]);
    free(solution);
}

bool spend_for_row(struct task *task, uint64_t row, struct price price)
{
    uint64_t solutions = has_one_solution(task->question) ? 1 : task->question->rows - row;
    return meter_expect(&task->meter, price.seconds * (double)solutions) &&
           spend_unforeseen(task, price);
}

bool read_result(struct value *value, struct table *table, size_t index)
{
    const struct solution *solution = table->state;
    return result_get(value, &solution->results, index, table->task.wants_tiny_values) ||
           fail_by(table->task.error, OUT_OF_SCALE, 0);
}
