/* Random expressions against plain enumeration, as one throw and, where they explode, in games. */
#include "dice/work_out.h"
#include "query/notation/notation.h"
#include "query/verbs.h"
#include "support/check.h"
#include "support/expressions.h"
#include "support/forms.h"
#include "support/questions.h"

#include <stdlib.h>

/* What the oracle loses by cutting an explosion off, against the size of a value. */
static const double CUT_OFF = 1e-7;

static void expect_faces(struct text *out, const struct naive_throw *throw,
                         const struct test_question *question)
{
    text_puts(out, "BEGIN face probability\n");
    for (size_t i = 0; i < throw->chances.length; i++) {
        long face = throw->least + (long)i;
        if (mpq_sgn(throw->chances.at[i]) && (!question->has_upto || face <= question->upto)) {
            text_printf(out, "%ld ", face);
            expected_value(out, throw->chances.at[i], question, false);
            text_puts(out, "\n");
        }
    }
    text_puts(out, "END\n");
}

static void check_throw(const struct naive_throw *throw, enum verb verb)
{
    struct test_question question = {.verb = base_verb(&verb_table[verb]), .root = verb == VERB_SD};
    random_form(&question, verb);
    question.modulus = 998244353;
    question.has_upto = verb == VERB_DIST && random_between(0, 1);
    question.upto = (int64_t)random_between(0, 20) - 5;
    bool latex = question.form == FORM_FRACTION && verb != VERB_DIST && random_between(0, 1);
    struct text expected = {0};
    if (verb == VERB_DIST) {
        expect_faces(&expected, throw, &question);
    } else {
        mpq_t moment;
        mpq_init(moment);
        naive_throw_moment(moment, throw, verb != VERB_MEAN);
        text_puts(&expected, "OK ");
        expected_value(&expected, moment, &question, latex);
        text_puts(&expected, "\n");
        mpq_clear(moment);
    }
    text_append(&expected, "", 1);
    expect_reply(ask("%s%s %s%s%s", question.form == FORM_FRACTION ? "EXACT " : "",
                     verb_table[verb].name, throw->text.bytes, options_of(&question),
                     latex ? " as=latex" : ""),
                 expected.bytes);
    text_clear(&expected);
}

static void throws_agree_with_enumeration(void **state)
{
    (void)state;
    for (unsigned round = rounds(1500); round > 0; round--) {
        struct naive_throw throw = random_throw(false);
        for (enum verb verb = VERB_DIST; verb <= VERB_SD; verb++)
            check_throw(&throw, verb);
        naive_throw_free(&throw);
    }
}

/* False if the tail could not be lumped, which is never wrong. */
static bool is_near(const char *reply, const mpq_t expected)
{
    if (strncmp(reply, "ERR range", 9) == 0 && strstr(reply, "explod"))
        return false;
    double value = mpq_get_d(expected);
    if (strncmp(reply, "OK ", 3) != 0 ||
        !(fabs(strtod(reply + 3, NULL) - value) <= CUT_OFF * (1 + fabs(value))))
        fail_msg("%s gave %s and not %.17g", last_asked(), reply, value);
    return true;
}

static struct naive_throw random_exploding(void)
{
    for (;;) {
        struct naive_throw throw = random_throw(true);
        if (throw.explodes)
            return throw;
        naive_throw_free(&throw);
    }
}

static void exploding_throws_agree_with_enumeration(void **state)
{
    (void)state;
    unsigned answered[3] = {0};
    mpq_t expected;
    mpq_init(expected);
    for (unsigned round = rounds(150); round > 0; round--) {
        struct naive_throw throw = random_exploding();
        for (size_t variance = 0; variance < 2; variance++) {
            naive_throw_moment(expected, &throw, variance);
            answered[variance] +=
                is_near(ask("%s %s", variance ? "VAR" : "MEAN", throw.text.bytes), expected);
        }
        long bound = (long)random_between(0, 16) - 4;
        mpq_set_ui(expected, 0, 1);
        for (size_t i = 0; i < throw.chances.length && throw.least + (long)i <= bound; i++)
            mpq_add(expected, expected, throw.chances.at[i]);
        answered[2] += is_near(ask("PROB (%s)<=%ld", throw.text.bytes, bound), expected);
        naive_throw_free(&throw);
    }
    mpq_clear(expected);
    for (size_t i = 0; i < COUNT_OF(answered); i++)
        assert_true(answered[i] > rounds(150) / 2);
}

/* Writes dice whose upper tail is geometric, with one ! or more. */
static void write_geometric(struct text *out, unsigned depth)
{
    static const char *const forms[] = {
        "max(@,@)", "min(@,@)", "2d(@)kh1", "2d(@)kl1", "3d(#)kh2",   "4d(#)kl2",
        "2d(@)",    "@+#",      "@+d7-3",   "(@)*2",    "3*(#)",      "-(-2*#)",
        "d{@,#:2}", "d{@,19}",  "d{@,d20}", "max(@,9)", "3d(2*#)dl1", "2d(2d2!+d3)kh1",
    };
    static const char *const leaves[] = {"d2!",          "d3!",        "d4!",
                                         "d{-1,0,2:2}!", "d{2,3}!",    "d5x=2",
                                         "d4x>2cs>=4",   "d4x>=3max3", "d3x=1min2"};
    const char *form = depth == 0 ? leaves[random_between(0, COUNT_OF(leaves) - 1)]
                                  : forms[random_between(0, COUNT_OF(forms) - 1)];
    for (; *form; form++) {
        if (*form == '@' || *form == '#')
            write_geometric(out, *form == '#' ? 0 : (unsigned)random_between(0, depth - 1));
        else
            text_append(out, form, 1);
    }
}

/* Sets E[X] and E[X^2] from the law of the die for this demand, which must lie within the span that
 * was foretold of it. False if that law would take long. */
static bool take_power_means(mpq_t means[2], const char *text, struct demand demand)
{
    struct die die = {0};
    struct error error;
    assert_true(parse_die(&die, span_of(text), &error));
    struct law_plan plan = law_plan_of(die.expression, demand);
    bool is_quick = plan.price.seconds < 0.05;
    struct law law = {0};
    if (is_quick && (law_work_out(&law, die.expression, demand, test_work()) ||
                     (double)law.least < plan.span.least || (double)law_most(law) > plan.span.most))
        fail_msg("%s has no law within its span", text);
    assert_true(!is_quick || law_has(law, law_most(law)));
    for (size_t i = 0; i < 2 && is_quick; i++) {
        mpq_set_ui(means[i], 0, 1);
        for (int64_t value = law.least; value <= law_most(law); value++) {
            mpz_mul_si(mpq_denref(means[i]), law_at(law, value), i ? value * value : value);
            mpz_add(mpq_numref(means[i]), mpq_numref(means[i]), mpq_denref(means[i]));
        }
        law_total(mpq_denref(means[i]), law);
        mpq_canonicalize(means[i]);
    }
    law_free(law);
    die_clear(&die);
    return is_quick;
}

/* Enumeration cannot see an error that lies far out in a tail. But such an error would move with
 * the point from which the tail is lumped, and the exact moments do not. */
static void moments_of_maxima_do_not_depend_on_the_window(void **state)
{
    (void)state;
    mpq_t near[2], far[2];
    mpq_inits(near[0], near[1], far[0], far[1], NULL);
    for (unsigned done = 0; done < rounds(300);) {
        struct text die = {0};
        text_puts(&die, random_between(0, 1) ? "max(d2!," : "min(d2!,");
        write_geometric(&die, (unsigned)random_between(0, 2));
        text_append(&die, ")", 2);
        double horizon = (double)random_between(0, 12);
        if (take_power_means(far, die.bytes, (struct demand){{-INFINITY, 160}, true}) &&
            take_power_means(near, die.bytes, (struct demand){{-INFINITY, horizon}, true})) {
            if (!mpq_equal(near[0], far[0]) || !mpq_equal(near[1], far[1]))
                fail_msg("the moments of %s depend on the window", die.bytes);
            done++;
        }
        text_clear(&die);
    }
    mpq_clears(near[0], near[1], far[0], far[1], NULL);
}

/* A span that is too short would admit a law that does not fit in memory. */
static void exploding_laws_lie_within_their_spans(void **state)
{
    (void)state;
    static const char *const dice[] = {"d{0,1}!",  "d{-90..1}!", "d{1,2:50}!", "d100x=1",
                                       "d20x>2",   "d9x<9cs>1",  "d(3d2)x>=4", "9d6!",
                                       "(d4!)d6!", "(d9)d2!"};
    mpq_t means[2];
    mpq_inits(means[0], means[1], NULL);
    for (size_t i = 0; i < COUNT_OF(dice); i++) {
        unsigned done = 0;
        for (int horizon = -100; horizon < 700; horizon += 1 + abs(horizon) / 4)
            done += take_power_means(means, dice[i], (struct demand){{-INFINITY, horizon}, true});
        assert_true(done > 10);
    }
    mpq_clears(means[0], means[1], NULL);
}

static bool check_game(const struct naive_die *die, enum verb verb)
{
    struct test_question question = random_question(verb, die, 20);
    question.first.of[ARG_N] %= 30;
    question.has_range = false;
    question.rows = 1;
    question.form = FORM_DOUBLE;
    if (has_no_last_draw(&question))
        return false;
    mpq_t expected;
    mpq_init(expected);
    naive_value(expected, die, verb, question.first, question.subject);
    bool answered = is_near(ask("%s", request_for(&question, die)), expected);
    mpq_clear(expected);
    return answered;
}

static void exploding_games_agree_with_the_oracle(void **state)
{
    (void)state;
    static const enum verb verbs[] = {VERB_PROB, VERB_BUST, VERB_HIT, VERB_WITHIN,
                                      VERB_MEAN, VERB_VAR,  VERB_BEAT};
    for (unsigned answered = 0; answered < rounds(250);) {
        struct naive_throw throw = random_exploding();
        struct naive_die die;
        /* A die that hardly ever moves would magnify what was cut off. */
        if (die_of_throw(&die, &throw, 300)) {
            for (size_t i = 0; i < COUNT_OF(verbs) && mpq_get_d(die.faces.at[0]) < 0.9; i++)
                answered += check_game(&die, verbs[i]);
            list_free(die.faces);
        }
        naive_throw_free(&throw);
    }
}

/* Two ways to write one die, which share no method. */
static void large_dice_agree_with_their_synonyms(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"DIST 300d10", "DIST 100d10+200d(d5+d{0,5})"},
        {"DIST 3d300", "DIST d300+d300+d300"},
        {"DIST 40d6kh39", "DIST 273-40d6kl39"},
        {"DIST 30d20kh1", "DIST max(10d20kh1,20d20dl19)"},
        {"MEAN 60d12", "MEAN d(60d12)/1"},
        {"VAR 60d12", "VAR max(60d12,0)"},
        {"PROB 200d6>700", "PROB 100d6>100d6"},
        {"PROB d1000000000<=3", "MEAN d{1:3,0:999999997}"},
        {"DIST 20d6! upto=90", "DIST 20d(min(d6!,100)) upto=90"},
        {"VAR 20d6!", "VAR max(20d6!,0)"},
        {"MEAN max(d8!,d6!)+min(d8!,d6!)", "MEAN d8!+d6!"},
        {"MEAN 7d10!!kh4+7d10!!kl3", "MEAN 7d10!"},
        {"VAR 2506d(d6!)kl1", "VAR 2d(1253d(d6!)kl1)kl1"},
        {"MEAN 2506d(d6!)kl2", "MEAN 2506*(2505d(d6!)kl1)-2504*(2506d(d6!)kl1)"},
        {"MEAN 5d(d2!+d3!)kl2", "MEAN 5d(d2!+d3!)-5d(d2!+d3!)kh3"},
        {"VAR 3d6!!kh1", "VAR max(d6!,d6!,d6!)"},
        {"VAR 1 2d6!!kh1", "VAR 2d6!!kh1"},
        {"VAR 40 max(d8!,d6!) floor=0", "VAR 40 max(d8!,d6!)"},
        {"DIST 9d6!!kh4 upto=40", "DIST 9d(min(d6!,50))kh4 upto=40"},
        {"DIST (10d6)d10cs>=8", "DIST 10d((d6)d{0:7,1:3})"},
        {"VAR (d4!)d6!", "VAR max((d4!)d6!,0)"},
        {"VAR 25 (d4!)d{2,3}", "VAR 25 d((d4!)d{2,3})rr0"},
        {"DIST (d4!)d{2,3} upto=31", "DIST (min(d4!,20))d{2,3} upto=31"},
        {"DIST (d9)d4! upto=70", "DIST (d9)d(min(d4!,80)) upto=70"},
        {"DIST (d{0,2:3,5})d(d3!-1) upto=25", "DIST (d{0,2:3,5})d(min(d3!-1,30)) upto=25"},
        {"DIST (d{0,2:3,5})d(d3!+1000000000000) upto=25", "DIST (d{0,2:3,5})d{26} upto=25"},
        {"PROB (d5+3)d(d3!+2)>=11", "PROB (d5+3)d(min(d3!+2,30))>=11"},
        {"DIST (d3)d(d3!-2) upto=20", "DIST (d3)d(min(d3!-2,30)) upto=20"},
        {"DIST 5d10x=1cs>=8", "DIST 5d10rr1cs>=8"},
        {"DIST 30d6xo", "DIST 30d{1..5,6+d6}"},
        {"VAR 1 9d4!", "VAR 9d4!"},
        {"DIST 12 d4! upto=20", "DIST 12 min(d4!,40) upto=20"},
        {"DIST 12 d4! of=last upto=14 start=2", "DIST 10 min(d4!,40) of=last upto=14"},
        {"DIST 12 d4! of=overshoot upto=5", "DIST 12 min(d4!,40) of=overshoot upto=5"},
        {"DIST 12 d4! of=draws", "DIST 12 min(d4!,40) of=draws"},
        {"HIT 0..30 d4! start=3", "HIT 0..30 min(d4!,40) start=3"},
        {"PROB 20 5..25 d4!", "PROB 20 5..25 min(d4!,40)"},
        {"BEAT 21 17 d4! start=0..22", "BEAT 21 17 min(d4!,40) start=0..22"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char *reply = strdup(ask("EXACT %s", pairs[i][0]));
        assert_memory_not_equal(reply, "ERR", 3);
        expect_reply(ask("EXACT %s", pairs[i][1]), reply);
        free(reply);
    }
}

/* A game of one draw ends where one throw does. */
static void a_game_of_one_draw_is_a_throw(void **state)
{
    (void)state;
    static const char *const forms[] = {"", "mod=7", "digits=1000"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char *rows = strdup(strchr(ask("DIST 1000d10 %s", forms[i]), '\n'));
        assert_true(strlen(rows) > 9000);
        expect_reply(strchr(ask("DIST 1 1000d10 %s", forms[i]), '\n'), rows);
        free(rows);
    }
}

static void nesting_has_a_limit(void **state)
{
    (void)state;
    static const char *const nests[][2] = {{"(", ")"}, {"-", ""},   {"d{", "}"},
                                           {"", "*1"}, {"d(", ")"}, {"max(1,", ")"}};
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        for (unsigned depth = 40; depth <= 2000; depth *= 50) {
            struct text die = {0};
            for (unsigned j = 0; j <= 2 * depth; j++)
                text_puts(&die, j == depth ? "d2" : nests[i][j > depth]);
            const char *reply = ask("MEAN (%.*s)*0", (int)die.length, die.bytes);
            if (depth > 100)
                expect_error(reply, "range", "100 deep");
            else
                expect_reply(reply, "OK 0\n");
            text_clear(&die);
        }
    }
}

static void text_with_another_meaning_raises_a_doubt(void **state)
{
    (void)state;
    static const struct {
        unsigned doubts;
        const char *dice; /* separated by | */
    } cases[] = {
        {0, "6|d6|2d6+3|(d20+5>=15)*(d8+3)|d20>10|(2d20kh1>=15)*d8|2d20kh>=15|(10d10)>8|2d6>=7|"
            "2d6>0|5d10cs>=8>2|d6x>4|d6!!cs>4|3d6>2d6|2d6ro<=2|d6rr1|4d6k3|(d6!)>4|d6/2|10-d6/"
            "2|(d6-1)/2|d6*-1|d{1,2,5}|"
            "d{1;2;5}|d{1:0,2:5}|d{1:3,2}|d{1:1,2:3;4}|d{1, 5;2}|d{d%,5;2}|d{1,d4;2}"},
        {DOUBT_POOL_COMPARED, "10d10>8|2d6 >= 6|2d6==1|10d10=8|(d4)d6>3|1+(4d6kh3<3)|4dF>-1"},
        {DOUBT_STRICT_REROLL, "2d6ro<2|d6rr>5"},
        {DOUBT_KEEP_COMPARED, "4d6k>3|4d6K<=3|4d6k=3"},
        {DOUBT_EXPLOSION_COMPARED, "1+(d6!>4)|d6!<=2|d6!!>4"},
        {DOUBT_NEGATIVE_QUOTIENT, "(d6-4)/2|-d6/2|d6/-2"},
        {DOUBT_DECIMAL_COMMA, "d{1:0,5;2:0,5}|d{1:0,25,2:0,75}|d{1:1,5;2:3}|d{1,5:2;2:1}"},
        {DOUBT_STRICT_REROLL | DOUBT_POOL_COMPARED, "3d6ro<2>4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (struct span rest = span_of(cases[i].dice); rest.length > 0;) {
            struct span text = span_split(&rest, '|');
            struct die die = {0};
            struct error error;
            if (!parse_die(&die, text, &error) || die.doubts != cases[i].doubts)
                fail_msg("%.*s has the doubts %u", (int)text.length, text.bytes, die.doubts);
            die_clear(&die);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(throws_agree_with_enumeration),
        cmocka_unit_test(exploding_throws_agree_with_enumeration),
        cmocka_unit_test(moments_of_maxima_do_not_depend_on_the_window),
        cmocka_unit_test(exploding_laws_lie_within_their_spans),
        cmocka_unit_test(exploding_games_agree_with_the_oracle),
        cmocka_unit_test(large_dice_agree_with_their_synonyms),
        cmocka_unit_test(a_game_of_one_draw_is_a_throw),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(text_with_another_meaning_raises_a_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
