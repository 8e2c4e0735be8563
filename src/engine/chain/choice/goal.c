#include "engine/chain/choice/goal.h"

#include "base/alloc.h"
#include "dice/expression.h"
#include "engine/chain/survey.h"

#include <inttypes.h>
#include <stdlib.h>

/* Any state but the start is the gain so far, followed by a state of the inner model. */
struct goal_model {
    struct model model;
    struct model *inner;
    struct goal goal;
    bool yes_or_no, gains_on_the_way;
    int64_t least_last_gain;
    int64_t decided_above; /* Play is ended early once its outcome must be above this. */
    struct cap cap;
    struct arc *arcs;
    size_t arc_capacity;
    struct text states; /* Those that the arcs lead to. */
};

bool meets_goal(int64_t outcome, struct goal goal)
{
    return goal.sides & side_of(outcome, goal.number);
}

bool outcome_tells_goal(const struct graph *graph, struct goal goal)
{
    return !graph->gains_on_the_way && !graph->loses_on_the_way && graph->least_last_gain >= 0 &&
           graph->most_last_gain <= 1 && meets_goal(1, goal) && !meets_goal(0, goal);
}

int64_t take_gained(struct span *state)
{
    int64_t gained = 0;
    if (state->length > 0) {
        memcpy(&gained, state->bytes, sizeof gained);
        *state = span_after(*state, sizeof gained);
    }
    return gained;
}

/* Returns false if the inner outcome must be 0 or 1, and is neither. */
static bool end_play(const struct goal_model *self, struct arc *arc, int64_t outcome)
{
    int64_t gain =
        self->goal.sides ? meets_goal(outcome, self->goal) : lower(outcome, self->cap.outcome);
    *arc = (struct arc){ARC_END, arc->chance, .gain = gain};
    return !self->yes_or_no || outcome == 0 || outcome == 1;
}

/* Turns an arc of the inner model into one of this model, whose gain goes into the next state. As
 * no gain falls, the outcome will be at least `least`. Returns false as end_play() does. */
static bool translate(struct goal_model *self, struct arc *arc, int64_t gained)
{
    if (arc->kind == ARC_REJECTED)
        return true;
    int64_t sum = bounded_sum(gained, arc->gain), least = bounded_sum(sum, self->least_last_gain);
    if (arc->kind == ARC_END)
        return end_play(self, arc, sum);
    if (arc->gain > 0 && least > self->decided_above)
        return end_play(self, arc, least);
    sum = lower(sum, self->cap.gained);
    size_t start = self->states.length;
    text_append(&self->states, (const char *)&sum, sizeof sum);
    text_append(&self->states, arc->next.bytes, arc->next.length);
    arc->gain = 0;
    arc->next = span_after(text_span(&self->states), start);
    return true;
}

static bool step(struct model *model, struct span state, struct meter *meter)
{
    struct goal_model *self = (struct goal_model *)model;
    struct model *inner = self->inner;
    int64_t gained = take_gained(&state);
    if (!inner->step(inner, state, meter))
        return false;
    if (inner->arc_count > self->arc_capacity)
        self->arcs =
            reallocate(self->arcs, self->arc_capacity = inner->arc_count, sizeof *self->arcs);
    size_t bytes = 0;
    for (size_t i = 0; i < inner->arc_count; i++)
        bytes += sizeof gained + inner->arcs[i].next.length;
    self->states.length = 0;
    text_reserve(&self->states, bytes); /* The arcs point into it, so it must not move. */
    for (size_t i = 0; i < inner->arc_count; i++) {
        self->arcs[i] = inner->arcs[i];
        if (!translate(self, &self->arcs[i], gained))
            return fail_by(meter->error, NOT_YES_OR_NO, 0);
    }
    model->arcs = self->arcs;
    model->arc_count = inner->arc_count;
    model->chooser = inner->chooser;
    model->chances = inner->chances;
    model->chance_count = inner->chance_count;
    return true;
}

static void explain_growth(const struct model *model, struct error *error)
{
    const struct model *inner = ((const struct goal_model *)model)->inner;
    inner->explain_growth(inner, error);
}

static void free_model(struct model *model)
{
    struct goal_model *self = (struct goal_model *)model;
    self->inner->free(self->inner);
    text_clear(&self->states);
    free(self->arcs);
    free(self);
}

/* The best option may depend on the gain so far, which then is a policy's first column. */

static void write_heading(struct model *model, struct text *out)
{
    struct goal_model *self = (struct goal_model *)model;
    text_puts(out, self->gains_on_the_way ? "gained " : "");
    self->inner->words->write_heading(self->inner, out);
}

static void write_choice(struct model *model, struct span choice, size_t option, struct text *out)
{
    struct goal_model *self = (struct goal_model *)model;
    int64_t gained = take_gained(&choice);
    if (self->gains_on_the_way)
        text_printf(out, "%" PRId64 " ", gained);
    self->inner->words->write_choice(self->inner, choice, option, out);
}

static int compare(struct model *model, struct span a, struct span b)
{
    struct model *inner = ((struct goal_model *)model)->inner;
    int64_t first = take_gained(&a), second = take_gained(&b);
    return first != second ? (first > second) - (first < second)
                           : inner->words->compare(inner, a, b);
}

static struct model *new_model(struct model *inner, const struct graph *graph,
                               const struct question *question, int64_t decided_above,
                               struct cap cap)
{
    static const struct choice_words words = {write_heading, write_choice, .compare = compare};
    struct goal_model *self = allocate(1, sizeof *self);
    *self = (struct goal_model){{step, .explain_growth = explain_growth, free_model, &words},
                                inner,
                                question->goal,
                                question->yes_or_no,
                                graph->gains_on_the_way,
                                graph->least_last_gain,
                                decided_above,
                                .cap = cap};
    return &self->model;
}

struct model *new_goal_model(struct model *inner, const struct graph *graph,
                             const struct question *question)
{
    return new_model(inner, graph, question, question->goal.number, (struct cap){NO_MOST, NO_MOST});
}

struct model *new_capped_model(struct model *inner, const struct graph *graph,
                               const struct question *question, struct cap cap)
{
    return new_model(inner, graph, question, NO_MOST, cap);
}
