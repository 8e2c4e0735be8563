#include "engine/chain/choice/guess.h"

#include "base/alloc.h"

#include <stdlib.h>

static const double EDGE_SECONDS = 2e-9;

/* Where the values need more rounds than this, policy iteration is the quicker way. */
enum { MOST_ROUNDS = 40 };
static const double TOLERANCE = 1e-13;

static double ratio_of(const mpz_t num, const mpz_t den)
{
    return wide_to_double(wide_quotient(wide_of_whole(num), wide_of_whole(den)));
}

bool guess_init(struct guess *guess, struct order *order, struct meter *meter)
{
    const struct graph *graph = order->graph;
    *guess = (struct guess){.order = order};
    if (!meter_spend(meter, graph->count * EDGE_SECONDS,
                     (double)(graph->count + graph->term_count) * sizeof(double)))
        return false;
    guess->values = allocate(graph->count, sizeof(double));
    guess->chances = allocate(graph->term_count, sizeof(double));
    for (uint32_t state = 0; state < graph->count && !work_stopped(meter->work); state++) {
        /* Many states share their terms. The entry for the total says whether those are done. */
        double *chances = &guess->chances[graph->nodes[state].first_term];
        struct edges edges = edges_of(graph, state);
        for (uint32_t edge = 0; edge < edges.count && chances[0] == 0; edge++)
            chances[1 + edge] = ratio_of(edges.terms[edge].weight, edges.total);
        chances[0] = 1;
    }
    return true;
}

void guess_clear(struct guess *guess)
{
    free(guess->values);
    free(guess->chances);
}

static double worth_of(const struct guess *guess, struct edges edges, uint32_t edge)
{
    return (double)edges.terms[edge].gain +
           (is_state(edges.to[edge]) ? guess->values[edges.to[edge]] : 0);
}

/* The right side of Bellman's equation for a state. At a choice this also sets the policy. */
static double next_value(const struct guess *guess, uint32_t state, uint32_t *policy)
{
    const struct graph *graph = guess->order->graph;
    struct edges edges = edges_of(graph, state);
    enum chooser chooser = chooser_of(graph, state);
    if (chooser == BY_CHANCE) {
        const double *chances = &guess->chances[graph->nodes[state].first_term + 1];
        double mean = 0;
        for (uint32_t edge = 0; edge < edges.count; edge++)
            mean += chances[edge] * worth_of(guess, edges, edge);
        return mean;
    }
    double best = worth_of(guess, edges, 0);
    policy[state] = 0;
    for (uint32_t edge = 1; edge < edges.count; edge++) {
        double worth = worth_of(guess, edges, edge);
        if (chooser == BY_MAXIMIZER ? worth > best : worth < best) {
            best = worth;
            policy[state] = edge;
        }
    }
    return best;
}

/* Updates each state in turn, and stores how far it has moved. Returns the sum of the sizes of
 * those moves, or 0 if that is negligible. */
static double take_round(const struct guess *guess, struct block block, uint32_t *policy,
                         double *moves)
{
    double moved = 0, size = 0;
    for (uint32_t i = 0; i < block.size; i++) {
        uint32_t state = guess->order->states[block.first + i];
        double value = next_value(guess, state, policy);
        moves[i] = value - guess->values[state];
        guess->values[state] = value;
        moved += fabs(moves[i]);
        size += fabs(value);
    }
    return moved > TOLERANCE * size ? moved : 0;
}

/* With the hubs last, a round reads old values only at the hubs. If there is one hub and the policy
 * stays as it is, the moves of the rounds are a geometric series. So after every second round we
 * add the rest of that series (Aitken). */
bool guess_block(const struct guess *guess, struct block block, uint32_t *policy,
                 struct meter *meter)
{
    const uint32_t *states = guess->order->states + block.first;
    if (block.size == 1) {
        guess->values[*states] = next_value(guess, *states, policy);
        return true;
    }
    double edges = (double)edge_count_in(guess->order, block), last_moved = 0;
    find_hubs(guess->order, block);
    double *moves = allocate(block.size, sizeof *moves);
    bool going = true;
    for (unsigned count = 1; count <= MOST_ROUNDS && going; count++) {
        double moved = take_round(guess, block, policy, moves);
        going = meter_spend(meter, edges * EDGE_SECONDS, 0);
        if (moved == 0)
            break;
        if (count % 2 == 1 && moved < last_moved)
            for (uint32_t i = 0; i < block.size; i++)
                guess->values[states[i]] += moves[i] * moved / (last_moved - moved);
        last_moved = moved;
    }
    free(moves);
    return going;
}

void correct_guess(const struct guess *guess, struct block block, const struct valuation *valuation)
{
    for (uint32_t place = block.first; place < block.first + block.size; place++) {
        uint32_t state = guess->order->states[place];
        guess->values[state] = wide_to_double(valuation->values[PLUS][state].wide);
        if (valuation->signs == SIGNS)
            guess->values[state] -= wide_to_double(valuation->values[MINUS][state].wide);
    }
}
