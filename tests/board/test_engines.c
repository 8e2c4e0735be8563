/* Two requests that must have the same reply, though they are solved in different ways. */
#include "support/board_trials.h"
#include "support/check.h"
#include "support/questions.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each sends a game with no negative face to the engine for boards, and changes nothing. */
static const char *idle_rule(void)
{
    static const char *const rules[] = {"floor=0", "floor=-7", "ruin=-1", "stop={1e18}"};
    return rules[random_between(0, COUNT_OF(rules) - 1)];
}

/* The engines may word an error differently, and a board may take more moduli. */
static void check_with_idle_rule(const struct test_question *question, const struct naive_die *die)
{
    char *plain = strdup(ask("%s", request_for(question, die)));
    const char *reply = ask("%s %s", request_for(question, die), idle_rule());
    if (strncmp(plain, "ERR range", 9) != 0)
        expect_reply(reply, plain);
    else if (!strstr(plain, "shares the factor"))
        expect_error(reply, "range", "");
    free(plain);
}

static void the_engines_agree(void **state)
{
    (void)state;
    for (unsigned round = rounds(800); round > 0; round--) {
        struct naive_die die = random_die();
        enum verb verb = (enum verb)random_between(VERB_PROB, VERB_SD);
        struct test_question question =
            random_question(verb, &die, verb == VERB_WITHIN || verb == VERB_DIST ? 40 : 400);
        check_with_idle_rule(&question, &die);
        list_free(die.faces);
    }
}

static void the_engines_agree_on_vast_games(void **state)
{
    (void)state;
    static const enum verb verbs[] = {VERB_PROB, VERB_BUST, VERB_HIT, VERB_DIST,
                                      VERB_MEAN, VERB_VAR,  VERB_SD};
    for (unsigned round = rounds(150); round > 0; round--) {
        struct naive_die die = die_of_weights((unsigned)random_between(4, 4 * 4 * 4 * 4 * 4), 4);
        enum verb verb = verbs[random_between(0, COUNT_OF(verbs) - 1)];
        struct test_question question;
        do
            question = random_question(verb, &die, 20);
        while (question.form == FORM_FRACTION || question.form == FORM_SIGNIFICANT ||
               (verb == VERB_DIST && question.subject == OF_DRAWS));
        uint64_t shift = random_up_to(MAX_TOTAL - 1000);
        for (enum argument argument = ARG_N; argument <= ARG_X; argument++)
            question.first.of[argument] += shift;
        check_with_idle_rule(&question, &die);
        list_free(die.faces);
    }
}

/* Where one face has nearly all the weight, the chances of the landings take thousands of totals
 * to converge. Powering must not stop while they still differ in the digits that are asked for. */
static void the_engines_agree_on_dice_that_converge_slowly(void **state)
{
    (void)state;
    for (unsigned weight = 4; weight < 4000; weight += weight / 4) {
        char *plain = strdup(ask("HIT 1e9 d{1,2:%u}", weight));
        expect_reply(ask("HIT 1e9 d{1,2:%u} floor=0", weight), plain);
        free(plain);
    }
}

/* Each of these relies on one safeguard of the engine for boards, which the plain game does not. */
static void the_engines_agree_on_hard_cases(void **state)
{
    (void)state;
    static const char *const lines[] = {
        /* The total weight is the first prime above 2^62, so that prime must be passed over. */
        "EXACT MEAN 5 d{1..4:1000000000000000000,5:611686018427388039} of=draws",
        "EXACT WITHIN 3 5 d{1..4:1000000000000000000,5:611686018427388039}",
        /* The errors of 10^18 roundings add up. */
        "WITHIN 1e18 1 d{0:999999999999999998,1} digits=22",
        "WITHIN 1e18 1 d{0:999999999999999998,1} digits=4",
        "WITHIN 1e18 1 d{0:999999999999999998,1} digits=24",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *plain = strdup(ask("%s", lines[i]));
        assert_memory_equal(plain, "OK ", 3);
        expect_reply(ask("%s floor=0", lines[i]), plain);
        free(plain);
    }
}

/* Such a die is one end of a sweep over the chance to hit. */
static void a_die_that_never_moves_ends_no_play(void **state)
{
    (void)state;
    static const char *const dice[] = {"d{0:100%,d8+4:0%}", "d{1,3}==2"};
    static const char *const rules[] = {"", "floor=0", "ruin=-1 jump={7:30}"};
    for (size_t i = 0; i < COUNT_OF(dice) * COUNT_OF(rules); i++) {
        const char *die = dice[i % COUNT_OF(dice)], *rule = rules[i / COUNT_OF(dice)];
        expect_reply(ask("WITHIN 5 30 %s %s", die, rule), "OK 0\n");
        expect_reply(ask("WITHIN 1e18 30 %s %s mod=7", die, rule), "OK 0\n");
        expect_reply(ask("EXACT WITHIN 5 30 %s %s start=29..30", die, rule),
                     "BEGIN start probability\n29 0\n30 1\nEND\n");
        expect_error(ask("MEDIAN 30 %s %s of=draws", die, rule), "range", "no face above 0");
    }
    expect_reply(ask("WITHIN 0..1 30 d{0} floor=30"), "BEGIN m probability\n0 0\n1 1\nEND\n");
}

/* The bound is passed with a chance below 10^-27, which no double here shows. */
static void exploding_dice_agree_with_bounded_ones(void **state)
{
    (void)state;
    static const char *const dice[] = {"d2!", "d4!", "2d3!", "d3!-1"};
    static const char *const questions[] = {
        "PROB 14 k=12",
        "BUST 30 k=12",
        "HIT 9 k=12",
        "HIT 25 k=12",
        "WITHIN 0..5 k=12",
        "DIST k=12 upto=20",
        "MEAN k=12",
        "VAR k=12",
        "MEAN k=12 of=draws",
        "VAR k=12 of=draws",
        "MEAN k=12 of=last",
        "VAR k=12 of=last",
        "MEAN k=10..13",
        "VAR k=12 start=0..13",
        "SD k=12 of=overshoot",
        "QUANTILE 0.999 k=12",
        "MEDIAN k=12 of=last",
        "DIST k=12 of=last upto=20",
        "DIST k=12 of=overshoot upto=20",
        "QUANTILE 0.99999 k=12 of=overshoot",
    };
    static const char *const rules[] = {
        "floor=0",           "floor=5",        "finish=exact jump={3:0}",
        "finish=restart",    "ace=11 soft=19", "jump={2:9,8:1} stop={5}",
        "ruin=-1 stop={14}",
    };
    for (unsigned round = rounds(150); round > 0; round--) {
        const char *die = dice[random_between(0, COUNT_OF(dice) - 1)],
                   *question = questions[random_between(0, COUNT_OF(questions) - 1)],
                   *rule = rules[random_between(0, COUNT_OF(rules) - 1)];
        char *bounded = strdup(ask("%s w=min(%s,200) %s", question, die, rule));
        expect_reply(ask("%s w=%s %s", question, die, rule), bounded);
        free(bounded);
    }
}

/* With finish=restart, games that end past k are played until one ends on it (Wald's identity). */
static void restarts_agree_with_plain_games(void **state)
{
    (void)state;
    static const uint64_t PRIME = INT64_MAX - 24;
    for (unsigned round = rounds(40); round > 0; round--) {
        uint64_t k = random_up_to(MAX_TOTAL), top = random_between(2, 9);
        static const char *const lines[] = {"MEAN of=draws finish=restart", "HIT", "MEAN of=draws"};
        uint128 residues[COUNT_OF(lines)];
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            const char *reply =
                ask("%s %" PRIu64 " d{0..%" PRIu64 "} mod=%" PRIu64, lines[i], k, top, PRIME);
            assert_memory_equal(reply, "OK ", 3);
            residues[i] = strtoull(reply + 3, NULL, 10);
        }
        assert_true(residues[0] * residues[1] % PRIME == residues[2]);
    }
}

/* These are too large for the oracle. The fraction comes from a direct way, and the double most
 * often from a sum over the draws. */
static void races_round_their_fractions(void **state)
{
    (void)state;
    mpq_t chance;
    mpq_init(chance);
    for (unsigned round = rounds(40); round > 0; round--) {
        struct board_trial trial = random_board_trial("RACE", random_total(7, 16), true);
        if (is_trap(&trial, ANY_TOTAL))
            continue;
        read_fraction(chance, ask("EXACT %s", board_request(&trial)));
        expect_number(ask("%s", board_request(&trial)), chance, &trial.question);
    }
    mpq_clear(chance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engines_agree),
        cmocka_unit_test(the_engines_agree_on_vast_games),
        cmocka_unit_test(the_engines_agree_on_dice_that_converge_slowly),
        cmocka_unit_test(the_engines_agree_on_hard_cases),
        cmocka_unit_test(a_die_that_never_moves_ends_no_play),
        cmocka_unit_test(exploding_dice_agree_with_bounded_ones),
        cmocka_unit_test(restarts_agree_with_plain_games),
        cmocka_unit_test(races_round_their_fractions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
