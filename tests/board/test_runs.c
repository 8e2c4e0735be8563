/* A sweep gives the same replies whether it sums a run of faces in a window or face by face, and
 * whether or not the window defers its pivots. */
#include "engine/board/moves.h"
#include "engine/board/sweep/price.h"
#include "support/board_trials.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static bool may_have_runs;
static size_t runs_found;

void real_find_runs(struct moves *moves) REAL(find_runs);
void switched_find_runs(struct moves *moves) WRAP(find_runs);

void switched_find_runs(struct moves *moves)
{
    if (may_have_runs)
        real_find_runs(moves);
    runs_found += moves->run_count;
}

static enum { AS_IT_PAYS, NEVER, ALWAYS } deferring;

bool real_deferring_pays(const struct layout *layout, double length) REAL(deferring_pays);
bool switched_deferring_pays(const struct layout *layout, double length) WRAP(deferring_pays);

bool switched_deferring_pays(const struct layout *layout, double length)
{
    return deferring == AS_IT_PAYS ? real_deferring_pays(layout, length) : deferring == ALWAYS;
}

static void windows_agree_with_single_faces(void **state)
{
    unsigned answers_with_runs = 0, total = rounds(250);
    for (unsigned round = 0; round < total; round++) {
        int64_t k = random_total(4, 45), most = random_total(4, one_in(4) ? 2 * k : 14);
        struct board_trial trial = random_board_trial(*state, k, false);
        const struct house_rules *rules = &trial.rules;
        bool falls =
            (rules->has_floor || rules->has_ruin || rules->finish == END_WRAP) && one_in(3);
        const char *die = random_wide_die(falls ? -random_total(1, 5) : !one_in(4),
                                          rules->finish == END_BOUNCE ? lower(most, k + 1) : most,
                                          trial.question.subject != OF_LAST);
        vary_trial(&trial);
        if (trial.question.subject == OF_DRAWS && !is_moment(&trial.question))
            trial.question.subject = OF_TOTAL; /* The law of the draws takes no sweep. */
        may_have_runs = false;
        char *by_faces = strdup(ask("%s", board_request_with(&trial, die)));
        may_have_runs = true;
        runs_found = 0;
        for (deferring = ALWAYS; deferring > AS_IT_PAYS; deferring--)
            expect_reply(ask("%s", board_request_with(&trial, die)), by_faces);
        answers_with_runs += runs_found > 0 && strncmp(by_faces, "ERR", 3) != 0;
        free(by_faces);
    }
    assert_true(answers_with_runs > total / 3);
}

/* Face by face, each of these would be refused under these limits. */
static void the_width_of_a_run_is_nearly_free(void **state)
{
    (void)state;
    static const struct {
        const char *request, *reply;
    } cases[] = {
        /* AtCoder's ABC189 F. */
        {"MEAN 100000 10000 jump={2997:0,92458:0} of=draws digits=12", "OK 20.668322596487\n"},
        /* A ring is left after k draws in the mean. */
        {"MEAN 3000 300 finish=wrap of=draws", "OK 3000\n"},
        /* From within one draw of k, every draw has the same chance to end play. */
        {"VAR 20000 20000 finish=exact of=draws", "OK 399980000\n"},
        {"MEAN 10000 d{0..10000} finish=exact of=draws", "OK 10001\n"},
        /* Far from both ends, a total is visited 1 over the mean face times, and then left for good
         * with nearly the chance 1. */
        {"HIT 30000 d{-1..2000} k=40000 floor=0 sig=2", "OK 1.0e-03\n"},
    };
    may_have_runs = true;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_reply(ask_within((struct limits){1, 1000, 1 << 27}, cases[i].request),
                     cases[i].reply);
}

/* The windows turn many times, and are filled afresh after each leap. */
static void deferring_agrees_across_leaps(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "VAR 1e9 d{-2..9} floor=0 of=draws jump={50:3,500:9e8,999999000:4e8} mod=998244353",
        "MEAN 1e9 d{-1..5,7..12:2} finish=wrap of=draws start=1 jump={50:3}",
        "MEAN 1e9 d30! finish=restart of=draws jump={50:3,5e8:4e8}",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        may_have_runs = false;
        char *by_faces = strdup(ask("%s", lines[i]));
        assert_memory_equal(by_faces, "OK ", 3);
        may_have_runs = true;
        for (deferring = ALWAYS; deferring > AS_IT_PAYS; deferring--)
            expect_reply(ask("%s", lines[i]), by_faces);
        free(by_faces);
    }
}

/* The rule changes nothing, so the engine for rising games has the answer. */
static void wide_dice_agree_with_plain_games(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "MEAN 30000 20000 of=last",
        "VAR 9000 d5000+100 of=overshoot",
        "PROB 12000 9000 d{1..2000:3,4000..5000}",
        "MEDIAN 9000 5000",
        "HIT 9000 max(d5000,700)",
        "HIT 9000 d5000ro<9",
        "MEAN 9000 d4000! of=draws",
    };
    may_have_runs = true;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *plain = strdup(ask("%s", lines[i])), line[100];
        assert_memory_equal(plain, "OK ", 3);
        snprintf(line, sizeof line, "%s floor=0", lines[i]);
        expect_reply(ask_within((struct limits){1, 1000, 1 << 27}, line), plain);
        free(plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_OF_VERB(windows_agree_with_single_faces, "PROB"),
        TEST_OF_VERB(windows_agree_with_single_faces, "HIT"),
        TEST_OF_VERB(windows_agree_with_single_faces, "DIST"),
        TEST_OF_VERB(windows_agree_with_single_faces, "MEAN"),
        TEST_OF_VERB(windows_agree_with_single_faces, "VAR"),
        TEST_OF_VERB(windows_agree_with_single_faces, "QUANTILE"),
        cmocka_unit_test(deferring_agrees_across_leaps),
        cmocka_unit_test(the_width_of_a_run_is_nearly_free),
        cmocka_unit_test(wide_dice_agree_with_plain_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
