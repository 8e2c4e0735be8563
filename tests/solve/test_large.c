/* Games too large for the oracles: residues, identities, limits, and methods against each other. */
#include "base/integer.h"
#include "engine/rising/quick/quick.h"
#include "support/check.h"
#include "support/forms.h"
#include "support/naive.h"

#include <inttypes.h>
#include <stdlib.h>

#define PRIME UINT64_C(1000000007)

static uint64_t inverse_of(uint64_t x)
{
    uint64_t inverse = 1;
    for (uint64_t exponent = PRIME - 2; exponent > 0; exponent /= 2, x = x * x % PRIME)
        inverse = exponent % 2 ? inverse * x % PRIME : inverse;
    return inverse;
}

static uint64_t window_modulo_prime(uint64_t n, uint64_t k, uint64_t w)
{
    uint64_t *visits = allocate(n + 1, sizeof *visits);
    uint64_t inverse = inverse_of(w);
    uint64_t window = visits[0] = 1;
    uint64_t chance = 0;
    for (uint64_t total = 1; total <= n; total++) {
        visits[total] = window * inverse % PRIME;
        if (total < k)
            window += visits[total];
        else
            chance += visits[total];
        if (total >= w)
            window += PRIME - visits[total - w];
        window %= PRIME;
    }
    free(visits);
    return chance % PRIME;
}

static double double_in(const char *reply)
{
    if (strncmp(reply, "OK ", 3) != 0)
        fail_msg("%s gave %s", last_asked(), reply);
    return strtod(reply + 3, NULL);
}

static void large_fractions_agree_modulo_a_prime(void **state)
{
    (void)state;
    static const uint64_t dice[] = {2, 6, 10, 20, 50, 100, 300, 1000, 10000, 100000};
    mpq_t fraction;
    mpq_init(fraction);
    for (unsigned round = 0; round < rounds(2 * COUNT_OF(dice)); round++) {
        uint64_t w = round % 2 ? dice[round / 2 % COUNT_OF(dice)] : 1 + random_up_to(5000);
        uint64_t k = random_between(20000, 60000);
        uint64_t n = k + random_between(0, w - 2);
        read_fraction(fraction, ask("EXACT %" PRIu64 " %" PRIu64 " %" PRIu64, n, k, w));
        uint64_t residue = window_modulo_prime(n, k, w);
        assert_int_equal(expected_residue(fraction, PRIME), residue);
        assert_true(double_in(ask("%" PRIu64 " %" PRIu64 " %" PRIu64 " mod=1e9+7", n, k, w)) ==
                    (double)residue);
        assert_true(double_in(ask("%" PRIu64 " %" PRIu64 " %" PRIu64, n, k, w)) ==
                    nearest_double(fraction, false));
    }
    mpq_clear(fraction);
}

/* Against 80 digits, which take none of the paths in machine words. */
static void each_method_in_words_gives_the_nearest_double(void **state)
{
    (void)state;
    bool (*const methods[])(double *, const struct plain_game *) = {
        quick_by_window, quick_by_closed_form, quick_by_limit};
    unsigned decided[COUNT_OF(methods)] = {0};
    for (unsigned round = rounds(1500); round > 0; round--) {
        uint64_t w = 1 + random_up_to(round % 2 ? 1100 : MAX_PLAIN_FACES - 1);
        uint64_t k =
            round % 8 ? random_between(1, random_up_to(80) * w) : random_up_to(MAX_TOTAL - w);
        uint64_t cut = random_between(0, 1) ? random_up_to(w - 1) : w - random_up_to(w - 1);
        struct plain_game game = {w, k, cut, random_between(0, 1)};
        const char *verb = game.beyond ? "BUST" : "PROB";
        double expected = double_in(
            ask("%s %" PRIu64 " %" PRIu64 " %" PRIu64 " digits=80", verb, k + cut - 1, k, w));
        for (size_t i = 0; i < COUNT_OF(methods); i++) {
            double nearest;
            if (!methods[i](&nearest, &game))
                continue;
            decided[i]++;
            if (nearest != expected)
                fail_msg("method %zu gave %a and not %a for %s", i, nearest, expected,
                         last_asked());
        }
        assert_true(double_in(ask("%s %" PRIu64 " %" PRIu64 " %" PRIu64, verb, k + cut - 1, k,
                                  w)) == expected);
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        assert_true(decided[i] > 100);
}

static void the_reference_takes_any_die(void **state)
{
    (void)state;
    for (unsigned round = rounds(200); round > 0; round--) {
        struct naive_die die = random_die();
        const char *verb = round % 2 ? "PROB" : "BUST";
        uint64_t k = random_up_to(120);
        uint64_t n = k + random_between(0, die.faces.length);
        char *fraction =
            strdup(ask("EXACT %s %" PRIu64 " %" PRIu64 " %s start=1", verb, n, k, die.text));
        expect_reply(
            ask("EXACT %s %" PRIu64 " %" PRIu64 " %s start=1 method=window", verb, n, k, die.text),
            fraction);
        double nearest = double_in(ask("%s %" PRIu64 " %" PRIu64 " %s", verb, n, k, die.text));
        double plain =
            double_in(ask("%s %" PRIu64 " %" PRIu64 " %s method=window", verb, n, k, die.text));
        assert_true(fabs(plain - nearest) < 1e-12);
        free(fraction);
        list_free(die.faces);
    }
}

static void sum_table(mpq_t sum, const char *reply)
{
    mpq_t row;
    mpq_init(row);
    mpq_set_ui(sum, 0, 1);
    assert_memory_equal(reply, "BEGIN ", 6);
    for (reply = strchr(reply, '\n') + 1; strcmp(reply, "END\n") != 0;
         reply = strchr(reply, '\n') + 1) {
        assert_int_equal(gmp_sscanf(reply, "%*d %Qd", row), 1);
        assert_true(mpq_sgn(row) > 0);
        mpq_add(sum, sum, row);
    }
    mpq_clear(row);
}

static void identities_hold(void **state)
{
    (void)state;
    mpq_t a, b, mean;
    mpq_inits(a, b, mean, NULL);
    for (unsigned round = rounds(25); round > 0; round--) {
        struct naive_die die = random_die();
        uint64_t k = random_between(300, 1500);
        sum_table(
            a, ask("EXACT DIST %" PRIu64 " %s of=%s", k, die.text, round % 2 ? "total" : "last"));
        assert_int_equal(mpq_cmp_ui(a, 1, 1), 0);

        read_fraction(a, ask("EXACT PROB %" PRIu64 " %" PRIu64 " %s", k + 1, k, die.text));
        read_fraction(b, ask("EXACT BUST %" PRIu64 " %" PRIu64 " %s", k + 1, k, die.text));
        mpq_add(a, a, b);
        assert_int_equal(mpq_cmp_ui(a, 1, 1), 0);

        /* Wald: the mean final total is the mean number of draws times the mean draw. */
        mpq_set_ui(mean, 0, 1);
        for (size_t face = 1; face < die.faces.length; face++) {
            mpq_set_ui(a, face, 1);
            mpq_mul(a, a, die.faces.at[face]);
            mpq_add(mean, mean, a);
        }
        read_fraction(a, ask("EXACT MEAN %" PRIu64 " %s of=draws", k, die.text));
        read_fraction(b, ask("EXACT MEAN %" PRIu64 " %s", k, die.text));
        mpq_mul(a, a, mean);
        assert_true(mpq_equal(a, b));

        read_fraction(a, ask("EXACT VAR %" PRIu64 " %s of=draws", k, die.text));
        assert_true(double_in(ask("VAR %" PRIu64 " %s of=draws", k, die.text)) ==
                    nearest_double(a, false));
        assert_true(double_in(ask("VAR %" PRIu64 " %s of=draws mod=1e9+7", k, die.text)) ==
                    (double)expected_residue(a, PRIME));
        list_free(die.faces);
    }
    sum_table(a, ask("EXACT DIST 400 6 of=draws"));
    assert_int_equal(mpq_cmp_ui(a, 1, 1), 0);
    mpq_clears(a, b, mean, NULL);
}

static void expect_limit(const char *verb, const char *die, const char *options, const char *upto)
{
    char *limit = strdup(ask("%s inf %s %s %s", verb, die, options, upto));
    assert_memory_not_equal(limit, "ERR", 3);
    expect_reply(ask("%s 1e18 %s %s %s", verb, die, options, upto), limit);
    free(limit);
}

static void expect_limits(const char *die, const char *upto)
{
    expect_limit("HIT", die, "", "");
    expect_limit("MEAN", die, "of=overshoot", "");
    expect_limit("MEAN", die, "of=last digits=50", "");
    expect_limit("VAR", die, "of=overshoot digits=50", "");
    expect_limit("SD", die, "of=last", "");
    expect_limit("DIST", die, "of=overshoot", upto);
    expect_limit("DIST", die, "of=last", upto);
}

static void far_games_round_as_their_limits_do(void **state)
{
    (void)state;
    static const char *const dice[] = {"6", "1000", "2d6", "d{1..9,10:4}", "d{0,5,7}", "d{99,100}"};
    static const char *const exploding[] = {"d6!",    "2d6!",         "d6!+d4",     "d10!+3",
                                            "d10x>8", "max(d8!,d6!)", "(d4>1)*d6!", "9d4!"};
    for (size_t i = 0; i < COUNT_OF(dice); i++)
        expect_limits(dice[i], "");
    for (size_t i = 0; i < COUNT_OF(exploding); i++)
        expect_limits(exploding[i], "upto=20");
}

/* Renewal theory gives the draws the variance k var / mean^3, and a constant that a double of
 * this size does not show. For a die of 1 to 6 that is k 10/147. */
static void far_draws_have_their_known_moments(void **state)
{
    (void)state;
    assert_true(fabs(double_in(ask("VAR 1e18 6 of=draws")) / (1e19 / 147) - 1) < 1e-15);
    assert_true(fabs(double_in(ask("VAR 1e18 2d6 of=draws")) / (35e18 / 6 / 343) - 1) < 1e-15);
    assert_true(fabs(double_in(ask("MEAN 1e18 1e9 of=draws")) - 2e18 / (1e9 + 1) - 2. / 3) < 1e-6);
    /* By symmetry an odd number of coins is as likely to show fewer heads than tails as more. */
    expect_reply(ask("WITHIN 1000001 500001 d{0,1}"), "OK 0.5\n");
    /* By inclusion and exclusion over a table of factorials. */
    expect_reply(ask("WITHIN 1e6 3.5e6 6 mod=998244353"), "OK 820404094\n");
}

/* Each table has rows that are ties, near ties or 0, and is too long to be computed exactly. */
static void hard_rows_do_not_raise_the_price_of_a_range(void **state)
{
    (void)state;
    static const char *const questions[][2] = {{"HIT", "2"},
                                               {"HIT", "4 digits=2"},
                                               {"HIT", "15 digits=2"},
                                               {"MEAN", "2 of=draws"},
                                               {"VAR", "d{3,5} of=draws"}};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        char *head = strdup(ask("%s 1..80 %s", questions[i][0], questions[i][1]));
        const char *whole = ask("%s 1..150000 %s", questions[i][0], questions[i][1]);
        assert_memory_equal(whole, head, strlen(head) - strlen("END\n"));
        assert_non_null(strstr(whole, "\n150000 "));
        free(head);
    }
    /* With two faces, HIT x is (2 + (-1/2)^x) / 3. */
    mpq_t chance;
    mpq_init(chance);
    const char *row = strchr(ask("HIT 1..150000 2"), '\n');
    for (unsigned long x = 1; x <= 80; x++, row = strchr(row + 1, '\n')) {
        mpz_ui_pow_ui(mpq_denref(chance), 2, x);
        mpz_set_si(mpq_numref(chance), x % 2 ? -1 : 1);
        mpz_addmul_ui(mpq_numref(chance), mpq_denref(chance), 2);
        mpz_divexact_ui(mpq_numref(chance), mpq_numref(chance), 3);
        assert_true(strtod(strchr(row, ' '), NULL) == nearest_double(chance, false));
    }
    mpq_clear(chance);
}

/* Each row lies to one side of 1/8, by as little as 2^-1000. */
static void near_ties_are_decided_by_more_precision(void **state)
{
    (void)state;
    char *exact = strdup(ask("EXACT HIT 4000..5000 15"));
    const char *rounded = strchr(ask("HIT 4000..5000 15 digits=2"), '\n');
    mpq_t chance;
    mpq_init(chance);
    strtok(exact, "\n");
    for (int i = 0; i <= 1000; i++, rounded = strchr(rounded + 1, '\n')) {
        assert_int_equal(mpq_set_str(chance, strchr(strtok(NULL, "\n"), ' '), 10), 0);
        assert_memory_equal(strchr(rounded, ' '), mpq_cmp_ui(chance, 1, 8) > 0 ? " 0.13" : " 0.12",
                            5);
    }
    mpq_clear(chance);
    free(exact);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_fractions_agree_modulo_a_prime),
        cmocka_unit_test(each_method_in_words_gives_the_nearest_double),
        cmocka_unit_test(the_reference_takes_any_die),
        cmocka_unit_test(identities_hold),
        cmocka_unit_test(hard_rows_do_not_raise_the_price_of_a_range),
        cmocka_unit_test(near_ties_are_decided_by_more_precision),
        cmocka_unit_test(far_games_round_as_their_limits_do),
        cmocka_unit_test(far_draws_have_their_known_moments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
