/* The engine for games whose total only rises. Each formula is in a file of its own, and states its
 * rows as problems for renewal/, draws/ or duel/. For an exploding die in a long game, the
 * problems go through exploding/. */
#ifndef NEW21_ENGINE_RISING_RISING_H
#define NEW21_ENGINE_RISING_RISING_H

#include "engine/engine.h"
#include "engine/rising/renewal/sums.h"

extern const struct formula bust_formula, hit_formula, within_formula, finals_formula,
    draws_formula, moment_formula, beat_formula, last_draw_formula, last_outcome_formula,
    no_draw_formula;

/* The reference engine shares the next four functions. The bounds on the outcomes are for the
 * question's first row. */
struct outcomes rising_outcomes(const struct task *task);

/* These work out the task's die as a finite law. An exploding die is lumped at k, however long the
 * game is. */
struct price lumped_die_price(const struct task *task);
bool open_lumped_die(struct task *task);
void close_die(struct task *task);

/* Plans sums that are stated for the task's die, or their limit if the question asks for that. If
 * the task's die is only the head of an exploding die, the plan is for the whole die. */
struct plan rising_sums_plan(struct sums sums, const struct task *task);

/* Outlines this many long rows, whose sums have anchors from `lowest` to `highest`. */
void outline_anchors(struct table *table, uint64_t long_rows, uint64_t lowest, uint64_t highest);

#endif
