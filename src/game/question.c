#include "game/question.h"

#include "base/integer.h"
#include "dice/expression.h"

/* A limit needs to know that the faces share no factor, and looks at this many to see. */
enum { FACES_FOR_A_LIMIT = 1000 };

/* The least draw that passes the total, from any of the question's starts. */
static uint64_t draw_past(const struct question *question, uint64_t total)
{
    uint64_t start = question->quantity == DUEL ? 0 : question->first.of[ARG_START];
    return excess(total + 1, start);
}

/* The least draw that passes this outcome. In a limit, the last draw may come from just below k. */
static uint64_t draw_past_outcome(const struct question *question, uint64_t outcome)
{
    uint64_t k = question->first.of[ARG_K];
    if (question->subject == OF_DRAWS)
        return 0;
    if (question->subject == OF_LAST)
        return outcome + 1;
    uint64_t total = question->subject == OF_OVERSHOOT ? k + outcome : outcome;
    return question->endless ? total - k + 2 : draw_past(question, total);
}

struct demand question_demand(const struct question *question)
{
    struct point last = question_row(question, question->rows - 1);
    bool is_moment = question->quantity == MEAN || question->quantity == VARIANCE;
    bool has_draws = question->first.of[ARG_START] < last.of[ARG_K];
    if (!die_explodes(&question->die) || (question->endless && question->quantity == VARIANCE) ||
        (question->quantity == LAW && question->subject != OF_DRAWS && !question->has_upto &&
         has_draws))
        return WHOLE_LAW;

    uint64_t horizon =
        question->endless
            ? (uint64_t)fmax(question->die.expression->range.least, 0) + FACES_FOR_A_LIMIT
            : draw_past(question, greater(excess(last.of[ARG_K], 1), last.of[ARG_X]));
    if (question->has_upto && question->upto >= 0)
        horizon = greater(horizon, draw_past_outcome(question, (uint64_t)question->upto));
    if (question->quantity == ENDS_AT_MOST || question->quantity == ENDS_ABOVE ||
        question->quantity == DUEL)
        horizon = greater(horizon, draw_past_outcome(question, last.of[ARG_N]));
    return (struct demand){{-INFINITY, (double)greater(horizon, 1)},
                           question->endless || (is_moment && question->subject != OF_DRAWS)};
}
