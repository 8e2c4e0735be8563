/* Long games with an exploding die. A reroll of a face that the die lacks changes nothing, but it
 * hides the generating function. So such a die is lumped at k, and that is the oracle here. */
#include "dice/generating.h"
#include "engine/rising/exploding/rational_die.h"
#include "engine/rising/rising.h"
#include "query/request.h"
#include "support/check.h"
#include "support/intervals.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define ANY_OF(array) ((array)[random_between(0, COUNT_OF(array) - 1)])

struct plan real_plan_for(struct problem problem, const struct task *task) REAL(plan_for);
struct plan any_plan_for(struct problem problem, const struct task *task) WRAP(plan_for);

/* Half of the plans for the whole die take any method that is quick, in any of its variants. */
struct plan any_plan_for(struct problem problem, const struct task *task)
{
    struct plan best = real_plan_for(problem, task);
    if (!task->rational || random_between(0, 1))
        return best;
    struct plan offer = best;
    uint64_t seen = 0;
    for (size_t i = 0; (offer.method = problem.methods[i]); i++)
        for (offer.variant = 0; offer.variant <= offer.method->last_variant; offer.variant++)
            if (offer.method->price(&offer).seconds < 0.005 && random_between(0, seen++) == 0)
                best = offer;
    return best;
}

/* In a form, @ is any die and # is one that explodes itself. */
static void write_die(struct text *out, unsigned depth)
{
    static const char *const forms[] = {
        "2d(@)",      "3d(#)",      "@+#",           "@+d3",       "@+4",       "(@)*2",
        "3*(#)",      "d{@,#:2}",   "d{@,0,7}",      "max(@-3,0)", "max(@,d5)", "max(#,#)",
        "min(#,#)",   "2d(#)kh1",   "3d(#)kl2",      "(d3-1)d(@)", "(d2)d(#)",  "(d4>1)*(@)",
        "d{1,3}*(#)", "(#)*d{2,4}", "(d2>2)*(#)+d3",
    };
    static const char *const leaves[] = {
        "d2!",     "d3!",        "d4!",       "d{0,2:2}!",   "d{2,3}!",
        "d{3,5}!", "d{1:5,2}!",  "d{2,4}!",   "(d3!-1)",     "d4x=2",
        "d4x>2",   "d4x>2cs>=4", "d3x=1min2", "d{1,4:3}x<4", "d{1,2:7}!",
    };
    for (const char *form = depth ? ANY_OF(forms) : ANY_OF(leaves); *form; form++) {
        if (*form == '@' || *form == '#')
            write_die(out, *form == '#' ? 0 : (unsigned)random_between(0, depth - 1));
        else
            text_append(out, form, 1);
    }
}

struct die_trial {
    char text[200];
    struct request request; /* of one throw */
    const struct expression *expression;
    uint64_t length; /* that the plan gives its quotient */
};

static void parse(struct request *request, const char *line)
{
    struct error error;
    if (!request_parse(request, span_of(line), &error))
        fail_msg("%s gave %s", line, error.message);
}

/* Release it with request_clear(). */
static void random_rational_die(struct die_trial *die, uint64_t most_length)
{
    for (;; request_clear(&die->request)) {
        struct text text = {0};
        write_die(&text, (unsigned)random_between(0, 2));
        snprintf(die->text, sizeof die->text, "%.*s", (int)text.length, text.bytes);
        text.length = 0;
        text_printf(&text, "MEAN %s%c", die->text, 0);
        parse(&die->request, text.bytes);
        text_clear(&text);
        die->expression = die->request.game.die.expression;
        if (!has_generating_function(die->expression))
            continue;
        die->length = (uint64_t)generating_plan_of(die->expression).span.most + 1;
        if (die->length <= most_length)
            return;
    }
}

/* Q times the law is N, far past the values that N was made from. */
static void generating_functions_expand_to_their_laws(void **state)
{
    (void)state;
    mpz_t total;
    mpz_init(total);
    for (unsigned round = rounds(400); round > 0; round--) {
        struct die_trial die;
        random_rational_die(&die, 60);
        struct generating function;
        struct law law;
        int64_t horizon = 3 * (int64_t)die.length + 10;
        struct demand demand = {{-INFINITY, (double)horizon}, false};
        assert_int_equal(generating_work_out(&function, die.expression, test_work()), NO_CAUSE);
        assert_int_equal(law_work_out(&law, die.expression, demand, test_work()), NO_CAUSE);
        assert_true(function.den.length <= die.length);
        assert_true(mpz_sgn(function.den.at[function.den.length - 1]));
        assert_true(law_most(function.num) < (int64_t)die.length);
        law_total(total, law);
        struct law rest = law_of_sum(law, (struct law){0, function.den}, test_work());
        mpz_neg(total, total);
        law_add_widening(&rest, function.num, total, test_work());
        for (int64_t value = rest.least; value < horizon; value++)
            if (law_has(rest, value))
                fail_msg("the function of %s is wrong at %" PRId64, die.text, value);
        law_free(rest);
        law_free(law);
        generating_free(function);
        request_clear(&die.request);
    }
    mpz_clear(total);
}

/* In a question, K is the threshold, N a total near it, M a likely number of draws, s a small
 * number and D the die. A + before one of the numbers makes it the start of a range. */
static const char *const QUESTIONS[] = {
    "HIT K D",
    "HIT +K D start=s",
    "HIT 0..K D",
    "HIT K D start=+s",
    "PROB N K D",
    "PROB +N K D start=s",
    "BUST N +K D",
    "BUST N K D start=+s",
    "DIST K D upto=N",
    "DIST K D of=overshoot upto=s start=s",
    "DIST K D of=last upto=s",
    "MEAN K D",
    "MEAN 0..K D of=overshoot",
    "VAR +K D",
    "MEAN K D of=last start=+s",
    "VAR K D of=last",
    "MEAN +K D of=draws",
    "VAR K D of=draws start=s",
    "WITHIN M K D",
    "WITHIN +s K D",
    "WITHIN +M K D start=s",
    "WITHIN M +K D",
    "DIST K D of=draws upto=M",
    "QUANTILE 0.99 K D",
    "QUANTILE 0.9 +K D of=last",
    "MEDIAN K D of=draws",
};

struct numbers_of_question {
    uint64_t k, n, m, small, range;
};

static const char *filled_in(const char *question, struct numbers_of_question numbers,
                             const char *form, const char *die)
{
    static struct text line;
    line.length = 0;
    text_puts(&line, strcmp(form, "EXACT") == 0 ? "EXACT " : "");
    const char *c = question + strcspn(question, " ");
    text_append(&line, question, (size_t)(c - question));
    for (; *c; c++) {
        bool is_slot = strchr("KNMs", *c) && (c[1] == ' ' || c[1] == 0) && strchr(" +=.", c[-1]);
        uint64_t number = *c == 'K'   ? numbers.k
                          : *c == 'N' ? numbers.n
                          : *c == 'M' ? numbers.m
                                      : numbers.small;
        if (is_slot)
            text_printf(&line, "%" PRIu64, number);
        if (is_slot && c[-1] == '+')
            text_printf(&line, "..%" PRIu64, number + numbers.range);
        if (*c == 'D')
            text_puts(&line, die);
        else if (!is_slot && *c != '+')
            text_append(&line, c, 1);
    }
    text_printf(&line, " %s%c", strcmp(form, "EXACT") == 0 ? "" : form, 0);
    return line.bytes;
}

static struct numbers_of_question random_numbers(const struct die_trial *die, const char *question)
{
    uint64_t powers = !strstr(question, "of=last") ? 1 : question[0] == 'V' ? 3 : 2;
    uint64_t small = random_between(0, 14);
    uint64_t k = 8 * powers * die->length + small + random_between(0, 30);
    double mean = strtod(ask("MEAN %s", die->text) + 3, NULL);
    return (struct numbers_of_question){k, k + random_between(0, 24) - 2,
                                        (uint64_t)((double)k / fmax(mean, 1)), small,
                                        random_between(0, 5)};
}

static bool uses_recurrence(const char *line)
{
    struct request request;
    parse(&request, line);
    bool uses = rational_die_pays(&request.question);
    request_clear(&request);
    return uses;
}

static void replies_agree_with_the_lumped_die(void **state)
{
    (void)state;
    static const char *const forms[] = {"", "EXACT", "digits=30", "sig=25", "mod=2^61-1", "mod=11"};
    for (unsigned round = 0; round < rounds(20 * COUNT_OF(QUESTIONS)); round++) {
        const char *question = QUESTIONS[round % COUNT_OF(QUESTIONS)];
        bool compares = question[0] == 'Q' || strncmp(question, "MEDIAN", 6) == 0;
        const char *form = compares ? "" : ANY_OF(forms);
        struct die_trial die;
        random_rational_die(&die, strchr(question + 4, 'M') || compares ? 10 : 20);
        struct numbers_of_question numbers = random_numbers(&die, question);
        char hidden[sizeof die.text + 10];
        snprintf(hidden, sizeof hidden, "d(%s)rr-9", die.text);

        assert_false(uses_recurrence(filled_in(question, numbers, form, hidden)));
        char *lumped = strdup(ask("%s", filled_in(question, numbers, form, hidden)));
        const char *line = filled_in(question, numbers, form, die.text);
        assert_true(uses_recurrence(line));
        /* A lump lacks the moments of some keeps, and may rule out a modulus that would do. */
        if (strncmp(lumped, "ERR", 3) != 0 ||
            !(strstr(lumped, "explodes") || strstr(lumped, "modulus")))
            expect_reply(ask("%s", line), lumped);
        free(lumped);
        request_clear(&die.request);
    }
}

/* These are opened as the solver would, but their tables are planned at any precision. */
struct opened {
    struct request request;
    struct error error;
    struct task task;
};

static void open_request(struct opened *opened, const char *line)
{
    parse(&opened->request, line);
    opened->error = (struct error){.cause = NO_CAUSE};
    const struct question *question = &opened->request.question;
    opened->task = (struct task){question, .arith = {ARITH_EXACT, .work = test_work()},
                                 PRICE_UNLIMITED, &opened->error, engine_for(question, false)};
    assert_true(opened->task.engine->open(&opened->task));
    assert_non_null(opened->task.rational);
}

static void close_request(struct opened *opened)
{
    opened->task.engine->close(&opened->task);
    request_clear(&opened->request);
}

/* Each row of the table, in fixed point at this precision, must hold the exact one. */
static void check_intervals(const struct task *exact_task, uint64_t precision,
                            const struct method *method, const char *line)
{
    struct task fixed_task = *exact_task;
    fixed_task.arith.kind = ARITH_FIXED;
    fixed_task.arith.precision = precision;
    struct table exact, fixed;
    table_plan(&exact, exact_task);
    table_plan(&fixed, &fixed_task);
    if (method && fixed.plans[0].method)
        fixed.plans[0].method = method;
    struct row row;
    row_init(&row);
    mpq_t truth;
    mpq_init(truth);
    for (uint64_t i = 0; i < exact.length; i++) {
        if (!table_get(&exact, i, &row))
            continue;
        point_of(truth, &row.value, 0);
        if (!table_get(&fixed, i, &row) || !value_holds(&row.value, truth))
            fail_msg("row %" PRIu64 " of %s is off at %" PRIu64 " bits", i, line, precision);
    }
    mpq_clear(truth);
    row_clear(&row);
    table_clear(&exact);
    table_clear(&fixed);
}

static void intervals_hold_at_low_precision(void **state)
{
    (void)state;
    static const struct {
        const char *line;
        const struct method *method;
    } cases[] = {
        {"HIT 900..920 d3!", NULL},
        {"HIT 3000..3005 2d3!", NULL},
        {"HIT 3000..3005 12d{1,2:999}!", NULL},
        {"HIT 2000 20d{1,2:99}!", NULL},
        {"HIT 2000 40d{1:9,2}!", NULL},
        {"VAR 3000 9d{1,2:999}! of=draws", NULL},
        {"VAR 900 3d{1,2:9}! of=last", NULL},
        {"BUST 1500..1520 1500 max(d2!,d3!)", NULL},
        {"WITHIN 150..250 600 d2!", &rational_shortfall_by_convolution},
        {"WITHIN 255 700..800 d2!", &rational_shortfall_by_convolution},
        {"WITHIN 0..30 900 d{1,2:30}!", &rational_shortfall_by_convolution},
        {"WITHIN 0..3 1500 12d{1,2:20}!", &rational_shortfall_by_convolution},
        {"WITHIN 1 600 20d{1,2:20}!", &rational_shortfall_by_convolution},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct opened opened;
        open_request(&opened, cases[i].line);
        for (uint64_t precision = 2; precision <= MOST_LOW_PRECISION; precision += 9)
            check_intervals(&opened.task, precision, cases[i].method, cases[i].line);
        close_request(&opened);
    }
}

static void run_method(struct column *column, const struct method *method, struct sums sums,
                       struct task task)
{
    const struct method *alone[] = {method, NULL};
    struct plan plan =
        real_plan_for((struct problem){alone, &sums, sizeof sums, .rows = sums.rows}, &task);
    assert_true(isfinite(plan.price.seconds));
    plan_run(column, &plan);
    plan_clear(&plan);
}

static void check_visits_of_base(const struct method *method, struct sums sums, struct task task)
{
    struct column exact, fixed;
    struct value value;
    value_init(&value);
    mpq_t truth;
    mpq_init(truth);
    run_method(&exact, method, sums, task);
    column_get(&value, &exact, 0);
    point_of(truth, &value, 0);
    task.arith.kind = ARITH_FIXED;
    for (task.arith.precision = 0; task.arith.precision <= MOST_LOW_PRECISION;
         task.arith.precision++) {
        run_method(&fixed, method, sums, task);
        column_get(&value, &fixed, 0);
        if (!value_holds(&value, truth))
            fail_msg("%s is off at %" PRIu64 " bits", method->name, task.arith.precision);
        column_clear(&fixed);
    }
    mpq_clear(truth);
    value_clear(&value);
    column_clear(&exact);
}

/* A pool of dice that nearly always explode has a base whose visits are huge, and so are their
 * errors. A kernel that is filtered by Q cancels most of both, so the visits are asked for bare. */
static void negative_weights_have_their_guard_bits(void **state)
{
    (void)state;
    struct opened opened;
    open_request(&opened, "HIT 2000 20d{1,2:99}!");
    struct sums sums = sums_of_visits(&opened.task.rational->base, 2000, 2000);
    sums.signed_bits = opened.task.rational->signed_bits;
    check_visits_of_base(&sums_by_stepping, sums, opened.task);
    check_visits_of_base(&sums_by_powering, sums, opened.task);
    close_request(&opened);
}

static void far_games_have_their_known_answers(void **state)
{
    (void)state;
    /* The rounding errors of this die's draws never die out, and yet the law must end. */
    expect_reply(ask("WITHIN 3 1e18 6d{1,2:9}! digits=3"), "OK 0.000\n");
    expect_reply(ask("HIT 1e18 d6!"), "OK 0.23809523809523808\n");
    expect_reply(ask("HIT 1e18 1000*d6!"), "OK 0.23809523809523808\n");
    expect_reply(ask("HIT 999999999999999999 1000*d6! sig=3"), "OK 0\n");
}

/* The mean of each die is over 10^7, and a lump with that mean would be as long. */
static void long_tails_cost_nothing(void **state)
{
    (void)state;
    static const char *const dice[] = {"d(90d6kh1)!", "d(1+(400d6>1000))!", "max(d(90d6kh1)!,d6!)"};
    for (size_t i = 0; i < COUNT_OF(dice); i++) {
        char *throw = strdup(ask("EXACT VAR d{1,%s}", dice[i]));
        assert_memory_not_equal(throw, "ERR", 3);
        expect_reply(ask("EXACT VAR 1 d{1,%s}", dice[i]), throw);
        free(throw);
    }
    expect_reply(ask("EXACT MEAN 1 d{1,2:1000000000000000}!"), "OK 2000000000000001\n");
    expect_reply(ask("EXACT HIT inf d{1,2:1000000000000000}!"), "OK 1/2000000000000001\n");
}

/* d6! passes through x as d6 does, unless the last throw was a 6. */
static void a_long_fraction_agrees_with_the_plain_die(void **state)
{
    (void)state;
    mpq_t exploding, plain, before;
    mpq_inits(exploding, plain, before, NULL);
    read_fraction(exploding, ask("EXACT HIT 30000 d6!"));
    read_fraction(plain, ask("EXACT HIT 30000 6"));
    read_fraction(before, ask("EXACT HIT 29994 6"));
    mpz_mul_ui(mpq_denref(before), mpq_denref(before), 6);
    mpq_canonicalize(before);
    mpq_add(exploding, exploding, before);
    assert_true(mpq_equal(exploding, plain));
    mpq_clears(exploding, plain, before, NULL);
}

/* The head cannot tell which rows these laws have, or the modulus does not suit Q, or the game
 * has no answer. */
static void the_die_is_lumped_where_its_head_does_not_serve(void **state)
{
    (void)state;
    static const char *const questions[][3] = {
        {"DIST 400", "d{40,41}!", "upto=600"},
        {"DIST 700", "d{40,41}!", "of=last upto=100"},
        {"DIST 260", "d{29,30,31}!", "of=overshoot upto=40"},
        {"HIT 300", "min(d{1,2:3}!,d{1,2:2}!)", "mod=3"},
        {"VAR inf", "2*d6!", "of=overshoot"},
        {"HIT 100", "d6!-2", ""},
        {"HIT 100", "(d2>2)*d6!", ""},
    };
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        const char *const *words = questions[i];
        char *lumped = strdup(ask("%s d(%s)rr-9 %s", words[0], words[1], words[2]));
        expect_reply(ask("%s %s %s", words[0], words[1], words[2]), lumped);
        free(lumped);
    }
    assert_memory_equal(ask("HIT 300 min(d{1,2:3}!,d{1,2:2}!) mod=3"), "OK ", 3);
    expect_error(ask("HIT 1e18 d6! mod=9"), "range", "the factor 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generating_functions_expand_to_their_laws),
        cmocka_unit_test(replies_agree_with_the_lumped_die),
        cmocka_unit_test(intervals_hold_at_low_precision),
        cmocka_unit_test(negative_weights_have_their_guard_bits),
        cmocka_unit_test(far_games_have_their_known_answers),
        cmocka_unit_test(long_tails_cost_nothing),
        cmocka_unit_test(a_long_fraction_agrees_with_the_plain_die),
        cmocka_unit_test(the_die_is_lumped_where_its_head_does_not_serve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
