#include "engine/board/runs.h"

#include "base/alloc.h"

/* A run has no flight, and no move whose face a flight has too. Such a flight is listed just after
 * that move. */
static bool may_be_in_run(const struct moves *moves, size_t move)
{
    bool is_shared =
        move + 1 < moves->weights.length && moves->faces[move + 1] == moves->faces[move];
    return moves->faces[move] > 0 && !move_flies(moves, move) && !is_shared;
}

void find_runs(struct moves *moves)
{
    size_t capacity = 0;
    for (size_t first = 0, end = 1; first < moves->weights.length; first = end++) {
        while (end < moves->weights.length && may_be_in_run(moves, first) &&
               may_be_in_run(moves, end) && moves->faces[end] == moves->faces[end - 1] + 1 &&
               mpz_cmp(moves->weights.at[end], moves->weights.at[first]) == 0)
            end++;
        if (end - first < SHORTEST_RUN)
            continue;
        moves->runs = make_room(moves->runs, moves->run_count, &capacity, sizeof *moves->runs);
        moves->runs[moves->run_count++] = (struct move_run){first, end - first};
    }
}

/* The entries of a list may overlap, and then each run can cut another in two. */
static double runs_of_list(const struct expression *list, double most)
{
    double runs = (double)list->run_count;
    for (size_t i = 0; i < list->operand_count; i++)
        runs += guess_runs(list->operands[i], most);
    return 2 * runs - 1;
}

double guess_runs(const struct expression *expression, double most)
{
    const struct operation *operation = expression->operation;
    struct expression *const *operands = expression->operands;
    if (operation == &list_operation)
        return runs_of_list(expression, most);
    if (operation == &negation)
        return guess_runs(operands[0], INFINITY);
    if (operation == &reroll_once || operation == &reroll_always)
        return guess_runs(operands[0], most) + 2;
    if (operation == &explosion || operation == &single_explosion) {
        struct range gains = exploding_scores(expression);
        double throws = operation == &explosion ? ceil(fmax(most, 1) / fmax(gains.least, 1)) : 1;
        return gains.least == gains.most && expression_is_run(operands[0]) ? 2 * throws + 2
                                                                           : INFINITY;
    }
    if ((operation == &addition || operation == &maximum) && expression->operand_count == 2)
        for (size_t i = 0; i < 2; i++)
            if (expression_is_constant(operands[i]))
                return guess_runs(operands[1 - i], most + fabs(operands[i]->range.least)) +
                       (operation == &maximum);
    return INFINITY;
}
