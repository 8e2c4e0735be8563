/* A check has up to three tables. `rejects` has the chance r that play is rejected. `table` has the
 * mean m of the outcome, in which rejected play counts as 0, and `squares` has that of its square.
 */
#include "proof/written/tables.h"

#include "base/alloc.h"
#include "engine/chain/choice/policy.h"
#include "engine/chain/ranks.h"
#include "engine/chain/subgraph.h"
#include "engine/chain/values.h"
#include "number/fractions.h"

#include <stdlib.h>

enum power { REJECTS, MEANS, SQUARES, POWERS };

struct certifier {
    struct positions *positions;
    struct graph chain; /* All the graph's states, under best play. */
    uint32_t *ranks;
    struct goal event; /* If it has sides, an outcome counts as 1 or 0. */
    /* The value at each state is its number over the table's denominator. */
    struct poly numbers[POWERS];
    mpz_t dens[POWERS], scale;
    bool wanted[POWERS];
};

static void get_value(mpq_t value, const struct certifier *certifier, enum power power,
                      uint32_t target)
{
    mpq_set_ui(value, 0, 1);
    if (!is_state(target) || !certifier->wanted[power])
        return;
    mpq_set_num(value, certifier->numbers[power].at[target]);
    mpq_set_den(value, certifier->dens[power]);
    mpq_canonicalize(value);
}

/* What an edge with the gain g adds to a table: g (1 - r) to the mean, and g (g (1 - r) + 2 m) to
 * the mean square, where r and m are those of its target. */
static void set_pay(mpq_t pay, const struct certifier *certifier, enum power power, uint32_t target,
                    int64_t gain)
{
    if (certifier->event.sides && target == TO_END)
        gain = meets_goal(gain, certifier->event);
    if (power == REJECTS || target == TO_REJECTION || gain == 0) {
        mpq_set_ui(pay, power == REJECTS && target == TO_REJECTION, 1);
        return;
    }
    mpq_t factor, mean;
    mpq_inits(factor, mean, NULL);
    get_value(pay, certifier, REJECTS, target);
    mpz_sub(mpq_numref(pay), mpq_denref(pay), mpq_numref(pay));
    mpq_set_si(factor, gain, 1);
    mpq_mul(pay, pay, factor);
    if (power == SQUARES) {
        get_value(mean, certifier, MEANS, target);
        mpq_mul_2exp(mean, mean, 1);
        mpq_add(pay, pay, mean);
        mpq_mul(pay, pay, factor);
    }
    mpq_clears(factor, mean, NULL);
}

static bool solve_table(struct certifier *certifier, enum power power)
{
    const struct graph *chain = &certifier->chain;
    struct meter *meter = &certifier->positions->meter;
    mpq_t *constants = new_fractions(chain->count), pay, chance;
    mpq_inits(pay, chance, NULL);
    double edge_seconds = 4 * cost_gcd(log2_of(certifier->scale));
    bool going = true;
    for (uint32_t state = 0; state < chain->count && going; state++) {
        struct edges edges = edges_of(chain, state);
        for (uint32_t edge = 0; edge < edges.count; edge++) {
            set_pay(pay, certifier, power, edges.to[edge], edges.terms[edge].gain);
            get_chance_of_edge(chance, edges, edge);
            mpq_mul(pay, pay, chance);
            mpq_add(constants[state], constants[state], pay);
        }
        going = meter_spend(meter, edges.count * edge_seconds, 0);
    }
    mpq_clears(pay, chance, NULL);
    going = going && graph_values(certifier->numbers[power], certifier->dens[power], constants,
                                  chain, meter);
    free_fractions(constants, chain->count);
    mpz_lcm(certifier->scale, certifier->scale, certifier->dens[power]);
    return going;
}

struct entries {
    const struct position *positions;
    const uint32_t *ranks;
    struct poly numbers;
};

static void state_entry(struct facts *node, size_t index, const void *context)
{
    const struct entries *entries = context;
    const struct position *position = &entries->positions[index];
    add_number(node, "place", position->station->instruction->station);
    for (unsigned i = 0; i < position->value_count; i++) {
        struct facts *value = add_item(node, "value");
        add_number(value, "num", position->values[i].num);
        add_number(value, "den", position->values[i].den);
        add_flag(value, "whole", position->values[i].den == 1);
    }
    add_number(node, "rank", entries->ranks[position->state]);
    add_hex(node, "number", entries->numbers.at[position->state]);
}

/* Brings a table over the scale that all tables of the check share. */
static void state_table(struct facts *check, struct certifier *certifier, enum power power)
{
    static const char *const names[POWERS] = {"rejects", "table", "squares"};
    const struct positions *positions = certifier->positions;
    struct poly numbers = certifier->numbers[power];
    mpz_divexact(certifier->dens[power], certifier->scale, certifier->dens[power]);
    for (size_t i = 0; i < numbers.length; i++)
        big_mul(numbers.at[i], numbers.at[i], certifier->dens[power], positions->meter.work);
    struct facts *table = add_item(check, "table");
    add_words(table, "name", names[power]);
    add_tree(table, positions->count, state_entry,
             &(struct entries){positions->at, certifier->ranks, numbers});
}

static bool admit_tables(const struct certifier *certifier, double bits)
{
    double each = certifier->wanted[REJECTS] + 1 + certifier->wanted[SQUARES];
    return admit_positions(certifier->positions,
                           (double)certifier->positions->claim->row_count * each, bits);
}

/* The outcomes of a PROB's graph are 1 or 0 already. */
static bool state_check(struct certifier *certifier, size_t row)
{
    struct claim *claim = certifier->positions->claim;
    if (claim->inquiry->question->quantity == LAW)
        certifier->event = event_of_row(claim, row);
    mpz_set_ui(certifier->scale, 1);
    for (enum power power = REJECTS; power < POWERS; power++)
        if (certifier->wanted[power] && !solve_table(certifier, power))
            return false;
    if (!admit_tables(certifier, log2_of(certifier->scale)))
        return false;
    struct facts *check = add_item(&claim->facts, "check");
    add_number(check, "index", (int64_t)row);
    add_hex(check, "scale", certifier->scale);
    for (enum power power = REJECTS; power < POWERS; power++)
        if (certifier->wanted[power])
            state_table(check, certifier, power);
    return true;
}

static bool follow_best_play(struct graph *chain, const struct graph *graph, struct meter *meter)
{
    struct order order = {0};
    struct selection all = selection_new(graph);
    uint32_t *policy = allocate(graph->count, sizeof *policy);
    for (uint32_t state = 0; state < graph->count; state++)
        select_state(&all, state);
    bool found = (graph->choice_count == 0 || (order_find(&order, graph, false, meter) &&
                                               find_best_policy(policy, &order, meter))) &&
                 subgraph_init(chain, graph, &all, policy, meter);
    free(policy);
    selection_free(&all);
    order_free(&order);
    return found;
}

bool state_tables(struct positions *positions)
{
    struct claim *claim = positions->claim;
    const struct graph *graph = &positions->graph;
    struct certifier certifier = {positions,
                                  .wanted = {fact_named(&claim->facts, span_of("given")), true,
                                             claim->inquiry->question->quantity == VARIANCE}};
    if (!admit_tables(&certifier, 0))
        return false;
    mpz_init(certifier.scale);
    for (enum power power = REJECTS; power < POWERS; power++) {
        certifier.numbers[power] = poly_new(graph->count);
        mpz_init_set_ui(certifier.dens[power], 1);
    }
    certifier.ranks = find_ranks(graph, &positions->meter);
    bool going = certifier.ranks && follow_best_play(&certifier.chain, graph, &positions->meter);
    for (size_t row = 0; row < claim->row_count && going; row++)
        going = state_check(&certifier, row);
    for (enum power power = REJECTS; power < POWERS; power++) {
        poly_free(certifier.numbers[power]);
        mpz_clear(certifier.dens[power]);
    }
    mpz_clear(certifier.scale);
    subgraph_free(&certifier.chain, &positions->meter);
    free(certifier.ranks);
    return going;
}
