/* Walks against a count of all the ways that play can go, one move at a time. */
#include "engine/board/walk/walk.h"
#include "engine/engine.h"
#include "query/request.h"
#include "support/board_trials.h"
#include "support/check.h"
#include "support/intervals.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

extern const struct engine board_engine;

struct trial {
    char line[1000];
    struct request request;
    struct moves moves;
    struct player player;
    mpq_t *truths; /* One for each row. */
};

static mpz_srcptr ways_from(const struct chain *chain, struct poly ways, struct place place)
{
    return ways.at[place.over ? ways.length - 1 : (size_t)(place.total - chain->layout.lowest)];
}

/* `ways` has the ways to be over from each state, and then the ways in all. */
static void draw_once(struct poly *ways, const struct chain *chain, uint64_t most_bits)
{
    struct poly next = poly_new(ways->length);
    for (size_t slot = 0; slot + 1 < ways->length; slot++) {
        int64_t state = chain->layout.lowest + (int64_t)slot;
        for (size_t i = 0; i < chain->moves->weights.length && chain->holds(chain, state); i++)
            big_addmul(next.at[slot], chain->moves->weights.at[i],
                       ways_from(chain, *ways, chain->move(chain, state, i)), NULL);
    }
    big_mul(next.at[next.length - 1], ways->at[next.length - 1], chain->moves->total, NULL);
    for (uint64_t i = 0, cut = excess(poly_bits(next), most_bits); i < next.length && cut; i++)
        mpz_tdiv_q_2exp(next.at[i], next.at[i], cut);
    poly_free(*ways);
    *ways = next;
}

/* The line is a WITHIN, which may have a range of m or of starts. If `is_long`, the counts are cut
 * to 500 bits, which is far more than any interval here has. */
static void trial_init(struct trial *trial, const char *line, bool is_long)
{
    struct error error;
    snprintf(trial->line, sizeof trial->line, "%s", line);
    if (!request_parse(&trial->request, span_of(trial->line), &error))
        fail_msg("%s: %s", line, error.message);
    const struct question *question = &trial->request.question;
    const struct chain *chain = &trial->player.chain;
    assert_int_equal(moves_init(&trial->moves, question, FIRST_PLAYER, NULL), NO_CAUSE);
    player_init(&trial->player, question, 0, FIRST_PLAYER, &trial->moves);
    struct poly ways = poly_new((size_t)layout_states(&chain->layout) + 1);
    mpz_set_ui(ways.at[ways.length - 1], 1);
    trial->truths = allocate(question->rows, sizeof *trial->truths);
    for (uint64_t row = 0, draws = 0; row < question->rows; row++) {
        for (; draws < question_row(question, row).of[ARG_M]; draws++)
            draw_once(&ways, chain, is_long ? 500 : UINT64_MAX);
        mpq_init(trial->truths[row]);
        mpq_set_num(trial->truths[row],
                    ways_from(chain, ways, chain->start(chain, row % chain->starts)));
        mpq_set_den(trial->truths[row], ways.at[ways.length - 1]);
        mpq_canonicalize(trial->truths[row]);
    }
    poly_free(ways);
}

static void trial_clear(struct trial *trial)
{
    for (uint64_t row = 0; row < trial->request.question.rows; row++)
        mpq_clear(trial->truths[row]);
    free(trial->truths);
    player_clear(&trial->player);
    moves_clear(&trial->moves);
    request_clear(&trial->request);
}

static bool is_right(const struct value *value, const mpq_t truth, const struct arithmetic *arith)
{
    if (arith->kind != ARITH_RESIDUE)
        return value_holds(value, truth);
    mpz_t gap;
    mpz_init_set(gap, mpq_numref(truth));
    big_submul(gap, value->num, mpq_denref(truth), NULL);
    bool divides = mpz_divisible_ui_p(gap, arith->modulus);
    mpz_clear(gap);
    return divides;
}

/* Returns the seconds that were spent beyond the table's price. */
static double check_in(const struct trial *trial, struct arithmetic arith, bool wants_tiny_values)
{
    struct error error = {0};
    arith.work = test_work();
    struct task task = {&trial->request.question,
                        .arith = arith,
                        .room = PRICE_UNLIMITED,
                        .error = &error,
                        .engine = &board_engine,
                        .wants_tiny_values = wants_tiny_values,
                        .meter = {.reserved = PRICE_UNLIMITED, .error = &error}};
    struct table table;
    struct row row;
    table_plan(&table, &task);
    row_init(&row);
    for (uint64_t i = 0; i < table.length; i++)
        if (!table_get(&table, i, &row) || !is_right(&row.value, trial->truths[i], &arith))
            fail_msg("%s in arithmetic %d at %" PRIu64 " bits: row %" PRIu64 " is wrong",
                     trial->line, arith.kind, arith.precision, i);
    double spent = table.task.meter.used.seconds;
    row_clear(&row);
    table_clear(&table);
    return spent;
}

static void check_in_all_numbers(const char *line)
{
    struct trial trial;
    trial_init(&trial, line, false);
    check_in(&trial, (struct arithmetic){.kind = ARITH_EXACT}, false);
    check_in(&trial, (struct arithmetic){ARITH_RESIDUE, .modulus = (UINT64_C(1) << 61) - 1}, false);
    check_in(&trial, (struct arithmetic){ARITH_FIXED, .precision = 70}, false);
    check_in(&trial, (struct arithmetic){ARITH_FIXED, .precision = 110}, false);
    trial_clear(&trial);
}

/* The runs are long enough for sums in one, four and eight strands, and may be wider than the
 * board. */
static void runs_of_faces_agree_with_single_moves(void **state)
{
    (void)state;
    static const char *const RULES[] = {"floor=0",
                                        "floor=-7 finish=exact",
                                        "finish=wrap",
                                        "ruin=-20 finish=restart",
                                        "floor=3 jump={11:2,40:70,41..44:9} stop={30}",
                                        "floor=0 finish=exact jump={50:20}"};
    for (unsigned round = rounds(60); round > 0; round--) {
        int64_t least = random_total(-20, 3), middle = least + random_total(4, 70);
        int64_t most = middle + random_total(1, 60), k = random_total(72, 200);
        char die[100], line[300];
        if (one_in(3))
            snprintf(die, sizeof die, "%" PRId64 "*d%" PRId64 "%+" PRId64, random_total(1, 3),
                     most - least, least);
        else
            snprintf(die, sizeof die,
                     "d{%" PRId64 "..%" PRId64 ":%" PRId64 ",%" PRId64 "..%" PRId64 ",500%s}",
                     least, middle, random_total(1, 3), middle + 1, most,
                     one_in(2) ? ",reset,lose" : "");
        snprintf(line, sizeof line, "WITHIN %" PRId64 " %" PRId64 " %s %s start=4..%" PRId64,
                 random_total(1, 12), k, die, RULES[round % COUNT_OF(RULES)], k - 1);
        check_in_all_numbers(line);
    }
    check_in_all_numbers("WITHIN 1..9 60 50 finish=bounce");
    check_in_all_numbers("WITHIN 1..4 90 40 ace=11");
    check_in_all_numbers("WITHIN 1..3 5 300 finish=exact");
    check_in_all_numbers("WITHIN 70..72 2100 60 jump={1500:1000}");
}

static void jumps_count_only_if_play_can_reach_them(void **state)
{
    (void)state;
    expect_reply(ask("EXACT WITHIN 2 891812839 d{1..6,lose} jump={165109331:385195846}"),
                 "OK 13/49\n");
    for (unsigned round = rounds(100); round > 0; round--) {
        char line[200];
        snprintf(line, sizeof line,
                 "WITHIN 0..%" PRId64 " 200 d{1..4,lose} jump={%" PRId64 ":90,%" PRId64
                 ":150,%" PRId64 ":197}",
                 random_total(1, 8), random_total(1, 14), random_total(91, 102),
                 random_total(151, 160));
        check_in_all_numbers(line);
    }
}

/* The chances 1/3 and 1/7 are rounded the same way at each draw, so the error really grows. */
static void long_walks_allow_for_their_roundings(void **state)
{
    (void)state;
    check_in_all_numbers("WITHIN 400 60 d{-1,0,1} floor=0");
    check_in_all_numbers("WITHIN 3000 8 d{-1:3,0,1:3} finish=wrap");
    check_in_all_numbers("WITHIN 3000..3003 12 d{-1:6,1} floor=0");
    check_in_all_numbers("WITHIN 2001 10 d{-1:4,1:3} ruin=-4 start=0..3");
}

/* Nothing is spent on another run in MPFR, unless the digits of a value below all doubles are
 * wanted. */
static void underflows_spoil_no_double(void **state)
{
    (void)state;
    struct trial trial;
    trial_init(&trial, "WITHIN 250 250 d{1,reset:999} start=0..249", false);
    struct arithmetic arith = {ARITH_FIXED, .precision = 80};
    assert_true(check_in(&trial, arith, false) == 0);
    assert_int_equal(check_in(&trial, arith, true) > 0, has_machine_numbers());
    trial_clear(&trial);
    check_in_all_numbers(
        "WITHIN 1500 18 d{1,reset:999999999999999999}"); /* This goes by squaring. */
    /* The least chances of this die are below the range of doubles. */
    check_in_all_numbers("WITHIN 1 400 400d{0:6,1} floor=0 start=0..20");
    trial_init(&trial, "WITHIN 7 400 400d{0:6,1} floor=0", false);
    assert_true(check_in(&trial, arith, false) == 0);
    trial_clear(&trial);
    expect_reply(ask("WITHIN 102 102 d{1,reset:999}"), "OK 1e-306\n");
    expect_reply(ask("WITHIN 146 146 d{1,reset:999} sig=15"), "OK 1.00000000000000e-438\n");
    expect_reply(ask("WITHIN 2 2 d{1,reset:999999999999999999} floor=0"), "OK 1e-36\n");
    expect_reply(ask("WITHIN 1 400 400d{0:6,1} floor=0 sig=5"), "OK 9.1366e-339\n");
}

/* A walk that finds no tail spends the rest of its draws on the meter. */
static void geometric_tails_agree_with_all_draws(void **state)
{
    (void)state;
    static const char *const LINES[] = {
        "WITHIN 12000 64 d{1..4,reset:2} start=0..3",
        "WITHIN 12001..12003 70 d{2,3,reset:2} finish=exact",
        "WITHIN 12000 64 d{5..9,lose:3} floor=0 finish=restart",
        "WITHIN 12000 70 d{1:3,4:5,reset:4} jump={50..53:0,20:60}",
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        struct trial trial;
        trial_init(&trial, LINES[i], true);
        for (uint64_t precision = 10; precision < 130; precision += 50)
            if (check_in(&trial, (struct arithmetic){ARITH_FIXED, .precision = precision}, false) >
                0)
                fail_msg("%s has no tail at %" PRIu64 " bits", LINES[i], precision);
        trial_clear(&trial);
    }
}

static void any_number_of_draws_is_quick_once_the_tail_is_geometric(void **state)
{
    (void)state;
    struct limits limits = {0.5, 1000, 16 << 20};
    expect_reply(ask_within(limits, "WITHIN 1e18 1000 d{1..4,reset}"),
                 "OK 2.1218142476626147e-21\n");
    expect_reply(ask_within(limits, "WITHIN 1e18 1000 6 finish=exact"), "OK 1\n");
    expect_reply(ask("MEDIAN 100 d{1..4,reset} of=draws"), "OK 23521\n");
    expect_error(ask_within(limits, "WITHIN 1e12 600 d{1,-1} floor=0"), "limit", "time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_of_faces_agree_with_single_moves),
        cmocka_unit_test(jumps_count_only_if_play_can_reach_them),
        cmocka_unit_test(long_walks_allow_for_their_roundings),
        cmocka_unit_test(underflows_spoil_no_double),
        cmocka_unit_test(geometric_tails_agree_with_all_draws),
        cmocka_unit_test(any_number_of_draws_is_quick_once_the_tail_is_geometric),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
