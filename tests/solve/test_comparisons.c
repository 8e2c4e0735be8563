/* QUANTILE, MEDIAN, MAX and MIN against the oracles, with exact ties and with near ones. */
#include "query/verbs.h"
#include "support/check.h"
#include "support/expressions.h"
#include "support/forms.h"
#include "support/questions.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_DENOMINATOR UINT64_C(1000000000000000000)

/* A level that is one of the law's cumulative chances, or next to one, or anywhere. */
static void random_level(mpq_t level, struct list law)
{
    mpq_set_ui(level, 0, 1);
    for (size_t i = random_between(0, law.length - 1) + 1; i-- > 0;)
        mpq_add(level, level, law.at[i]);
    if (mpz_cmp_ui(mpq_denref(level), MOST_DENOMINATOR) > 0 || random_between(0, 1)) {
        uint64_t den = random_between(0, 3) ? MOST_DENOMINATOR : random_up_to(1000);
        mpz_mul_ui(mpq_numref(level), mpq_numref(level), den);
        mpz_fdiv_q(mpq_numref(level), mpq_numref(level), mpq_denref(level));
        mpz_add_ui(mpq_numref(level), mpq_numref(level), random_between(0, 1));
        mpz_set_ui(mpq_denref(level), den);
        mpq_canonicalize(level);
    }
    if (mpq_sgn(level) == 0 || mpq_cmp_ui(level, 1, 1) > 0)
        mpq_set_ui(level, 1, random_between(1, 2));
}

/* The law's length if it is not reached. */
static size_t naive_quantile(struct list law, const mpq_t level)
{
    mpq_t sum;
    mpq_init(sum);
    size_t i = 0;
    for (; i < law.length; i++) {
        mpq_add(sum, sum, law.at[i]);
        if (mpq_cmp(sum, level) >= 0)
            break;
    }
    mpq_clear(sum);
    return i;
}

/* The law is of the outcomes from `least` on, and holds all up to its end. */
static void check_quantile(const char *arguments, struct list law, long least)
{
    char text[100];
    mpq_t level;
    mpq_init(level);
    random_level(level, law);
    size_t index = naive_quantile(law, level);
    gmp_snprintf(text, sizeof text, "%Qd", level);
    mpq_clear(level);
    if (index == law.length)
        return;
    const char *reply = ask("QUANTILE %s %s", text, arguments);
    snprintf(text, sizeof text, "OK %ld\n", least + (long)index);
    expect_reply(reply, text);
}

static void check_game(const struct naive_die *die, unsigned k, size_t most_outcomes)
{
    enum subject subject = (enum subject)random_between(0, SUBJECTS - 1);
    unsigned start = (unsigned)random_between(0, 1) * (unsigned)random_between(0, k + 1);
    start = subject == OF_LAST ? start % k : start;
    struct list law =
        subject == OF_DRAWS ? naive_draws(die, k, start, k + 5) : naive_law(die, k, start, subject);
    char arguments[500];
    snprintf(arguments, sizeof arguments, "%u %s start=%u of=%s", k, die->text, start,
             subject_names[subject]);
    for (unsigned i = 0; i < 4; i++)
        check_quantile(arguments, (struct list){law.at, lesser(law.length, most_outcomes)}, 0);
    list_free(law);
}

static void quantiles_of_games_agree_with_the_oracle(void **state)
{
    (void)state;
    for (unsigned round = rounds(600); round > 0; round--) {
        struct naive_die die =
            round % 20 ? random_die() : plain_die((unsigned)random_between(1, 400));
        check_game(&die, (unsigned)random_up_to(round % 10 ? 12 : 60), SIZE_MAX);
        list_free(die.faces);
    }
}

static void quantiles_of_throws_agree_with_enumeration(void **state)
{
    (void)state;
    for (unsigned round = rounds(600); round > 0; round--) {
        struct naive_throw throw = random_throw(false);
        check_quantile(throw.text.bytes, throw.chances, throw.least);
        naive_throw_free(&throw);
    }
}

/* The oracle's die is right below the face at which it is cut off. */
static void quantiles_of_exploding_dice_agree_with_the_oracle(void **state)
{
    (void)state;
    enum { CUT = 40 };
    struct naive_die die = {list_new(CUT + 1), "d3!"};
    mpq_set_ui(die.faces.at[CUT], 1, 1);
    for (size_t face = 1; face < CUT; face++) {
        if (face % 3 == 0)
            continue;
        mpq_set_ui(die.faces.at[face], 1, 1);
        mpz_ui_pow_ui(mpq_denref(die.faces.at[face]), 3, face / 3 + 1);
        mpq_sub(die.faces.at[CUT], die.faces.at[CUT], die.faces.at[face]);
    }
    for (unsigned round = rounds(100); round > 0; round--) {
        check_quantile(die.text, (struct list){die.faces.at, CUT}, 0);
        check_game(&die, (unsigned)random_between(1, 9), CUT - 10);
    }
    list_free(die.faces);
}

/* These searches take long steps, and the dear ones are aimed. In the last game the mean is far
 * above the median, so a step to the mean would be refused. */
static void long_searches_end_where_the_chance_reaches_the_level(void **state)
{
    (void)state;
    static const struct {
        double level;
        const char *game;
    } cases[] = {
        {0.5, "130 d{1,-1} floor=0"},
        {0.01, "200 d{1,-1} floor=0"},
        {0.99, "80 d{1,-1} floor=0"},
        {0.5, "10000 d{0..5}"},
        {0.9, "2000 d{-1..4} floor=0"},
        {0.3, "1000 d{0:30,1,7}"},
        {0.5, "150000 d6!"},
        {0.25, "1e6 d{1,-1} start=60 ruin=0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *reply = ask("QUANTILE %g %s of=draws", cases[i].level, cases[i].game);
        assert_memory_equal(reply, "OK ", 3);
        long draws = strtol(reply + 3, NULL, 10);
        double before = strtod(ask("WITHIN %ld %s", draws - 1, cases[i].game) + 3, NULL);
        double at = strtod(ask("WITHIN %ld %s", draws, cases[i].game) + 3, NULL);
        assert_true(before < cases[i].level && cases[i].level <= at);
    }
}

/* The chance to end on k is within 2^-(10^18) of 2/3, and no precision could tell them apart. */
static void a_long_fraction_may_tie_with_the_level(void **state)
{
    (void)state;
    expect_reply(ask("QUANTILE 2/3 1e18 2"), "OK 1000000000000000000\n");
}

/* The draws are geometric with the mean 10^18, so their median is 10^18 ln 2, rounded up. */
static void quantiles_are_sought_up_to_the_largest_total(void **state)
{
    (void)state;
    static const char game[] = "1 d{0:999999999999999999,1} of=draws";
    expect_reply(ask("MEDIAN %s digits=5", game), "OK 693147180559945310.00000\n");
    expect_error(ask("QUANTILE 0.999 %s", game), "range", "none up to 10^18");
}

/* The rows of the whole table's reply whose fractions are the best. */
static void expect_extremes(struct text *out, char *table, char *fractions, int sign)
{
    char *rest, *fractions_rest;
    text_printf(out, "%s\n", strtok_r(table, "\n", &rest));
    strtok_r(fractions, "\n", &fractions_rest);
    size_t start = out->length;
    mpq_t value, best;
    mpq_inits(value, best, NULL);
    for (char *row; strcmp(row = strtok_r(NULL, "\n", &rest), "END") != 0;) {
        assert_int_equal(gmp_sscanf(strtok_r(NULL, "\n", &fractions_rest), "%*d %Qd", value), 1);
        int order = out->length == start
                        ? 1
                        : sign * (mpq_cmp(value, best) > 0) - sign * (mpq_cmp(value, best) < 0);
        if (order > 0) {
            out->length = start;
            mpq_set(best, value);
        }
        if (order >= 0)
            text_printf(out, "%s\n", row);
    }
    text_append(out, "END\n", sizeof "END\n");
    mpq_clears(value, best, NULL);
}

/* Whole tables are held to the oracles elsewhere. */
static void check_extremes(const char *request, const char *exact_request)
{
    char *table = strdup(ask("%s", request));
    char *fractions = strdup(ask("%s", exact_request));
    if (strncmp(table, "BEGIN", 5) == 0) {
        int sign = random_between(0, 1) ? 1 : -1;
        struct text expected = {0};
        expect_extremes(&expected, table, fractions, sign);
        expect_reply(ask("%s %s", sign > 0 ? "MAX" : "MIN", request), expected.bytes);
        text_clear(&expected);
    }
    free(table);
    free(fractions);
}

static void extremes_are_the_best_rows_of_the_table(void **state)
{
    (void)state;
    for (unsigned round = rounds(2500); round > 0; round--) {
        enum verb verb = (enum verb)random_between(VERB_PROB, VERB_BEAT);
        struct naive_die die = random_die();
        struct test_question question = random_question(verb, &die, round % 4 ? 30 : 1500);
        question.form = question.form == FORM_RESIDUE ? FORM_DOUBLE : question.form;
        if (is_table(&question) && (question.first.of[ARG_K] < 200 || verb != VERB_DIST)) {
            char *request = strdup(request_for(&question, &die));
            question.form = FORM_FRACTION;
            question.root = false;
            check_extremes(request, request_for(&question, &die));
            free(request);
        }
        list_free(die.faces);
    }
}

static void extremes_of_other_tables_are_their_best_rows(void **state)
{
    (void)state;
    static const char *const requests[] = {
        "HIT 3000..3040 6",
        "BUST 5000 4990..5000 d{2,4,6} sig=3",
        "DIST 7d6-30",
        "DIST 4d6kh3 upto=11 digits=1",
        "DIST 2d4! upto=30",
        "MEDIAN 1..30 6 of=overshoot",
        "QUANTILE 1/3 9 6 start=0..12",
        "DIST 900 2 of=draws",
        "DIST 40 d{0..3} of=draws upto=200",
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        char exact[100];
        const char *form = strstr(requests[i], " sig=");
        form = form ? form : strstr(requests[i], " digits=");
        snprintf(exact, sizeof exact, "EXACT %.*s", form ? (int)(form - requests[i]) : 90,
                 requests[i]);
        assert_memory_equal(ask("%s", requests[i]), "BEGIN", 5);
        for (unsigned round = 0; round < 6; round++)
            check_extremes(requests[i], exact);
    }
}

/* The rows agree in their first 15,000 digits. A double may call them a tie, but not a fraction. */
static void exact_extremes_tell_near_ties_apart(void **state)
{
    (void)state;
    for (unsigned round = 0; round < 4; round++)
        check_extremes("EXACT HIT 110000..110003 6", "EXACT HIT 110000..110003 6");
}

/* Both chances are far below any double, and their fractions are too long to be tried at once. */
static void extremes_tell_tiny_values_apart(void **state)
{
    (void)state;
    expect_reply(ask("MAX WITHIN 110000..110001 659990 6"), "BEGIN m probability\n110001 0\nEND\n");
    expect_reply(ask("MIN WITHIN 110000..110001 659990 6"), "BEGIN m probability\n110000 0\nEND\n");
}

/* Under these limits none of their tables could be listed. */
static void comparisons_do_not_list_their_tables(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"MEDIAN 1e6 6 of=draws", "OK 285715\n"},
        {"QUANTILE 0.99 1e18 6", "OK 1000000000000000005\n"},
        {"QUANTILE 0.75 1e18 1e9 of=overshoot", "OK 500000000\n"},
        {"QUANTILE 1/4 inf 999999999 of=last", "OK 500000000\n"},
        {"MEDIAN d1000000000", "OK 500000000\n"},
        {"EXACT MAX HIT 1..30000 6", "BEGIN x probability\n6 16807/46656\nEND\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_reply(ask_within((struct limits){2, 1000, 16 << 20}, cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_of_games_agree_with_the_oracle),
        cmocka_unit_test(quantiles_of_throws_agree_with_enumeration),
        cmocka_unit_test(quantiles_of_exploding_dice_agree_with_the_oracle),
        cmocka_unit_test(long_searches_end_where_the_chance_reaches_the_level),
        cmocka_unit_test(a_long_fraction_may_tie_with_the_level),
        cmocka_unit_test(quantiles_are_sought_up_to_the_largest_total),
        cmocka_unit_test(extremes_are_the_best_rows_of_the_table),
        cmocka_unit_test(extremes_of_other_tables_are_their_best_rows),
        cmocka_unit_test(exact_extremes_tell_near_ties_apart),
        cmocka_unit_test(extremes_tell_tiny_values_apart),
        cmocka_unit_test(comparisons_do_not_list_their_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
