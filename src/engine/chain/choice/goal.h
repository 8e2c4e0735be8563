/* Players who care about a chance play the game whose outcome is 1 if the goal is met, and else 0.
 * The models here make that game from an inner model. Their states also hold the sum of the gains
 * so far, which each model bounds in its own way. */
#ifndef NEW21_ENGINE_CHAIN_CHOICE_GOAL_H
#define NEW21_ENGINE_CHAIN_CHOICE_GOAL_H

#include "engine/chain/graph.h"
#include "game/question.h"

bool meets_goal(int64_t outcome, struct goal goal);

/* Whether the graph's own outcome is 1 if the goal is met and else 0, so that it needs no model. */
bool outcome_tells_goal(const struct graph *graph, struct goal goal);

/* Returns a new model, which owns `inner`. The graph is that of `inner`, and is read only during
 * this call. No gain on its way may be negative.
 *
 * This model ends play as soon as the outcome is bound to be above the goal's number. So the inner
 * play must be certain to end, and have no rejection. */
struct model *new_goal_model(struct model *inner, const struct graph *graph,
                             const struct question *question);

/* The same for any inner play, as a proof wants it. Play goes on to its own end, and the sum in a
 * state stops rising at `gained`. If the question has no goal, the outcome is the lesser of the
 * inner one and `outcome`. */
struct cap {
    int64_t gained, outcome;
};
struct model *new_capped_model(struct model *inner, const struct graph *graph,
                               const struct question *question, struct cap cap);

/* Takes the gain so far off a state of either model, and leaves the inner state. */
int64_t take_gained(struct span *state);

#endif
