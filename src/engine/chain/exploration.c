#include "engine/chain/exploration.h"

#include "base/alloc.h"
#include "engine/chain/choice/goal.h"
#include "engine/chain/choice/layers.h"
#include "engine/chain/choice/policy.h"
#include "engine/chain/choice/stalls.h"
#include "engine/chain/subgraph.h"

#include <stdlib.h>

/* Frees the model and the bytes of its states, which only the words about choices need. */
static void forget_model(struct exploration *exploration)
{
    if (exploration->model)
        exploration->model->free(exploration->model);
    exploration->model = NULL;
    string_set_clear(&exploration->graph.states);
    exploration->meter.used.bytes -= exploration->model_bytes;
    exploration->model_bytes = 0;
}

/* Replaces the graph by that of a new model, which the exploration then owns. */
static bool explore(struct exploration *exploration, struct model *model)
{
    struct graph *graph = &exploration->graph;
    struct meter *meter = &exploration->meter;
    forget_model(exploration);
    meter->used.bytes -= graph->bytes;
    graph_free(graph);
    double other_bytes = meter->used.bytes;
    exploration->model = model;
    bool explored = graph_explore(graph, model, meter);
    exploration->model_bytes = meter->used.bytes - other_bytes - graph->bytes;
    return explored;
}

/* Whether the answer rests on the law of the outcome, and not only on its moments. */
static bool needs_law(const struct question *question)
{
    return question->quantity == POLICY ? question->goal.sides != 0 : !moments_wanted(question);
}

/* Explores the game, and explores it again if the question needs more in the states. */
static bool find_graph(struct exploration *exploration, const struct question *question)
{
    const struct model_source *source = question->game->source;
    const struct graph *graph = &exploration->graph;
    if (!explore(exploration, source->new_model(source, true)))
        return false;
    if (graph->choice_count == 0 && question->quantity == POLICY)
        return fail_by(exploration->meter.error, NO_CHOICE, 0);
    if (graph->choice_count > 0 &&
        !check_that_play_ends(graph, exploration->model, &exploration->meter))
        return false;
    /* A law needs gains that never fall. If one does, the model must hold the sum in its states. */
    bool gains_on_the_way = !graph->loses_on_the_way || !needs_law(question);
    if (!gains_on_the_way && !explore(exploration, source->new_model(source, false)))
        return false;
    exploration->has_goal = graph->choice_count > 0 && question->goal.sides;
    if (!exploration->has_goal || outcome_tells_goal(graph, question->goal))
        return true;
    /* Reading the steps from the present graph would be quicker, but would hold both graphs. */
    struct model *inner = source->new_model(source, gains_on_the_way);
    return explore(exploration, new_goal_model(inner, graph, question));
}

static bool find_policy(struct exploration *exploration)
{
    struct meter *meter = &exploration->meter;
    uint32_t count = exploration->graph.count;
    exploration->policy = allocate(count, sizeof *exploration->policy);
    return meter_spend(meter, 0, (double)(count * sizeof *exploration->policy)) &&
           order_find(&exploration->order, &exploration->graph, false, meter) &&
           find_best_policy(exploration->policy, &exploration->order, meter);
}

/* Under best play the game is a chain like any other. */
static bool follow_best_play(struct exploration *exploration)
{
    struct meter *meter = &exploration->meter;
    double other_bytes = meter->used.bytes - exploration->graph.bytes;
    bool found =
        find_policy(exploration) && graph_restrict(&exploration->graph, exploration->policy, meter);
    order_free(&exploration->order);
    free(exploration->policy);
    exploration->policy = NULL;
    meter->used.bytes = other_bytes + exploration->graph.bytes;
    return found;
}

/* A POLICY is about every choice that can come up, so it needs the whole graph and its model. */
static bool order_graph(struct exploration *exploration, const struct question *question)
{
    if (question->quantity == POLICY) {
        exploration->model->words->write_heading(exploration->model, &exploration->heading);
        return find_policy(exploration);
    }
    forget_model(exploration);
    return (exploration->graph.choice_count == 0 || follow_best_play(exploration)) &&
           order_find(&exploration->order, &exploration->graph, false, &exploration->meter);
}

/* Why the question has no answer on this graph, or NO_CAUSE. */
static enum cause objection_to(const struct question *question,
                               const struct exploration *exploration)
{
    int64_t most = exploration->survey.most;
    if (!exploration->graph.has_end && !exploration->order.has_trap)
        return ALL_REJECTED;
    if (exploration->order.has_trap && question_needs_an_end(question))
        return MAY_NEVER_END;
    if (!needs_law(question))
        return NO_CAUSE;
    if (question->yes_or_no && most > 1)
        return NOT_YES_OR_NO;
    if (question->quantity == LAW && !question->has_upto && most == NO_MOST)
        return ENDLESS_OUTCOMES;
    bool is_too_large = (most != NO_MOST && most > (int64_t)MAX_TOTAL) ||
                        exploration->graph.least_last_gain < -(int64_t)MAX_TOTAL;
    return is_too_large ? OUTCOME_TOO_LARGE : NO_CAUSE;
}

bool open_exploration(struct task *task)
{
    struct exploration *exploration = task->exploration;
    if (!exploration) {
        exploration = task->exploration = allocate(1, sizeof *exploration);
        struct meter *meter = &exploration->meter;
        *meter = task->meter;
        if (!find_graph(exploration, task->question) || !order_graph(exploration, task->question) ||
            !survey_graph(&exploration->survey, &exploration->order, meter))
            return false;
        task->meter.used = meter->used;
        task->heading = text_span(&exploration->heading);
    }
    enum cause cause = objection_to(task->question, exploration);
    return !cause || fail_by(task->error, cause, 0);
}

static void findings_free(struct findings *findings)
{
    if (!findings)
        return;
    if (findings->has_levels)
        levels_clear(&findings->levels);
    sums_clear(&findings->sums, &findings->ring);
    valuation_clear(&findings->valuation, &findings->ring);
    number_clear(&findings->ring, &findings->cumulative);
    ring_clear(&findings->ring);
    free(findings);
}

void close_exploration(struct task *task)
{
    struct exploration *exploration = task->exploration;
    if (!exploration)
        return;
    for (size_t i = 0; i < COUNT_OF(exploration->findings); i++)
        findings_free(exploration->findings[i]);
    forget_model(exploration);
    free(exploration->policy);
    free(exploration->choices);
    text_clear(&exploration->heading);
    text_clear(&exploration->position);
    free(exploration->survey.can_end);
    order_free(&exploration->level_order);
    order_free(&exploration->order);
    graph_free(&exploration->graph);
    free(exploration);
    task->exploration = NULL;
}

struct findings *findings_for(const struct task *task)
{
    struct findings **stored = &task->exploration->findings[task->arith.kind];
    uint64_t precision = task->arith.kind == ARITH_FIXED ? task->arith.precision : 0;
    if (*stored && (*stored)->precision >= precision)
        return *stored;
    findings_free(*stored);
    struct findings *findings = *stored = allocate(1, sizeof *findings);
    struct ring *ring = &findings->ring;
    ring_init(ring, &task->arith, &task->exploration->meter);
    findings->precision = precision;
    number_init(ring, &findings->cumulative);
    sums_init(&findings->sums, ring);
    return findings;
}

bool need_sums(struct findings *findings, struct exploration *exploration, unsigned powers)
{
    if (findings->has_sums && findings->powers >= powers)
        return true;
    sums_clear(&findings->sums, &findings->ring);
    sums_init(&findings->sums, &findings->ring);
    findings->has_sums = true;
    findings->powers = powers;
    return find_sums(&findings->sums, powers, &exploration->order, &findings->ring);
}

bool need_levels(struct findings *findings, struct exploration *exploration)
{
    if (findings->has_levels)
        return true;
    struct graph *graph = &exploration->graph;
    struct order *order = graph->gains_on_the_way ? &exploration->level_order : &exploration->order;
    if (!order->graph && !order_find(order, graph, true, &exploration->meter))
        return false;
    levels_init(&findings->levels, order, &exploration->survey, &findings->ring);
    findings->has_levels = true;
    return true;
}

static bool evaluate(void *valuation, struct block block, struct ring *ring)
{
    return evaluate_block(valuation, block, ring);
}

bool need_values(struct findings *findings, struct exploration *exploration)
{
    return findings->valuation.order ||
           (valuation_init(&findings->valuation, &exploration->order, exploration->policy,
                           &findings->ring) &&
            solve_backwards(&exploration->order, &findings->ring, evaluate, &findings->valuation));
}

/* Once the work is stopped, all choices are alike, so that the sort ends soon. */
static int by_position(const void *a, const void *b, void *context)
{
    struct exploration *exploration = context;
    const struct string_set *states = &exploration->graph.states;
    if (work_stopped(exploration->meter.work))
        return 0;
    return exploration->model->words->compare(exploration->model,
                                              string_at(states, *(const uint32_t *)a),
                                              string_at(states, *(const uint32_t *)b));
}

bool need_choices(struct exploration *exploration)
{
    static const double COMPARE_SECONDS = 50e-9;
    const struct graph *graph = &exploration->graph;
    double count = graph->choice_count;
    if (exploration->choices)
        return true;
    if (!meter_spend(&exploration->meter, count * log2(count + 1) * COMPARE_SECONDS,
                     2 * count * sizeof(uint32_t)))
        return false;
    exploration->choices = allocate(graph->choice_count, sizeof *exploration->choices);
    for (uint32_t state = 0, row = 0; state < graph->count; state++)
        if (chooser_of(graph, state) != BY_CHANCE)
            exploration->choices[row++] = state;
    qsort_r(exploration->choices, graph->choice_count, sizeof *exploration->choices, by_position,
            exploration);
    return meter_spend(&exploration->meter, 0, 0);
}
