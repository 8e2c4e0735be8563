/* A proof about a game. Each row of its answer is read from a check: a theorem that some tables are
 * right. */
#ifndef NEW21_PROOF_GAME_GAME_H
#define NEW21_PROOF_GAME_GAME_H

#include "game/question.h"

/* Whether it is about the first so many draws, and its checks are layers. */
static inline bool is_by_draws(const struct question *question)
{
    return question->quantity == OVER_WITHIN ||
           (question->quantity == LAW && question->subject == OF_DRAWS);
}

/* Whether the rows of its range have the same checks. */
static inline bool shares_checks(const struct question *question)
{
    return question_ranges_over(question, ARG_START) || question_ranges_over(question, ARG_M);
}

#endif
