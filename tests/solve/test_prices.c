/* A price follows the answer: easy questions are admitted, and advice in a refusal would work. */
#include "support/check.h"

#include <stdlib.h>

/* The price of a request under the usual limits, which must admit it. It is not solved. */
static struct price price_of(const char *line)
{
    struct text out = {0};
    struct exchange exchange = {.limits = &USUAL_LIMITS, .work = test_work(), .out = &out};
    /* Enough to work out the die. */
    exchange.allowance.price = (struct price){1e-3, 1 << 20};
    enum response response = respond(&exchange, span_of(line));
    if (response == RESPONSE_ERROR)
        fail_msg("%s gave %.*s", line, (int)out.length, out.bytes);
    text_clear(&out);
    return exchange.allowance.price;
}

static void easy_questions_are_admitted(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "HIT 25e9 41e5 mod=1e9+7",
        "HIT 1..2.5e6 6 mod=7",
        "HIT 1..2.5e6 6 mod=998244353",
        "PROB 0..2.5e6 17 10",
        "HIT 1..3e6 d{2}",
        "EXACT HIT 1..3e6 1",
        "EXACT MEAN 1..2e6 1",
        "EXACT DIST 3e5 d{1,2000} of=last",
        "EXACT DIST 2 1.5e6",
        "DIST 1e5 1e5 of=draws",
        "DIST 1e6 1e6 of=draws",
        "WITHIN 1..1e6 1e9 1e9",
        "WITHIN 1e6 3.5e6 6 mod=998244353",
        "PROB 1000d6!>=4000",
        "PROB 1000d(d6!+d4)>=6500",
        "PROB 1000d{2*d6!,max(d8!,d6!)}>=9000",
        "PROB (d200)d6!>=2000",
        "PROB 3d(d10x>8)kl2>=3000",
        "EXACT HIT 1e6 d6!",
        "MEDIAN 1e6 2d6! of=draws",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        price_of(lines[i]);
}

/* No expression here shows how seldom its die explodes, or that a long tail costs nothing. */
static void explosions_are_priced_by_their_laws(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "MEAN d(max(4d6,4d6))!",
        "MEAN d(30d6>105)!",
        "MEAN d(90d6kh1)!",
        "VAR max(d(90d6kh1)!,100)",
        "VAR 20 d(90d6kh1)!",
        "MEAN 20 d(200d6>700)!",
        "MEAN 20 d(30d6>105)! finish=past stop={3}",
        "MEAN 20 d(max(90d6,90d6))! stop={3}",
        "MEAN d(d(max(4d6,4d6))!)ro5",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_true(price_of(lines[i]).seconds < 0.5);
    /* By Wald's identity, a mean is that of one throw over the chance that it stands. */
    expect_reply(ask("EXACT MEAN d(3d2>4)!"), "OK 1\n");
    expect_reply(ask("EXACT MEAN d(40d2kh1)!"), "OK 2199023255551\n");
}

static void a_far_game_is_priced_as_its_limit(void **state)
{
    (void)state;
    assert_true(price_of("HIT 1e18 2d300").seconds <= 2 * price_of("HIT inf 2d300").seconds);
    assert_true(price_of("HIT 1e18 2d6 digits=1e6").seconds < 1);
}

static void advice_would_work(void **state)
{
    (void)state;
    /* The request, what it is told, and a request that follows that. */
    static const char *const cases[][3] = {
        {"HIT 0..1e18 6", ": ask for a shorter range", "HIT 0..0 6"},
        {"EXACT HIT 1e18..1e18 6", ": ask for a double", "HIT 1e18..1e18 6"},
        {"EXACT HIT 9e17..1e18 6", ": ask for a smaller game or die", "EXACT HIT 9..10 6"},
        {"DIST 1e4 1e4 digits=1e5", ": ask for fewer digits", "DIST 1e4 1e4 digits=9"},
        {"BEAT 1e9 1e9 1e9 digits=0", ": ask for a smaller game or die", "BEAT 9 9 9 digits=0"},
        {"1e18 1e18 6 method=window", ": leave out method=window", "1e18 1e18 6"},
        {"DIST 5 1e9", "the MEAN", "MEAN 5 1e9"},
        {"WITHIN 1e12 35e11 6", "the MEAN", "MEAN 35e11 6 of=draws"},
        {"HIT 1e18 1e9 mod=998244353", ": ask for a double", "HIT 1e18 1e9"},
        {"HIT 5 998244353 mod=998244353", "such as mod=998244389", "HIT 5 998244353 mod=998244389"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_error(ask("%s", cases[i][0]), strstr(cases[i][1], "mod=") ? "range" : "limit",
                     cases[i][1]);
        price_of(cases[i][2]);
    }
}

/* A search that ran up to the limit before it was refused would name a time just above the limit.
 */
static void a_long_search_is_refused_at_its_start(void **state)
{
    (void)state;
    const char *reply = ask("MEDIAN 1000..3000 2d6 of=draws timeout=0.05");
    expect_error(reply, "limit", "the time would be about ");
    assert_true(strtod(strpbrk(reply, "0123456789"), NULL) > 0.5);
}

static void a_range_of_quantiles_is_priced_by_its_rows(void **state)
{
    (void)state;
    assert_memory_equal(ask("MEDIAN 300 2d6 of=draws start=290..5000 timeout=0.25"), "BEGIN", 5);
    struct text out = {0};
    struct exchange exchange = {.limits = &USUAL_LIMITS, .work = test_work(), .out = &out};
    assert_int_equal(respond(&exchange, span_of("MEDIAN 1..1000 6 digits=1e5")), RESPONSE_ERROR);
    text_clear(&out);
}

static void a_hopeless_quantile_is_refused_at_its_start(void **state)
{
    (void)state;
    const char *reply = ask("MEDIAN 100000 d{1,-1} floor=0 of=draws");
    expect_error(reply, "limit", "the time would be about ");
    assert_true(strtod(strpbrk(reply, "0123456789"), NULL) > 1e4);
}

/* One step would fit the limit, but the halving that must follow it would not. */
static void a_quantile_is_refused_before_its_first_dear_step(void **state)
{
    (void)state;
    struct text out = {0};
    struct exchange exchange = {.limits = &USUAL_LIMITS, .work = test_work(), .out = &out};
    exchange.allowance.price = (struct price){0.5, 1 << 28};
    assert_int_equal(respond(&exchange, span_of("MEDIAN 5e8 d6!-1 of=draws timeout=15")),
                     RESPONSE_ERROR);
    text_append(&out, "", 1);
    expect_error(out.bytes, "limit", "the time would be about ");
    text_clear(&out);
}

static void a_quantile_near_1_takes_few_steps(void **state)
{
    (void)state;
    expect_reply(ask_within((struct limits){1, 1 << 20, 1 << 28},
                            "QUANTILE 0.999999999999999999 1e18 d{2..6,lose} of=draws"),
                 "OK 228\n");
}

/* The variance that aims this search spends on its meter, where it may be deferred too. */
static void a_search_survives_every_deferral(void **state)
{
    (void)state;
    static const char line[] = "QUANTILE 0.21 891812839 d{1..6,lose} of=draws floor=0 "
                               "jump={165109331:385195846,647336644:524352204}";
    struct text out = {0};
    struct exchange exchange = {.limits = &USUAL_LIMITS, .work = test_work(), .out = &out};
    exchange.allowance.price = AT_ONCE;
    while (respond(&exchange, span_of(line)) == RESPONSE_DEFERRED)
        assert_int_equal(out.length, 0);
    text_append(&out, "", 1);
    expect_reply(ask("%s", line), out.bytes);
    text_clear(&out);
}

static void a_die_that_never_moves_is_not_told_to_ask_for_its_mean(void **state)
{
    (void)state;
    expect_error(ask_within((struct limits){60, 1, 1 << 30}, "WITHIN 1 10 d{0}"), "limit",
                 "a smaller game or die");
}

static void sizes_have_their_own_units(void **state)
{
    (void)state;
    expect_error(ask("EXACT 7.6e8 7.6e8 6"), "limit", "about 1.1 GiB, and the limit is 64 MiB");
}

static void a_reply_that_outgrows_its_estimate_is_refused(void **state)
{
    (void)state;
    expect_error(ask_within((struct limits){60, 30, 1 << 30}, "MEAN 1e18 6 digits=20"), "limit",
                 "about 44 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(easy_questions_are_admitted),
        cmocka_unit_test(a_far_game_is_priced_as_its_limit),
        cmocka_unit_test(advice_would_work),
        cmocka_unit_test(a_reply_that_outgrows_its_estimate_is_refused),
        cmocka_unit_test(a_long_search_is_refused_at_its_start),
        cmocka_unit_test(explosions_are_priced_by_their_laws),
        cmocka_unit_test(a_range_of_quantiles_is_priced_by_its_rows),
        cmocka_unit_test(a_hopeless_quantile_is_refused_at_its_start),
        cmocka_unit_test(a_quantile_is_refused_before_its_first_dear_step),
        cmocka_unit_test(a_quantile_near_1_takes_few_steps),
        cmocka_unit_test(a_search_survives_every_deferral),
        cmocka_unit_test(a_die_that_never_moves_is_not_told_to_ask_for_its_mean),
        cmocka_unit_test(sizes_have_their_own_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
