/* Long boards give the same replies whether the sweep leaps over their stretches or steps through
 * every total. The special totals crowd around a few places, so that jumps, starts, the floor and
 * the landing of a reset fall on and around the ends of the stretches. */
#include "engine/board/layout.h"
#include "support/board_trials.h"
#include "support/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool may_leap;
static size_t leaps_made;

void real_layout_init(struct layout *layout, const struct board *board, struct reach reach,
                      int64_t start, uint64_t starts, bool leaps) REAL(layout_init);
void switched_layout_init(struct layout *layout, const struct board *board, struct reach reach,
                          int64_t start, uint64_t starts, bool leaps) WRAP(layout_init);

void switched_layout_init(struct layout *layout, const struct board *board, struct reach reach,
                          int64_t start, uint64_t starts, bool leaps)
{
    real_layout_init(layout, board, reach, start, starts, leaps && may_leap);
    leaps_made += layout->leaps;
}

/* A total from 0 to k - 1, within a few faces of an end or a third of the board. */
static int64_t crowded_total(int64_t k, int64_t top_face)
{
    int64_t total = k * random_total(0, 3) / 3 + random_total(-top_face - 2, top_face + 2);
    return lower(higher(total, 0), k - 1);
}

static struct runs crowded_runs(int64_t k, int64_t top_face, uint64_t count)
{
    struct runs runs = {0};
    for (; count > 0; count--) {
        int64_t from = runs.count == 0 && one_in(2) ? 0 : crowded_total(k, top_face);
        int64_t to = one_in(6) ? higher(from, crowded_total(k, top_face)) : from;
        runs.at[runs.count++] = (struct run){from, to, crowded_total(k, top_face)};
    }
    return runs;
}

static struct sides short_die(int64_t top_face, int64_t fall)
{
    struct sides die = {{{top_face, 1}}, 1};
    for (int64_t face = -fall; face < top_face; face++)
        if ((fall && face == -fall) || one_in(face ? 1 + one_in(3) : 4))
            die.at[die.count++] = (struct side){face, random_between(1, 3)};
    if (one_in(4) == (fall > 0))
        die.at[die.count++] = (struct side){RESET, 1};
    if (one_in(5))
        die.at[die.count++] = (struct side){LOSE, 1};
    return die;
}

/* The places crowd within `near` of each other. If the die `falls`, the board has a bottom. */
static struct board_trial crowded_trial(const char *verb, int64_t k, int64_t near, bool falls)
{
    struct board_trial trial = random_board_trial(verb, k, false);
    struct house_rules *rules = &trial.rules;
    *rules = (struct house_rules){
        one_in(2) ? END_PAST : (enum end_rule)random_between(END_EXACT, END_WRAP),
        crowded_runs(k, near, random_between(0, 3)),
        crowded_runs(k, near, one_in(5)),
        .has_floor = one_in(4),
        .has_ruin = falls && one_in(3),
        .floor = one_in(3) && falls ? -random_total(0, k / 2) : crowded_total(k, near),
        .ruin = one_in(2) ? -random_total(1, k / 2) : crowded_total(k / 2, near),
    };
    rules->has_floor |= falls && !rules->has_ruin && rules->finish != END_WRAP;
    trial.question.first.of[ARG_START] = (uint64_t)crowded_total(falls ? k : k / 2, near);
    if (trial.question.has_k)
        trial.question.first.of[ARG_X] = (uint64_t)crowded_total(k, near);
    vary_trial(&trial);
    if (trial.question.subject == OF_DRAWS && !is_moment(&trial.question))
        trial.question.subject = OF_TOTAL; /* The law of the draws takes no leaps. */
    return trial;
}

/* Returns whether there was an answer that took a leap. */
static bool check_leaps(const char *line)
{
    may_leap = false;
    char *stepped = strdup(ask("%s", line));
    may_leap = true;
    leaps_made = 0;
    const char *reply = ask("%s", line);
    /* A leap has other divisors than the steps have. */
    if (!strstr(reply, "shares the factor"))
        expect_reply(reply, stepped);
    free(stepped);
    return leaps_made > 0 && strncmp(reply, "ERR", 3) != 0;
}

static void leaping_agrees_with_stepping(void **state)
{
    unsigned answers_with_leaps = 0, total = rounds(400);
    for (unsigned round = 0; round < total; round++) {
        int64_t top_face = random_total(1, 4), k = top_face * random_total(55, 80);
        struct board_trial trial = crowded_trial(*state, k, top_face, false);
        trial.dice[0] = short_die(top_face, 0);
        answers_with_leaps += check_leaps(board_request(&trial));
    }
    assert_true(answers_with_leaps > total / 4);
}

static void so_it_does_with_negative_faces(void **state)
{
    unsigned answers_with_leaps = 0, total = rounds(100);
    for (unsigned round = 0; round < total; round++) {
        int64_t top_face = random_total(0, 3), fall = random_total(1, 4 - higher(top_face, 1));
        int64_t k = (higher(top_face, 1) + fall) * random_total(90, 130);
        struct board_trial trial = crowded_trial(*state, k, top_face + fall, true);
        trial.dice[0] = short_die(top_face, fall);
        trial.question.rows = lesser(trial.question.rows, 3);
        answers_with_leaps += check_leaps(board_request(&trial));
    }
    assert_true(answers_with_leaps > total / 4);
}

/* Such dice have windows in their stretches, and the wider ones have long products. Fractions would
 * take too long, and a small modulus would call for one. */
static void so_it_does_with_wide_dice(void **state)
{
    unsigned answers_with_leaps = 0, total = rounds(12);
    for (unsigned round = 0; round < total; round++) {
        int64_t most = random_total(24, 70);
        struct board_trial trial =
            crowded_trial(*state, most * random_total(150, 200), most, false);
        struct test_question *question = &trial.question;
        question->rows = lesser(question->rows, 2);
        question->modulus = INT64_MAX - 24;
        question->form = question->form == FORM_FRACTION ? FORM_DOUBLE : question->form;
        if (trial.rules.finish == END_BOUNCE || trial.rules.finish == END_WRAP)
            trial.rules.finish = END_EXACT;
        const char *die = random_wide_die(!one_in(4), most, question->subject != OF_LAST);
        answers_with_leaps += check_leaps(board_request_with(&trial, die));
    }
    assert_true(answers_with_leaps > total / 4);
}

/* The tags of these take several times the longest face to repeat, and do so with a period above 1.
 */
static void the_most_draws_are_exact(void **state)
{
    (void)state;
    for (unsigned round = rounds(150); round > 0; round--) {
        int64_t most = random_total(2, 40), k = most * random_total(200, 400);
        char line[200];
        snprintf(line, sizeof line,
                 "QUANTILE 1 %" PRId64 " %s of=%s stop={%" PRId64 ",%" PRId64 "} start=0..3", k,
                 random_wide_die(random_total(1, most), most, false), one_in(3) ? "total" : "draws",
                 crowded_total(k, most), random_total(k / 2, k));
        check_leaps(line);
    }
}

static void hands_with_aces_are_leapt_above_their_starts(void **state)
{
    (void)state;
    assert_true(check_leaps("MEAN 2000 3 ace=11 start=0..60 of=draws"));
    assert_true(check_leaps("EXACT DIST 2000 d{1..9,10:4} ace=11"));
}

static void a_reset_may_land_just_above_a_stretch(void **state)
{
    (void)state;
    may_leap = true;
    expect_reply(ask("EXACT MEAN 30 d{1,reset} of=draws jump={0:28} start=1"),
                 "OK 536870911/67108864\n");
    expect_reply(ask("MEAN 100 d{1..6,reset} of=draws jump={0:90} start=1"),
                 "OK 11.425116270834106\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reset_may_land_just_above_a_stretch),
        TEST_OF_VERB(leaping_agrees_with_stepping, "PROB"),
        TEST_OF_VERB(leaping_agrees_with_stepping, "HIT"),
        TEST_OF_VERB(leaping_agrees_with_stepping, "DIST"),
        TEST_OF_VERB(leaping_agrees_with_stepping, "MEAN"),
        TEST_OF_VERB(leaping_agrees_with_stepping, "VAR"),
        TEST_OF_VERB(leaping_agrees_with_stepping, "QUANTILE"),
        TEST_OF_VERB(so_it_does_with_negative_faces, "PROB"),
        TEST_OF_VERB(so_it_does_with_negative_faces, "HIT"),
        TEST_OF_VERB(so_it_does_with_negative_faces, "DIST"),
        TEST_OF_VERB(so_it_does_with_negative_faces, "MEAN"),
        TEST_OF_VERB(so_it_does_with_negative_faces, "VAR"),
        TEST_OF_VERB(so_it_does_with_wide_dice, "PROB"),
        TEST_OF_VERB(so_it_does_with_wide_dice, "HIT"),
        TEST_OF_VERB(so_it_does_with_wide_dice, "MEAN"),
        TEST_OF_VERB(so_it_does_with_wide_dice, "VAR"),
        cmocka_unit_test(hands_with_aces_are_leapt_above_their_starts),
        cmocka_unit_test(the_most_draws_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
