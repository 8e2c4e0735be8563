/* Every way to solve a race against the sweep over its pairs of states, whatever the prices say. */
#include "engine/board/race/race.h"
#include "query/request.h"
#include "support/board_trials.h"
#include "support/check.h"
#include "support/intervals.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

extern const struct engine board_engine;

#define PRIME ((UINT64_C(1) << 61) - 1)

struct trial {
    char line[1000];
    struct request request;
    struct error error;
    uint64_t shared_factor;
    struct task task;
    struct moves moves[2];
    struct player first;
    struct race race;
    mpq_t *truths; /* One for each start. */
};

typedef bool way(struct results *results, const struct race *race);

static void set_arithmetic(struct trial *trial, enum arithmetic_kind kind, uint64_t precision)
{
    trial->task.arith =
        (struct arithmetic){kind, precision, PRIME, test_work(), &trial->shared_factor};
    trial->task.meter = (struct meter){.reserved = PRICE_UNLIMITED, .error = &trial->error};
}

/* The race must have an answer, and no range but one of starts. The truths come from this way. */
static void trial_init(struct trial *trial, const char *line, way *run)
{
    *trial = (struct trial){.task = {&trial->request.question, .room = PRICE_UNLIMITED,
                                     .error = &trial->error, .engine = &board_engine}};
    snprintf(trial->line, sizeof trial->line, "%s", line);
    if (!request_parse(&trial->request, span_of(trial->line), &trial->error))
        fail_msg("%s: %s", line, trial->error.message);
    trial->error.cause = NO_CAUSE;
    const struct question *question = &trial->request.question;
    trial->race = (struct race){&trial->first, .task = &trial->task};
    for (enum side_of_race side = FIRST_PLAYER; side <= SECOND_PLAYER; side++) {
        assert_int_equal(moves_init(&trial->moves[side], question, side, NULL), NO_CAUSE);
        player_init(side == FIRST_PLAYER ? &trial->first : &trial->race.second, question, 0, side,
                    &trial->moves[side]);
    }
    set_arithmetic(trial, ARITH_EXACT, 0);
    struct results results = {0};
    struct value value;
    value_init(&value);
    assert_true(run(&results, &trial->race));
    trial->truths = allocate(question->rows, sizeof *trial->truths);
    for (uint64_t i = 0; i < question->rows; i++) {
        result_get(&value, &results, i, false);
        mpq_init(trial->truths[i]);
        point_of(trial->truths[i], &value, 0);
    }
    value_clear(&value);
    results_clear(&results);
}

static void trial_clear(struct trial *trial)
{
    for (uint64_t i = 0; i < trial->request.question.rows; i++)
        mpq_clear(trial->truths[i]);
    free(trial->truths);
    player_clear(&trial->first);
    player_clear(&trial->race.second);
    moves_clear(&trial->moves[0]);
    moves_clear(&trial->moves[1]);
    request_clear(&trial->request);
}

static void expect_truth(const struct trial *trial, const struct value *value, uint64_t row)
{
    const struct arithmetic *arith = &trial->task.arith;
    mpz_t gap;
    mpz_init(gap);
    big_mul(gap, value->den, mpq_numref(trial->truths[row]), NULL);
    big_submul(gap, value->num, mpq_denref(trial->truths[row]), NULL);
    bool is_right = arith->kind == ARITH_RESIDUE ? mpz_divisible_ui_p(gap, PRIME)
                                                 : value_holds(value, trial->truths[row]);
    mpz_mul_2exp(gap, value->radius, excess(arith->precision, 10));
    if (!is_right || mpz_cmp(gap, value->den) > 0)
        fail_msg("%s in arithmetic %d at %" PRIu64 " bits: row %" PRIu64 " is %s", trial->line,
                 arith->kind, arith->precision, row, is_right ? "too wide" : "wrong");
    mpz_clear(gap);
}

static void check_way(struct trial *trial, way *run, enum arithmetic_kind kind, uint64_t precision)
{
    struct results results = {0};
    struct value value;
    value_init(&value);
    set_arithmetic(trial, kind, precision);
    assert_true(run(&results, &trial->race));
    for (uint64_t i = 0; i < trial->request.question.rows; i++) {
        assert_true(result_get(&value, &results, i, trial->task.wants_tiny_values));
        expect_truth(trial, &value, i);
    }
    value_clear(&value);
    results_clear(&results);
}

static void check_all_ways(const char *line)
{
    struct trial trial;
    trial_init(&trial, line, race_by_pair_sweep);
    check_way(&trial, race_by_hadamard, ARITH_EXACT, 0);
    check_way(&trial, race_by_hadamard, ARITH_RESIDUE, 0);
    check_way(&trial, race_by_partial_sum, ARITH_FIXED, 70);
    check_way(&trial, race_by_partial_sum, ARITH_FIXED, 100);
    trial_clear(&trial);
}

static void all_ways_agree_on_any_board(void **state)
{
    (void)state;
    for (unsigned round = rounds(150); round > 0; round--) {
        struct board_trial random = random_board_trial("RACE", random_total(1, 12), true);
        random.question.has_range = one_in(3);
        random.question.varying = ARG_START;
        random.question.rows = random.question.has_range ? random_between(1, 5) : 1;
        if (strncmp(ask("%s", board_request(&random)), "ERR", 3) != 0)
            check_all_ways(board_request(&random));
    }
    /* The odd totals cannot be reached, and would be traps. */
    check_all_ways("RACE 12 d{2,4} finish=exact");
    check_all_ways("RACE 14 d{1,2} w2=d{0,3} k2=2 jump={13:0}");
    check_all_ways("RACE 3 d{1,reset} k2=12 start=0..4");
}

/* These take far more draws than any walk could make, and a direct way would be dear. */
static void slow_races_have_a_geometric_rest(void **state)
{
    (void)state;
    static const char *const LINES[] = {
        "RACE 60 d{1,2,reset}",
        "RACE 60 d{1,2,reset} k2=58",
        "RACE 40 d{1,2,reset:3} d{1,3,reset:2} k2=70 start=30..41 start2=65",
        "RACE 70 d{1,reset} d{1,2,reset} k2=30",
        "RACE 50 d{2,3,reset} finish=exact k2=51",
        "RACE 60 d{1:3,2:3,reset:2} jump={40:0,43:1,46:0,49:2,52:56} start2=1",
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        struct trial trial;
        trial_init(&trial, LINES[i], race_by_hadamard);
        check_way(&trial, race_by_partial_sum, ARITH_FIXED, 70);
        if (trial.task.meter.used.seconds > 0)
            fail_msg("%s took more than one attempt", LINES[i]);
        check_way(&trial, race_by_partial_sum, ARITH_FIXED, 100);
        trial_clear(&trial);
    }
}

/* The second player is done after two draws, but for two rare ways on which each draw ends play
 * with the chance 2/3. One of them stays on 13. The other, a million times rarer, leads from 11
 * through 15 to 30, where play ends for sure at the 17th draw. After 16 draws only the total 11
 * shows that, by a chance that is negligible beside 1. But the first player needs three draws or
 * more, and so wins only against those two ways. */
static void a_stray_counts_beside_a_small_chance(void **state)
{
    (void)state;
    struct trial trial;
    trial_init(&trial,
               "RACE 71 d{1:9,2} d{1:499999999999999999,21:1000000,41,100:999999999999999999} "
               "start2=10 jump={1..2:3,4..5:6,7:6,8:71,"
               "12:71,14:13,30:71,31:13,32:71,33..51:13,52:15,53..70:13}",
               race_by_hadamard);
    check_way(&trial, race_by_partial_sum, ARITH_FIXED, 70);
    trial_clear(&trial);
}

static void races_leave_the_range_of_doubles(void **state)
{
    (void)state;
    static const char *const LINES[] = {
        "RACE 50 d{1,reset:999999} 1", "RACE 70 d{1,reset:999999} 1", "RACE 74 d{1,reset:999999} 1",
        "RACE 90 d{1,reset:999999} d{1,reset:9} k2=9"};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        struct trial trial;
        trial_init(&trial, LINES[i], race_by_hadamard);
        check_way(&trial, race_by_partial_sum, ARITH_FIXED, 70);
        trial.task.wants_tiny_values = true;
        check_way(&trial, race_by_partial_sum, ARITH_FIXED, 70);
        trial_clear(&trial);
    }
    /* Each draw ends play with about the chance 9 / 10^(k + 1). */
    expect_reply(ask("RACE 800 d{1,reset:9} k2=799"), "OK 0.09090909090909091\n");
}

static void check_plain_way(struct trial *trial, enum arithmetic_kind kind, uint64_t precision)
{
    set_arithmetic(trial, kind, precision);
    struct table table = {
        .task = trial->task, .price = PRICE_UNLIMITED, .length = trial->request.question.rows};
    plan_plain_race(&table);
    assert_non_null(table.formula);
    struct row row;
    row_init(&row);
    for (uint64_t i = 0; i < table.length; i++) {
        assert_true(table_get(&table, i, &row));
        expect_truth(trial, &row.value, i);
    }
    row_clear(&row);
    table_clear(&table);
}

/* At a few bits the sum leaves out most of the draws that can happen. */
static void races_with_no_rules_agree_with_the_board(void **state)
{
    (void)state;
    static const char *const DICE[] = {"6",        "2",    "2d3", "d{2,4,10}",
                                       "d{1:9,7}", "d{3}", "d4!", "d{0,1,2}"};
    for (unsigned round = rounds(40); round > 0; round--) {
        size_t first = random_between(0, COUNT_OF(DICE) - 1);
        size_t second = one_in(2) ? first : random_between(0, COUNT_OF(DICE) - 2);
        bool stays = first + 1 == COUNT_OF(DICE),
             is_short = stays || strchr(DICE[first], '!') || strchr(DICE[second], '!');
        int64_t k = random_total(1, is_short ? 25 : 200), start = one_in(4) ? k - 1 : 0;
        char line[200];
        snprintf(line, sizeof line,
                 "RACE %" PRId64 " %s %s k2=%" PRId64 " start=%" PRId64 "..%" PRId64
                 " start2=%" PRId64,
                 k, DICE[first], DICE[second], one_in(3) ? random_total(0, k) : k, start, start + 2,
                 random_total(0, 3));
        struct trial trial;
        trial_init(&trial, line, race_by_hadamard);
        for (uint64_t precision = 1; precision < 100; precision += precision)
            check_plain_way(&trial, ARITH_FIXED, precision);
        if (second + 1 < COUNT_OF(DICE)) {
            check_plain_way(&trial, ARITH_EXACT, 0);
            check_plain_way(&trial, ARITH_RESIDUE, 0);
        }
        trial_clear(&trial);
    }
}

static void long_races_are_answered_or_refused_at_once(void **state)
{
    (void)state;
    struct limits limits = {1, 1 << 20, 16 << 20};
    expect_reply(ask_within(limits, "RACE 10000 6"), "OK 0.5054076605777753\n");
    expect_reply(ask_within(limits, "RACE 1e18 6 k2=9e17"), "OK 0\n");
    expect_reply(ask_within(limits, "RACE 1e18 6 k2=1e17 sig=3"), "OK 0\n");
    expect_reply(ask_within(limits, "EXACT RACE 1e17 6 k2=1e18"), "OK 1\n");
    expect_reply(ask_within(limits, "RACE 100 d{1..4,reset}"), "OK 0.500007378451525\n");
    expect_reply(ask_within(limits, "RACE 20 d{0:1000000000000,1..6}"), "OK 0.5000000000003276\n");
    expect_error(ask_within(limits, "RACE 1e12 6"), "limit", "time");
    expect_error(ask("RACE 100000 d{1..4,reset}"), "limit", "time");
    expect_error(ask("RACE 80000 d{1,reset:999999999999999999}"), "limit", "time");
    expect_error(ask("RACE 20000 d{1,-1} floor=0"), "limit", "time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_ways_agree_on_any_board),
        cmocka_unit_test(slow_races_have_a_geometric_rest),
        cmocka_unit_test(a_stray_counts_beside_a_small_chance),
        cmocka_unit_test(races_leave_the_range_of_doubles),
        cmocka_unit_test(races_with_no_rules_agree_with_the_board),
        cmocka_unit_test(long_races_are_answered_or_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
