/* Best play on graphs. A policy is right if and only if its exact values solve Bellman's equations,
 * so these tests substitute them, whatever found the policy. */
#include "chain/tables.h"
#include "engine/chain/choice/policy.h"
#include "engine/chain/choice/stalls.h"
#include "engine/chain/ranks.h"
#include "engine/chain/subgraph.h"
#include "number/fractions.h"
#include "query/written/written.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

/* A 2 ends the turn as well as a 1. Otherwise it would never pay to hold in so short a game. */
static const char PIG[] =
    "game{loop {t=0; loop {r=d6; if r<=2 {t=0; break} t+=r; if me+t>=%d {return %s} "
    "if side==0 {hold=argmax(0..1)} else {hold=argmin(0..1)} if hold {break}} "
    "me,you=you,me+t; side=1-side}}";

/* The gain of an edge plus the value of its target, which is 0 if there are no values. */
static void set_worth(mpq_t worth, struct edges edges, uint32_t edge, mpq_t *values)
{
    mpq_set_si(worth, edges.terms[edge].gain, 1);
    if (values && is_state(edges.to[edge]))
        mpq_add(worth, worth, values[edges.to[edge]]);
}

static void set_mean_worth(mpq_t mean, struct edges edges, mpq_t *values)
{
    mpq_t worth, chance;
    mpq_inits(worth, chance, NULL);
    mpq_set_ui(mean, 0, 1);
    for (uint32_t edge = 0; edge < edges.count; edge++) {
        get_chance_of_edge(chance, edges, edge);
        set_worth(worth, edges, edge, values);
        mpq_mul(worth, worth, chance);
        mpq_add(mean, mean, worth);
    }
    mpq_clears(worth, chance, NULL);
}

static mpq_t *values_under(const uint32_t *policy, const struct graph *graph, struct meter *meter)
{
    struct selection all = selection_new(graph);
    mpq_t *values = new_fractions(graph->count);
    for (uint32_t state = 0; state < graph->count; state++) {
        select_state(&all, state);
        set_mean_worth(values[state], edges_taken(graph, policy, state), NULL);
    }
    struct graph chain;
    assert_true(subgraph_init(&chain, graph, &all, policy, meter));
    find_values(values, &chain, meter);
    subgraph_free(&chain, meter);
    selection_free(&all);
    return values;
}

/* The option taken must be better than those before it, and no worse than those after it. */
static void check_state(const struct graph *graph, uint32_t state, const uint32_t *policy,
                        mpq_t *values)
{
    mpq_t worth;
    mpq_init(worth);
    set_mean_worth(worth, edges_taken(graph, policy, state), values);
    assert_true(mpq_equal(worth, values[state]));
    struct edges edges = edges_of(graph, state);
    enum chooser chooser = chooser_of(graph, state);
    for (uint32_t edge = 0; edge < edges.count && chooser != BY_CHANCE; edge++) {
        set_worth(worth, edges, edge, values);
        int lead =
            chooser == BY_MAXIMIZER ? mpq_cmp(values[state], worth) : mpq_cmp(worth, values[state]);
        assert_true(edge < policy[state] ? lead > 0 : lead >= 0);
    }
    mpq_clear(worth);
}

static void check_best_play(const struct graph *graph, struct meter *meter)
{
    struct order order;
    uint32_t *policy = allocate(graph->count, sizeof *policy);
    assert_true(order_find(&order, graph, false, meter) && find_best_policy(policy, &order, meter));
    mpq_t *values = values_under(policy, graph, meter);
    for (uint32_t state = 0; state < graph->count; state++)
        check_state(graph, state, policy, values);
    free_fractions(values, graph->count);
    order_free(&order);
    free(policy);
}

__attribute__((format(printf, 1, 2))) static void check_game(const char *format, ...)
{
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    struct error error = {0};
    struct meter meter = free_meter(&error);
    struct model_source *source = parse_written_game(span_of(text), &error);
    assert_non_null(source);
    struct model *model = source->new_model(source, true);
    struct graph graph;
    assert_true(graph_explore(&graph, model, &meter) &&
                check_that_play_ends(&graph, model, &meter));
    check_best_play(&graph, &meter);
    graph_free(&graph);
    model->free(model);
    source->free(source);
}

/* For each state of a table, whether the players can see to it that play never ends. We start from
 * all states, and strike out those with no way to stay until none is left to strike. */
static bool *stalling_states(const struct moves_table *table)
{
    bool *stalls = allocate((size_t)table->states, sizeof *stalls);
    memset(stalls, true, (size_t)table->states);
    for (int round = 0; round < table->states; round++) {
        for (const struct move *move = table->moves, *end = move + table->count; move < end;) {
            const struct move *first = move;
            bool some = false, all = true;
            for (; move < end && move->from == first->from; move++) {
                bool stays = move->to >= 0 && stalls[move->to];
                some = some || stays;
                all = all && stays;
            }
            stalls[first->from] = first->chooser == BY_CHANCE ? all : some;
        }
    }
    return stalls;
}

/* Each rank must be what its definition makes of the ranks of the state's targets. */
static void check_ranks(const struct graph *graph, struct meter *meter)
{
    uint32_t *ranks = find_ranks(graph, meter);
    for (uint32_t state = 0; state < graph->count; state++) {
        struct edges edges = edges_of(graph, state);
        uint64_t lowest = UINT64_MAX, highest = 0; /* An edge that is no exit counts as endless. */
        for (const uint32_t *to = edges.to; to < edges.to + edges.count; to++) {
            uint64_t rank = !is_state(*to) ? 0 : ranks[*to] ? ranks[*to] : UINT64_MAX;
            lowest = lesser(lowest, rank);
            highest = greater(highest, rank);
        }
        uint64_t below = chooser_of(graph, state) == BY_CHANCE ? lowest : highest;
        assert_int_equal(ranks[state], below == UINT64_MAX ? 0 : below + 1);
    }
    free(ranks);
}

/* Leaves the table's state that the option leads to in the error's number. */
static void name_target(struct model *model, struct span choice, size_t option, struct error *error)
{
    model->step(model, choice, NULL);
    assert_true(model->chooser != BY_CHANCE && model->arcs[option].kind == ARC_ONWARD);
    fail_by(error, IN_WORDS, state_in(model->arcs[option].next));
}

/* Returns whether play can be stalled. */
static bool check_table(const struct moves_table *table)
{
    struct error error = {0};
    struct meter meter = free_meter(&error);
    struct model *model = table->source.new_model(&table->source, true);
    model->words = &(struct choice_words){.explain_stall = name_target};
    struct graph graph;
    assert_true(graph_explore(&graph, model, &meter));
    check_ranks(&graph, &meter);
    bool *stalls = stalling_states(table), can_stall = false, choice_can_stall = false;
    for (uint32_t i = 0; i < graph.count; i++) {
        bool here = stalls[state_in(string_at(&graph.states, i))];
        can_stall = can_stall || here;
        choice_can_stall = choice_can_stall || (here && chooser_of(&graph, i) != BY_CHANCE);
    }
    assert_int_equal(check_that_play_ends(&graph, model, &meter), !can_stall);
    assert_int_equal(error.cause, choice_can_stall ? IN_WORDS
                                  : can_stall      ? CHOICE_WITHOUT_END
                                                   : NO_CAUSE);
    assert_true(!choice_can_stall || stalls[error.number]);
    if (!can_stall)
        check_best_play(&graph, &meter);
    free(stalls);
    graph_free(&graph);
    model->free(model);
    return can_stall;
}

/* Lopsided weights make options that differ by very little, and cycles that are rarely left. */
static void add_choices(struct moves_table *table, bool is_lopsided)
{
    enum chooser chooser = BY_CHANCE;
    for (size_t i = 0; i < table->count; i++) {
        struct move *move = &table->moves[i];
        if (i == 0 || move[-1].from != move->from)
            chooser = random_between(0, 1)
                          ? BY_CHANCE
                          : (enum chooser)random_between(BY_MAXIMIZER, BY_MINIMIZER);
        move->chooser = chooser;
        if (is_lopsided)
            move->weight = random_between(0, 1) ? random_between(1, 2) : UINT64_C(1) << 62;
    }
}

static void test_random_tables(void **state)
{
    (void)state;
    unsigned count = rounds(3000), stalled = 0;
    for (unsigned round = 0; round < count; round++) {
        struct moves_table table = {0};
        int64_t size = (int64_t)random_between(0, 1);
        random_table(&table,
                     (struct recipe){(int)random_between(2, 40), (int)random_between(0, 5) - 1,
                                     -size * (round % 3 == 0), size, .traps = round % 16 == 0});
        add_choices(&table, round % 2);
        stalled += check_table(&table);
        moves_table_clear(&table);
    }
    assert_between(stalled, 0.05 * count, 0.75 * count);
}

/* One option wins with the chance 1/3, and the other with a further 10^-(18 steps), of either sign.
 * The padding makes the fractions long, so that middling reals are tried before them. The choice
 * before has to be tested again if that one changes. */
static void test_options_that_are_too_close_to_call(void **state)
{
    (void)state;
    static const int steps[] = {0, 1, 2, 5, 20}, paddings[] = {0, 80};
    for (size_t i = 0; i < COUNT_OF(steps) * COUNT_OF(paddings) * 2; i++)
        check_game(
            "game{a=argmax(0..1); b=if(a,0,1); if b==0 {b=argmax(0..1)} else {b=argmin(0..1)} "
            "for i in 1..%d {if chance(1/999999999999999989) {return 2}} "
            "if b==0 or d3>1 {return b==0 and d3==1} "
            "for i in 1..%d {if chance(0.999999999999999999) {return 1}} %d}",
            paddings[i / 2 % 2], steps[i / 4], i % 2 ? 2 : 0);
}

/* At unfair odds, bold play is tied with many other bets. At fair odds all bets are tied, and at
 * good odds the least bet leads by less and less. */
static void test_betting(void **state)
{
    (void)state;
    static const char *const odds[] = {"18/38", "1/2", "0.99"};
    for (size_t i = 0; i < COUNT_OF(odds); i++)
        check_game("game{m=7; while m>0 and m<64 {bet=argmax(1..min(m,64-m)); "
                   "if chance(%s) {m+=bet} else {m-=bet}}; m>0}",
                   odds[i]);
}

/* The larger game has enough components to be shared among threads. */
static void test_pig_for_two(void **state)
{
    (void)state;
    check_game(PIG, 8, "if(side,you-me-t,me+t-you)");
    check_game(PIG, 24, "side==0");
}

/* Raises one limit until the request is answered. Whichever step or thread passes the limit first,
 * the request must be refused for that cause. */
static void raise_limit(struct limits *limits, double *limit, const char *cause)
{
    char line[1000] = "PROB ";
    snprintf(line + strlen(line), sizeof line - strlen(line), PIG, 24, "side==0");
    unsigned refusals = 0;
    const char *reply;
    for (; strncmp(reply = ask_within(*limits, line), "OK", 2) != 0; refusals++) {
        expect_error(reply, "limit", cause);
        *limit *= 1.1;
    }
    assert_between(refusals, 3, 30);
}

static void test_limits_hold_in_every_step(void **state)
{
    (void)state;
    struct limits limits = USUAL_LIMITS;
    limits.seconds = 0.01;
    raise_limit(&limits, &limits.seconds, "time");
    limits.memory_bytes = 1000000;
    raise_limit(&limits, &limits.memory_bytes, "memory");
}

/* The first choice stalls whatever is chosen, because the second can. Only the second can be
 * mended. */
static void test_the_choice_that_has_a_way_out_is_blamed(void **state)
{
    (void)state;
    expect_error(ask("MEAN game{a=argmax(1..2); loop {b=argmin(0..1); if b==0 {return a}}}"),
                 "range", "b=argmin");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_tables),
        cmocka_unit_test(test_options_that_are_too_close_to_call),
        cmocka_unit_test(test_betting),
        cmocka_unit_test(test_pig_for_two),
        cmocka_unit_test(test_limits_hold_in_every_step),
        cmocka_unit_test(test_the_choice_that_has_a_way_out_is_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
