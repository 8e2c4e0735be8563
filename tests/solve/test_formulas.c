/* Every formula in fixed point, at each low precision: its intervals must hold the oracle's values
 * and be as narrow as was asked. The methods are far better than they promise, which would hide a
 * formula's missing guard bits, so each question is also run on the worst that they may return. */
#include "engine/engine.h"
#include "query/request.h"
#include "support/check.h"
#include "support/intervals.h"
#include "support/questions.h"

#include <inttypes.h>
#include <stdlib.h>

/* Where the rows of a method lie: as it leaves them, or a whole radius from the truth. */
enum errors { AS_COMPUTED, ALL_HIGH, ALL_LOW, EITHER_WAY, KINDS_OF_ERRORS };

static enum errors errors;
static unsigned columns_spoiled;

static void spoil(struct column *column, const struct arithmetic *arith)
{
    if (errors == AS_COMPUTED || column->nums.length == 0)
        return;
    mpz_set(column->radius, column->den);
    mpz_mul_2exp(column->den, column->den, arith->precision);
    for (size_t row = 0; row < column->nums.length; row++) {
        mpz_ptr num = column->nums.at[row];
        mpz_mul_2exp(num, num, arith->precision);
        bool high = errors == EITHER_WAY ? random_between(0, 1) : errors == ALL_HIGH;
        (high ? mpz_add : mpz_sub)(num, num, column->radius);
    }
    columns_spoiled++;
}

__typeof__(plan_for) real_plan_for REAL(plan_for), exact_plan_for WRAP(plan_for);
__typeof__(plan_run) real_plan_run REAL(plan_run), spoiled_plan_run WRAP(plan_run);

/* A column that is to be spoiled is computed exactly. */
struct plan exact_plan_for(struct problem problem, const struct task *task)
{
    struct task asked = *task;
    asked.arith.kind = errors == AS_COMPUTED ? task->arith.kind : ARITH_EXACT;
    return real_plan_for(problem, &asked);
}

void spoiled_plan_run(struct column *column, const struct plan *plan)
{
    real_plan_run(column, plan);
    spoil(column, &plan->arith);
}

/* The oracle's rows, and how far a run has come through them. */
struct truth {
    const char *request;
    struct list values;
    uint64_t *labels;
    enum action *actions;
    size_t rows, seen;
    uint64_t precision;
    unsigned widest; /* a radius, in units of 2^-precision */
};

static bool is_narrow(const struct value *value, const struct truth *truth)
{
    mpz_t widest;
    mpz_init(widest);
    mpz_cdiv_q_2exp(widest, value->den, truth->precision);
    mpz_mul_ui(widest, widest, truth->widest);
    bool narrow = mpz_cmp(value->radius, widest) <= 0;
    mpz_clear(widest);
    return narrow;
}

static unsigned sure_advice;

/* NULL if the row is right. */
static const char *mistake_in(const struct row *row, const struct truth *truth)
{
    size_t i = truth->seen;
    if (i == truth->rows || (truth->rows > 1 && (uint64_t)row->label != truth->labels[i]))
        return "has the wrong label";
    if (!value_holds(&row->value, truth->values.at[i]))
        return "misses the truth";
    if (!is_narrow(&row->value, truth))
        return "is too wide";
    return row->unsure || row->action == truth->actions[i] ? NULL : "is sure of wrong advice";
}

static void check_row(const struct row *row, struct truth *truth)
{
    const char *mistake = mistake_in(row, truth);
    if (mistake)
        fail_msg("%s at %" PRIu64 " bits, with errors of kind %d: row %zu %s", truth->request,
                 truth->precision, errors, truth->seen, mistake);
    sure_advice += row->action != ACTION_NONE && !row->unsure;
    truth->seen++;
}

static void run_formula(struct truth *truth)
{
    struct request request;
    struct error error;
    if (!request_parse(&request, span_of(truth->request), &error))
        fail_msg("%s: %s", truth->request, error.message);
    error.cause = NO_CAUSE;
    struct task task = {
        &request.question, NULL,   {ARITH_FIXED, truth->precision, .work = test_work()},
        PRICE_UNLIMITED,   &error, .engine = engine_for(&request.question, false)};
    assert_true(task.engine->open(&task));
    struct table table;
    table_plan(&table, &task);
    struct row row;
    row_init(&row);
    for (uint64_t index = 0; index < table.length; index++)
        if (table_get(&table, index, &row))
            check_row(&row, truth);
    row_clear(&row);
    table_clear(&table);
    task.engine->close(&task);
    request_clear(&request);
}

/* Takes over the values. */
static struct truth truth_of(struct list values)
{
    return (struct truth){
        .values = values,
        .labels = allocate(values.length, sizeof(uint64_t)),
        .actions = allocate(values.length, sizeof(enum action)),
        .widest = 1,
    };
}

static struct truth true_law(const struct test_question *question, const struct naive_die *die)
{
    struct truth truth =
        truth_of(naive_law(die, (unsigned)question->first.of[ARG_K],
                           (unsigned)question->first.of[ARG_START], question->subject));
    for (size_t outcome = 0; outcome < truth.values.length; outcome++) {
        if (mpq_sgn(truth.values.at[outcome]) == 0)
            continue;
        mpq_swap(truth.values.at[truth.rows], truth.values.at[outcome]);
        truth.labels[truth.rows++] = outcome;
    }
    /* The chance of a number of draws is the difference of two others. */
    truth.widest = question->subject == OF_DRAWS ? 2 : 1;
    return truth;
}

static struct truth true_rows(const struct test_question *question, const struct naive_die *die)
{
    struct truth truth = truth_of(list_new(question->rows));
    for (; truth.rows < question->rows; truth.rows++) {
        struct point point = row_of(question, truth.rows);
        enum action action = naive_value(truth.values.at[truth.rows], die, verb_of(question), point,
                                         question->subject);
        truth.labels[truth.rows] = point.of[question->varying];
        truth.actions[truth.rows] = question->varying == ARG_START ? action : ACTION_NONE;
    }
    return truth;
}

static void check_question(const struct test_question *question, const struct naive_die *die)
{
    struct truth truth = (verb_of(question) == VERB_DIST ? true_law : true_rows)(question, die);
    truth.request = request_for(question, die);
    for (truth.precision = 0; truth.precision <= MOST_LOW_PRECISION; truth.precision++) {
        for (errors = AS_COMPUTED; errors < KINDS_OF_ERRORS; errors++) {
            truth.seen = 0;
            run_formula(&truth);
            assert_int_equal(truth.seen, truth.rows);
        }
    }
    list_free(truth.values);
    free(truth.labels);
    free(truth.actions);
}

static bool has_answer(const struct test_question *question, const struct naive_die *die)
{
    bool law_of_draws = verb_of(question) == VERB_DIST && question->subject == OF_DRAWS;
    return !has_no_last_draw(question) && !(law_of_draws && mpq_sgn(die->faces.at[0]));
}

static void holds_the_truth(void **state)
{
    enum verb verb = verb_called(*state);
    columns_spoiled = 0;
    for (unsigned round = rounds(120); round > 0; round--) {
        struct naive_die die = random_die();
        struct test_question question = random_question(verb, &die, round % 8 ? 40 : 120);
        question.form = FORM_DOUBLE;
        if (has_answer(&question, &die))
            check_question(&question, &die);
        list_free(die.faces);
    }
    assert_true(columns_spoiled > 1000);
}

/* Every start, so every tie. A duel's errors add up over the faces, so some dice have many. */
static void advice_that_is_sure_is_right(void **state)
{
    (void)state;
    sure_advice = 0;
    for (unsigned round = rounds(60); round > 0; round--) {
        struct naive_die die =
            round % 10 ? random_die() : plain_die((unsigned)random_between(20, 30));
        uint64_t n = round % 10 ? random_between(0, 36) : 2 * die.faces.length;
        struct test_question question = {
            .verb = VERB_BEAT, .rows = n + 2, .has_range = true, .varying = ARG_START};
        question.first = (struct point){{[ARG_N] = n, [ARG_K] = random_between(0, n + 1)}};
        check_question(&question, &die);
        list_free(die.faces);
    }
    assert_true(sure_advice > 10000);
}

/* Hoeffding's bound is sharpest for a coin, far from both ends. */
static void rows_that_are_all_but_certain_hold_the_truth(void **state)
{
    (void)state;
    struct naive_die coin = plain_die(2);
    struct test_question within = {
        .verb = VERB_WITHIN, .rows = 81, .has_range = true, .varying = ARG_M};
    within.first = (struct point){{[ARG_M] = 70, [ARG_K] = 150}};
    check_question(&within, &coin);
    check_question(
        &(struct test_question){VERB_DIST, .first.of[ARG_K] = 150, .rows = 1, .subject = OF_DRAWS},
        &coin);
    list_free(coin.faces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_OF_VERB(holds_the_truth, "PROB"),
        TEST_OF_VERB(holds_the_truth, "BUST"),
        TEST_OF_VERB(holds_the_truth, "HIT"),
        TEST_OF_VERB(holds_the_truth, "WITHIN"),
        TEST_OF_VERB(holds_the_truth, "DIST"),
        TEST_OF_VERB(holds_the_truth, "MEAN"),
        TEST_OF_VERB(holds_the_truth, "VAR"),
        TEST_OF_VERB(holds_the_truth, "SD"),
        TEST_OF_VERB(holds_the_truth, "BEAT"),
        cmocka_unit_test(advice_that_is_sure_is_right),
        cmocka_unit_test(rows_that_are_all_but_certain_hold_the_truth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
