/* The models that hold the sum of the gains in their states. Each must give the same chances as the
 * table that it is made from. */
#include "chain/tables.h"
#include "dice/expression.h"
#include "engine/chain/choice/goal.h"
#include "support/check.h"

struct goal_source {
    struct model_source source;
    struct moves_table *table;
    struct goal goal;
    bool is_capped;
};

/* The caps are the lowest that leave the outcomes up to the goal's number as they are. */
static struct model *new_model(const struct model_source *source, bool gains_on_the_way)
{
    const struct goal_source *self = (const struct goal_source *)source;
    struct model *inner = self->table->source.new_model(&self->table->source, gains_on_the_way);
    struct error error = {0};
    struct meter meter = free_meter(&error);
    struct graph graph;
    assert_true(graph_explore(&graph, inner, &meter));
    struct question question = {.goal = self->goal};
    int64_t past = self->goal.number + 1;
    struct cap cap = {graph.has_end ? higher(past - graph.least_last_gain, 0) : 0, past};
    struct model *model = self->is_capped ? new_capped_model(inner, &graph, &question, cap)
                                          : new_goal_model(inner, &graph, &question);
    graph_free(&graph);
    return model;
}

/* The model must have this outcome as often as the table's outcome is on this side of the number.
 */
static void check(struct goal_source source, int64_t outcome, enum side side, int64_t number)
{
    static struct answer found, expected;
    struct form form = {.kind = FORM_FRACTION};
    struct question question =
        question_of(side == EQUAL ? VISIT : CHANCE, number - (side == BELOW));
    question.above = side == ABOVE;
    solve_source(&expected, &source.table->source, question, form, USUAL_LIMITS);
    source.source.new_model = new_model;
    solve_source(&found, &source.source, question_of(VISIT, outcome), form, USUAL_LIMITS);
    assert_int_equal(found.error.cause, expected.error.cause);
    assert_true(found.error.cause || mpq_equal(found.values[0], expected.values[0]));
    answer_clear(&found);
    answer_clear(&expected);
}

static void test_random_tables(void **state)
{
    (void)state;
    for (unsigned round = 0; round < rounds(200); round++) {
        bool is_capped = round % 2;
        struct moves_table table = {0};
        random_table(&table, (struct recipe){(int)random_between(2, 10), .back = 3, .most_gain = 3,
                                             .rejects = is_capped, .traps = is_capped});
        int64_t number = (int64_t)random_between(0, 9) - 3;
        struct goal_source source = {.table = &table, {0, number}, is_capped};
        if (is_capped) {
            check(source, number - 1, EQUAL, number - 1);
            check(source, number, EQUAL, number);
            check(source, number + 1, ABOVE, number);
        }
        for (enum side side = BELOW; side <= ABOVE; side *= 2) {
            source.goal.sides = side;
            check(source, 1, side, number);
        }
        moves_table_clear(&table);
    }
}

/* The rows rise with the sum so far. A sum of 4 has none, as play ends once a gain decides it. But
 * a game that is decided from its start still shows its choices. */
static void test_policies(void **state)
{
    (void)state;
    assert_string_equal(ask("EXACT POLICY game{for i in 1..2 {n+=d2}; a=argmax(0..1); n+a}>3"),
                        "BEGIN gained choose best probability\n2 a 0 0\n3 a 1 1\nEND\n");
    assert_string_equal(ask("EXACT POLICY game{a=argmax(0..1); a+5}>0"),
                        "BEGIN choose best probability\na 0 1\nEND\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_tables),
        cmocka_unit_test(test_policies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
