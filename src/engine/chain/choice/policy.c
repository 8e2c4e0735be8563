/* Policy iteration, block by block from the end of play. A choice changes only to an option that is
 * surely better. The choices whose options are too close to call are then solved again, with all
 * that follows them, in a finer arithmetic. docs/algorithms.md has the argument. */
#include "engine/chain/choice/policy.h"

#include "base/alloc.h"
#include "engine/chain/choice/guess.h"
#include "engine/chain/choice/layers.h"
#include "engine/chain/subgraph.h"
#include "engine/chain/survey.h"

#include <stdlib.h>

enum standing {
    CLEAR, /* At the last test, no other option was too close to call. */
    DOUBTFUL,
    CONFIRMED /* A finer arithmetic has decided this choice, and all that follow it. */
};

struct iteration {
    struct order *order;
    uint32_t *policy;
    struct arithmetic arith;
    const struct guess *guess; /* Unless this is NULL, each block starts from a guess. */
    unsigned char *standings;
    struct valuation valuation;
    atomic_bool has_improved; /* Some choice has moved to a better option. */
};

/* Moves a choice to its best option, and returns whether that is surely better than the former. */
static bool improve_choice(struct iteration *iteration, uint32_t state, union number sums[2],
                           struct ring *ring)
{
    const struct graph *graph = iteration->order->graph;
    struct edges options = edges_of(graph, state);
    enum comparison better = chooser_of(graph, state) == BY_MAXIMIZER ? GREATER : SMALLER;
    uint32_t *best = &iteration->policy[state];
    bool improved = false;
    iteration->standings[state] = CLEAR;
    for (uint32_t rival = 0; rival < options.count; rival++) {
        if (rival == *best)
            continue;
        enum comparison found =
            compare_options(&iteration->valuation, options, (uint32_t[]){rival, *best}, sums, ring);
        if (found == better || (found == TIED && rival < *best))
            *best = rival;
        improved |= found == better;
        if (found == TOO_CLOSE)
            iteration->standings[state] = DOUBTFUL;
    }
    return improved;
}

/* Tests all the choices of one player in a block. Returns whether any has improved. */
static bool improve(struct iteration *iteration, struct block block, enum chooser player,
                    struct ring *ring)
{
    union number sums[2];
    number_init(ring, &sums[0]);
    number_init(ring, &sums[1]);
    bool improved = false;
    for (uint32_t place = block.first; place < block.first + block.size; place++) {
        uint32_t state = iteration->order->states[place];
        if (chooser_of(iteration->order->graph, state) != player ||
            iteration->standings[state] == CONFIRMED)
            continue;
        improved |= improve_choice(iteration, state, sums, ring);
        if (!ring_pay(ring))
            break;
    }
    number_clear(ring, &sums[0]);
    number_clear(ring, &sums[1]);
    return improved;
}

/* The minimizer replies in full before the maximizer improves (Hoffman and Karp). If both improved
 * at once, they could chase each other for ever. */
static bool solve_block(void *context, struct block block, struct ring *ring)
{
    struct iteration *iteration = context;
    if (iteration->guess && !guess_block(iteration->guess, block, iteration->policy, ring->meter))
        return false;
    while (evaluate_block(&iteration->valuation, block, ring) &&
           (improve(iteration, block, BY_MINIMIZER, ring) ||
            improve(iteration, block, BY_MAXIMIZER, ring)))
        atomic_store_explicit(&iteration->has_improved, true, memory_order_relaxed);
    if (iteration->guess)
        correct_guess(iteration->guess, block, &iteration->valuation);
    return !ring->meter->error->cause;
}

static bool pass_over_blocks(struct iteration *iteration, struct meter *meter)
{
    struct ring ring;
    ring_init(&ring, &iteration->arith, meter);
    bool going =
        valuation_init(&iteration->valuation, iteration->order, iteration->policy, &ring) &&
        solve_backwards(iteration->order, &ring, solve_block, iteration);
    valuation_clear(&iteration->valuation, &ring);
    ring_clear(&ring);
    return going;
}

/* Only fractions can show a tie. If they may be long, reals of middling length are tried first,
 * which tell apart nearly all options that are not tied. */
static bool choose_arithmetic(struct iteration *finer, uint64_t precision, struct meter *meter)
{
    enum { MIDDLING_BITS = 960, LONG_BITS = 4 * MIDDLING_BITS };
    struct survey survey;
    bool surveyed = survey_graph(&survey, finer->order, meter);
    free(survey.can_end);
    finer->arith = precision < MIDDLING_BITS && survey.path_bits > LONG_BITS
                       ? (struct arithmetic){ARITH_FIXED, .precision = MIDDLING_BITS}
                       : (struct arithmetic){.kind = ARITH_EXACT};
    return surveyed;
}

static bool iterate(struct iteration *iteration, struct meter *meter);

/* Solves the selected states as a game of their own, in a finer arithmetic. No edge may lead from
 * them to another state. */
static bool confirm(struct iteration *iteration, const struct selection *selection,
                    bool *has_improved, struct meter *meter)
{
    struct graph graph;
    struct order order = {0};
    struct iteration finer = {&order, .policy = allocate(selection->count, sizeof *finer.policy)};
    for (uint32_t i = 0; i < selection->count; i++)
        finer.policy[i] = iteration->policy[selection->states[i]];
    bool going = subgraph_init(&graph, iteration->order->graph, selection, NULL, meter) &&
                 order_find(&order, &graph, false, meter) &&
                 choose_arithmetic(&finer, iteration->arith.precision, meter) &&
                 iterate(&finer, meter);
    for (uint32_t i = 0; i < selection->count; i++) {
        iteration->policy[selection->states[i]] = finer.policy[i];
        iteration->standings[selection->states[i]] = CONFIRMED;
    }
    *has_improved = atomic_load(&finer.has_improved);
    free(finer.policy);
    order_free(&order);
    subgraph_free(&graph, meter);
    return going;
}

/* Confirms the doubtful choices, and all that play can reach from them. */
static bool resolve_doubts(struct iteration *iteration, bool *has_improved, struct meter *meter)
{
    const struct graph *graph = iteration->order->graph;
    double bytes_before = meter->used.bytes;
    *has_improved = false;
    if (!memchr(iteration->standings, DOUBTFUL, graph->count))
        return true;
    if (!meter_spend(meter, 0,
                     graph->count * (double)(SELECTION_BYTES + sizeof *iteration->policy)))
        return false;
    struct selection selection = selection_new(graph);
    for (uint32_t state = 0; state < graph->count; state++)
        if (iteration->standings[state] == DOUBTFUL)
            select_state(&selection, state);
    select_reachable(&selection, graph, NULL);
    bool going = confirm(iteration, &selection, has_improved, meter);
    selection_free(&selection);
    meter->used.bytes = bytes_before;
    return going;
}

/* If a finer arithmetic improves a choice, the values before it change, and all is tested again. */
static bool iterate(struct iteration *iteration, struct meter *meter)
{
    iteration->standings = allocate(iteration->order->graph->count, sizeof *iteration->standings);
    bool going = meter_spend(meter, 0, iteration->order->graph->count);
    for (bool again = true; going && again;) {
        going = pass_over_blocks(iteration, meter) && resolve_doubts(iteration, &again, meter);
        iteration->guess = NULL;
        if (again)
            atomic_store(&iteration->has_improved, true);
    }
    free(iteration->standings);
    return going;
}

bool find_best_policy(uint32_t *policy, struct order *order, struct meter *meter)
{
    double bytes_before = meter->used.bytes;
    struct guess guess;
    struct iteration iteration = {order, .arith = WIDE_ARITHMETIC, &guess};
    iteration.policy = policy;
    bool found = guess_init(&guess, order, meter) && iterate(&iteration, meter);
    guess_clear(&guess);
    meter->used.bytes = bytes_before;
    return found;
}
