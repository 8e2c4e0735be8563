/* Each method alone, wherever it applies and not only where the planner picks it. In fixed point
 * the precision is low, so that a bound that is too bold shows. */
#include "engine/rising/draws/shortfall.h"
#include "engine/rising/renewal/payoff.h"
#include "query/notation/notation.h"
#include "support/check.h"
#include "support/intervals.h"
#include "support/naive.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t shared_factor;

static void distribution_of(struct distribution *distribution, const char *text)
{
    struct game game = {0};
    struct question question = {.game = &game};
    struct error error;
    assert_true(parse_die(&game.die, span_of(text), &error));
    distribution_init(distribution, &question, false, test_work());
    die_clear(&game.die);
}

static struct arithmetic random_arith(const struct distribution *distribution)
{
    static const uint64_t moduli[] = {
        7, 13 * 17, 7681, 998244353, 1000000007, 4293918721, (UINT64_C(1) << 61) - 1};
    struct arithmetic arith = {(enum arithmetic_kind)random_between(ARITH_EXACT, ARITH_RESIDUE),
                               random_up_to(100), 0, test_work(), &shared_factor};
    do
        arith.modulus = moduli[random_between(0, COUNT_OF(moduli) - 1)];
    while (mpz_gcd_ui(NULL, distribution->all, arith.modulus) > 1 ||
           mpz_gcd_ui(NULL, distribution->moving, arith.modulus) > 1);
    return arith;
}

/* Whether the row is num / den, as far as the arithmetic can tell and as closely as it promised. */
static bool holds(const struct column *column, size_t row, const struct arithmetic *arith,
                  const mpz_t num, const mpz_t den)
{
    mpz_t miss, slack;
    mpz_inits(miss, slack, NULL);
    mpz_mul(miss, column->nums.at[row], den);
    mpz_submul(miss, num, column->den);
    mpz_mul(slack, column->radius, den);
    bool right = arith->kind == ARITH_RESIDUE
                     ? mpz_divisible_ui_p(miss, arith->modulus) &&
                           mpz_gcd_ui(NULL, column->den, arith->modulus) == 1
                     : mpz_cmpabs(miss, slack) <= 0;
    mpz_cdiv_q_2exp(slack, column->den, arith->precision);
    right = right && (arith->kind == ARITH_FIXED ? mpz_cmp(column->radius, slack) <= 0
                                                 : mpz_sgn(column->radius) == 0);
    mpz_clears(miss, slack, NULL);
    return right;
}

/* The series by its definition, times `scale`. */
static struct poly naive_series(const struct sums *sums, mpz_t scale)
{
    const struct distribution *distribution = sums->die;
    struct poly series = poly_new(sums->highest + 1);
    mpz_pow_ui(scale, distribution->total, sums->highest / distribution->shortest);
    mpz_set(series.at[0], scale);
    mpz_t sum;
    mpz_init(sum);
    for (unsigned pass = 0; pass < sums->power; pass++) {
        for (size_t total = 1; total < series.length; total++) {
            mpz_set_ui(sum, 0);
            for (size_t face = 1; face <= distribution->longest && face <= total; face++)
                mpz_addmul(sum, distribution_weight(distribution, face), series.at[total - face]);
            mpz_divexact(sum, sum, distribution->total);
            mpz_add(series.at[total], series.at[total], sum);
        }
    }
    mpz_clear(sum);
    poly_difference(series, -(int)sums->order);
    return series;
}

struct choice {
    enum payoff payoff;
    uint64_t number;
};

static void chosen_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    const struct choice *choice = sums->context;
    kernel->anchor = sums->lowest + row;
    payoff_taps(kernel, sums->die, choice->payoff, choice->number);
}

static struct sums random_sums(const struct distribution *distribution, uint64_t threshold,
                               struct choice *choice)
{
    uint64_t more = random_between(0, 1) * random_between(0, 4);
    uint64_t kind = random_between(0, 5);
    if (kind <= 2) {
        struct sums sums = sums_of_visits(distribution, threshold - 1, threshold - 1 + more);
        sums.order = sums.cumulative = kind > 0;
        sums.power = kind == 2 ? 2 : 1;
        return sums;
    }
    choice->payoff = (enum payoff)random_between(OVERSHOOT_IS, LAST_SQUARED);
    choice->number = choice->payoff <= LAST_IS
                         ? random_between(choice->payoff == LAST_IS, distribution->longest)
                         : 0;
    struct sums sums = payoff_sums(distribution, choice->payoff, threshold, threshold + more);
    sums.rows = more + 1;
    sums.kernel_of = chosen_kernel;
    sums.context = choice;
    return sums;
}

/* The arithmetics in which a case is tried. */
enum trials { ANY_ONE_ARITHMETIC, EVERY_LOW_PRECISION };

static struct arithmetic first_arith(enum trials trials, const struct distribution *distribution)
{
    return trials == ANY_ONE_ARITHMETIC
               ? random_arith(distribution)
               : (struct arithmetic){.kind = ARITH_FIXED, .work = test_work()};
}

/* False after the last. */
static bool next_arith(struct arithmetic *arith, enum trials trials)
{
    return trials == EVERY_LOW_PRECISION && arith->precision++ < MOST_LOW_PRECISION;
}

/* The true rows, over one denominator. */
static void naive_sums(struct column *truth, const struct sums *sums)
{
    column_init(truth, sums->rows);
    struct poly series = naive_series(sums, truth->den);
    struct kernel kernel;
    kernel_init(&kernel, sums->order);
    for (size_t row = 0; row < sums->rows; row++) {
        sums->kernel_of(sums, row, &kernel);
        kernel_apply(truth->nums.at[row], &kernel, series, 0);
    }
    kernel_clear(&kernel);
    poly_free(series);
}

/* The plans of one method that apply, each variant in turn. Start with a variant of -1. */
static bool next_plan(struct plan *plan, double most_seconds)
{
    while (++plan->variant <= plan->method->last_variant) {
        plan->price = plan->method->price(plan);
        if (plan->price.seconds <= most_seconds)
            return true;
    }
    return false;
}

/* Returns whether the method applied. */
static bool check_method(const struct method *method, struct sums *sums,
                         const struct arithmetic *arith, const struct column *truth,
                         const char *die, double most_seconds)
{
    bool applied = false;
    for (struct plan plan = {method, -1, sums, sums->rows, .arith = *arith};
         next_plan(&plan, most_seconds); applied = true) {
        struct column column;
        plan_run(&column, &plan);
        for (size_t row = 0; row < sums->rows; row++)
            if (!holds(&column, row, arith, truth->nums.at[row], truth->den))
                fail_msg("%s %d on %s at %" PRIu64 ", order %u, power %u, arithmetic %d, %" PRIu64
                         " bits",
                         method->name, plan.variant, die, sums->lowest + row, sums->order,
                         sums->power, arith->kind, arith->precision);
        column_clear(&column);
    }
    assert_int_equal(shared_factor, 0);
    return applied;
}

/* Counts in `used` the methods that applied. */
static void check_sums(const char *die, uint64_t threshold, enum trials trials, unsigned *used)
{
    struct distribution distribution;
    distribution_of(&distribution, die);
    struct choice choice;
    struct sums sums = random_sums(&distribution, threshold, &choice);
    struct column truth;
    naive_sums(&truth, &sums);
    struct arithmetic arith = first_arith(trials, &distribution);
    do {
        for (size_t i = 0; sums_methods[i]; i++)
            used[i] += check_method(sums_methods[i], &sums, &arith, &truth, die, 0.05);
    } while (next_arith(&arith, trials));
    column_clear(&truth);
    distribution_clear(&distribution);
}

static void every_sums_method_agrees_with_the_definition(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned round = rounds(2500); round > 0; round--) {
        struct naive_die die = round % 2 ? random_die() : plain_die((unsigned)random_up_to(60));
        check_sums(die.text, random_up_to(round % 2 ? 400 : 2500), ANY_ONE_ARITHMETIC, used);
        list_free(die.faces);
    }
    for (size_t i = 0; sums_methods[i]; i++)
        if (used[i] < 30)
            fail_msg("%s was tried only %u times", sums_methods[i]->name, used[i]);
}

static void every_sums_method_holds_the_truth_at_low_precisions(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned round = rounds(500); round > 0; round--) {
        struct naive_die die = round % 2 ? random_die() : plain_die((unsigned)random_up_to(24));
        uint64_t threshold =
            random_between(1, random_up_to(round % 2 ? 400 : 40 * die.faces.length));
        check_sums(die.text, threshold, EVERY_LOW_PRECISION, used);
        list_free(die.faces);
    }
    for (size_t i = 0; sums_methods[i]; i++)
        if (used[i] < 300 && sums_methods[i] != &sums_by_series &&
            sums_methods[i] != &sums_by_bostan_mori && sums_methods[i] != &sums_by_word_powering)
            fail_msg("%s was tried only %u times", sums_methods[i]->name, used[i]);
}

static void far_kernel(const struct sums *sums, uint64_t row, struct kernel *kernel)
{
    kernel->anchor = sums->lowest + row;
    kernel_reset(kernel);
    kernel_add_tap(kernel, 0, NULL, 3);
    kernel_add_tap(kernel, sums->most_lag, NULL, -5);
}

/* The numerator then starts longer than the denominator. */
static void bostan_mori_takes_lags_beyond_the_degree(void **state)
{
    (void)state;
    for (unsigned round = rounds(200); round > 0; round--) {
        struct naive_die die = random_die();
        struct distribution distribution;
        distribution_of(&distribution, die.text);
        uint64_t anchor = random_between(64, 300);
        struct sums sums = sums_of_visits(&distribution, anchor, anchor);
        sums.most_lag = random_up_to(400);
        sums.kernel_of = far_kernel;
        struct column truth;
        naive_sums(&truth, &sums);
        struct arithmetic arith = {ARITH_EXACT, .work = test_work()};
        assert_true(check_method(&sums_by_bostan_mori, &sums, &arith, &truth, die.text, 1));
        column_clear(&truth);
        distribution_clear(&distribution);
        list_free(die.faces);
    }
}

/* Its steps are long enough here to go by every method of graeffe.h, and on two threads. */
static void bostan_mori_agrees_with_the_series_on_a_long_game(void **state)
{
    (void)state;
    struct distribution distribution;
    distribution_of(&distribution, "150");
    uint64_t threshold = random_between(100000, 130000);
    struct sums sums = payoff_law(&distribution, OVERSHOOT_IS, threshold, 1);
    struct plan plan = {&sums_by_series, 0, &sums, 1, .arith = {ARITH_EXACT, .work = test_work()}};
    struct column truth;
    plan_run(&truth, &plan);
    assert_true(check_method(&sums_by_bostan_mori, &sums, &plan.arith, &truth, "150", 1));
    column_clear(&truth);
    distribution_clear(&distribution);
}

/* Each square may triple an error, so they must be many. This far along, the chance of a total is 1
 * over the mean face to more places than any precision. */
static void powering_holds_the_truth_after_many_squares(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        unsigned mean;
    } dice[] = {{"3", 2}, {"2d6", 7}, {"d{1,3,8}", 4}, {"d{1:4,6}", 2}};
    for (size_t i = 0; i < COUNT_OF(dice); i++) {
        struct distribution distribution;
        distribution_of(&distribution, dice[i].text);
        uint64_t total = random_between(MAX_TOTAL / 2, MAX_TOTAL);
        struct sums sums = sums_of_visits(&distribution, total, total);
        struct column truth;
        column_init(&truth, 1);
        mpz_set_ui(truth.nums.at[0], 1);
        mpz_set_ui(truth.den, dice[i].mean);
        struct arithmetic arith = first_arith(EVERY_LOW_PRECISION, &distribution);
        do
            assert_true(check_method(&sums_by_powering, &sums, &arith, &truth, dice[i].text, 1));
        while (next_arith(&arith, EVERY_LOW_PRECISION));
        column_clear(&truth);
        distribution_clear(&distribution);
    }
}

/* From the first total at which the limit claims to be close enough, against powering. */
static void the_limit_of_any_die_is_as_close_as_it_claims(void **state)
{
    (void)state;
    unsigned applied = 0;
    for (unsigned round = rounds(200); round > 0; round--) {
        struct naive_die die = random_die();
        struct distribution distribution;
        distribution_of(&distribution, die.text);
        struct arithmetic arith = {ARITH_FIXED, random_between(0, MOST_LOW_PRECISION),
                                   .work = test_work()};
        struct choice choice;
        for (uint64_t threshold = 1; threshold < MAX_TOTAL; threshold += threshold / 4 + 1) {
            struct sums sums = random_sums(&distribution, threshold, &choice);
            if (!next_plan(&(struct plan){&sums_by_limit, -1, &sums, .arith = arith}, 1))
                continue;
            const struct method *others[] = {&sums_by_stepping, &sums_by_powering, NULL};
            struct task task = {NULL,
                                &distribution,
                                {ARITH_FIXED, 200, .work = test_work()},
                                .room = PRICE_UNLIMITED};
            struct plan plan =
                plan_for((struct problem){others, &sums, sizeof sums, .rows = sums.rows}, &task);
            struct column truth;
            plan_run(&truth, &plan);
            if (distribution.longest > 1) /* where the limit is exact, and that truth is not */
                applied += check_method(&sums_by_limit, &sums, &arith, &truth, die.text, 1) &&
                           !distribution_is_plain(&distribution);
            column_clear(&truth);
            plan_clear(&plan);
            break;
        }
        distribution_clear(&distribution);
        list_free(die.faces);
    }
    assert_true(applied > 50);
}

/* Nothing bounds the distance from the limit for such a die, however far along the game is. */
static void the_limit_does_not_take_negative_weights(void **state)
{
    (void)state;
    struct distribution distribution;
    distribution_of(&distribution, "2d6");
    struct sums sums = sums_of_visits(&distribution, MAX_TOTAL, MAX_TOTAL);
    struct plan plan = {&sums_by_limit, 0, &sums, .arith = {ARITH_FIXED, .precision = 60}};
    assert_true(isfinite(sums_by_limit.price(&plan).seconds));
    sums.signed_bits = 1;
    assert_true(isinf(sums_by_limit.price(&plan).seconds));
    distribution_clear(&distribution);
}

/* The linker sends here the calls of poly_add_product() from other files than its own. */
__typeof__(poly_add_product) real_add_product REAL(poly_add_product), counted_add_product
    WRAP(poly_add_product);
static unsigned products_added;

void counted_add_product(struct poly sum, size_t first, struct poly a, struct poly b,
                         struct work *work)
{
    products_added++;
    real_add_product(sum, first, a, b, work);
}

/* For a table of visits, these methods add a product only when they divide by blocks. */
static void check_blocks(const char *die)
{
    static const struct method *const methods[] = {&sums_by_stepping, &sums_by_powering};
    struct distribution distribution;
    distribution_of(&distribution, die);
    uint64_t first = random_between(2 * distribution.longest + 10, 4 * distribution.longest);
    struct sums sums = sums_of_visits(&distribution, first, first + random_between(1, 100));
    struct column truth;
    naive_sums(&truth, &sums);
    for (enum arithmetic_kind kind = ARITH_EXACT; kind <= ARITH_RESIDUE; kind++) {
        struct arithmetic arith = {kind, random_between(0, MOST_LOW_PRECISION), 1000000007,
                                   test_work(), &shared_factor};
        for (size_t i = 0; i < COUNT_OF(methods); i++) {
            products_added = 0;
            check_method(methods[i], &sums, &arith, &truth, die, 10);
            if (products_added == 0)
                fail_msg("%s on %s used no blocks in arithmetic %d", methods[i]->name, die, kind);
        }
    }
    column_clear(&truth);
    distribution_clear(&distribution);
}

static void dense_dice_are_divided_by_blocks(void **state)
{
    (void)state;
    static const char *const dice[] = {"40d8", "50d6", "30d{1..9,3:5}", "60d4"};
    for (unsigned round = rounds(8); round > 0; round--)
        check_blocks(dice[round % COUNT_OF(dice)]);
}

static void every_sums_method_agrees_on_dense_dice(void **state)
{
    (void)state;
    static const char *const dice[] = {"9d30", "12d20-12", "7d{0..40,3:5}", "30d8"};
    unsigned used[16] = {0};
    for (unsigned round = rounds(24); round > 0; round--)
        check_sums(dice[round % COUNT_OF(dice)], random_between(300, 1300), ANY_ONE_ARITHMETIC,
                   used);
    assert_true(used[0] > 0 && used[1] > 0);
}

static void check_shortfall_methods(struct shortfall *shortfall, const struct arithmetic *arith,
                                    struct list truth, const char *die, unsigned *used)
{
    for (size_t i = 0; shortfall_methods[i]; i++) {
        struct plan plan = {shortfall_methods[i], -1, shortfall, truth.length, .arith = *arith};
        if (!next_plan(&plan, 10))
            continue;
        used[i]++;
        struct column column;
        plan_run(&column, &plan);
        assert_int_equal(shared_factor, 0);
        for (size_t row = 0; row < truth.length; row++)
            if (!holds(&column, row, arith, mpq_numref(truth.at[row]), mpq_denref(truth.at[row])))
                fail_msg("%s on %s, %" PRIu64 " draws below %" PRIu64 ", arithmetic %d, %" PRIu64
                         " bits",
                         shortfall_methods[i]->name, die, shortfall->draws, shortfall->threshold,
                         arith->kind, arith->precision);
        column_clear(&column);
    }
}

static void check_shortfall(const struct naive_die *die, enum trials trials, unsigned *used)
{
    struct distribution distribution;
    distribution_of(&distribution, die->text);
    uint64_t draws = random_between(0, random_up_to(40));
    uint64_t threshold = random_up_to(60);
    uint64_t more = random_between(0, 3);
    bool draws_vary = random_between(0, 1);
    struct shortfall shortfall = {&distribution, draws, draws + more * draws_vary, threshold,
                                  threshold + more * !draws_vary};

    struct list expected = list_new(more + 1);
    for (size_t row = 0; row <= more; row++) {
        struct point point = {
            {[ARG_M] = draws + row * draws_vary, [ARG_K] = threshold + row * !draws_vary}};
        naive_value(expected.at[row], die, VERB_WITHIN, point, OF_TOTAL);
        mpz_sub(mpq_numref(expected.at[row]), mpq_denref(expected.at[row]),
                mpq_numref(expected.at[row]));
    }
    struct arithmetic arith = first_arith(trials, &distribution);
    do
        check_shortfall_methods(&shortfall, &arith, expected, die->text, used);
    while (next_arith(&arith, trials));
    list_free(expected);
    distribution_clear(&distribution);
}

static void every_shortfall_method_agrees_with_the_definition(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned round = rounds(800); round > 0; round--) {
        struct naive_die die = random_die();
        check_shortfall(&die, ANY_ONE_ARITHMETIC, used);
        list_free(die.faces);
    }
    for (size_t i = 0; shortfall_methods[i]; i++)
        if (used[i] < 30)
            fail_msg("%s was tried only %u times", shortfall_methods[i]->name, used[i]);
}

static void every_shortfall_method_holds_the_truth_at_low_precisions(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned round = rounds(300); round > 0; round--) {
        struct naive_die die = round % 2 ? random_die() : plain_die(2);
        check_shortfall(&die, EVERY_LOW_PRECISION, used);
        list_free(die.faces);
    }
    for (size_t i = 0; shortfall_methods[i]; i++)
        if (used[i] < 300)
            fail_msg("%s was tried only %u times", shortfall_methods[i]->name, used[i]);
}

/* What a rounding loses grows with the draws. With this die, many of them may all be 0. */
static void many_draws_hold_the_truth_at_low_precisions(void **state)
{
    (void)state;
    struct distribution distribution;
    distribution_of(&distribution, "d{0:999,1}");
    struct list truth = list_new(1);
    unsigned used[16] = {0};
    for (unsigned round = rounds(10); round > 0; round--) {
        uint64_t draws = random_between(100, 2000);
        mpz_ui_pow_ui(mpq_numref(truth.at[0]), 999, draws);
        mpz_ui_pow_ui(mpq_denref(truth.at[0]), 1000, draws);
        struct shortfall shortfall = {&distribution, draws, draws, 1, 1};
        struct arithmetic arith = first_arith(EVERY_LOW_PRECISION, &distribution);
        do
            check_shortfall_methods(&shortfall, &arith, truth, "d{0:999,1}", used);
        while (next_arith(&arith, EVERY_LOW_PRECISION));
    }
    assert_true(used[0] > 0);
    list_free(truth);
    distribution_clear(&distribution);
}

/* Every die with faces up to 4 and weights up to 2, so that none is taken for a simpler one. */
static void no_small_die_is_mistaken_for_another(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned code = 3; code < 243; code++) {
        struct naive_die die = die_of_weights(code, 3);
        for (int i = 0; i < 3; i++) {
            check_shortfall(&die, ANY_ONE_ARITHMETIC, used);
            check_sums(die.text, random_up_to(60), ANY_ONE_ARITHMETIC, used + 8);
        }
        list_free(die.faces);
    }
    assert_true(used[1] > 30);
}

static const struct method *planned_for(uint64_t faces, uint64_t threshold)
{
    struct distribution distribution;
    distribution_init(&distribution, &(struct question){.game = &(struct game){.die.plain = faces}},
                      true, test_work());
    struct sums sums = payoff_sums(&distribution, OVERSHOOT_AT_LEAST, threshold, threshold);
    sums.rows = 1;
    struct plan plan =
        sums_plan(sums, &(struct task){.die = &distribution, .room = PRICE_UNLIMITED});
    const struct method *method = plan.method;
    plan_clear(&plan);
    distribution_clear(&distribution);
    return method;
}

static void expect_the_reference(uint64_t faces, uint64_t k)
{
    uint64_t n = k + (faces - 1) / 2;
    char *reference =
        strdup(ask("EXACT %" PRIu64 " %" PRIu64 " %" PRIu64 " method=window", n, k, faces));
    assert_memory_equal(reference, "OK ", 3);
    expect_reply(ask("EXACT %" PRIu64 " %" PRIu64 " %" PRIu64, n, k, faces), reference);
    free(reference);
}

static void both_sides_of_each_crossover_give_the_reference(void **state)
{
    (void)state;
    static const uint64_t dice[] = {2, 3, 6, 10, 20, 50, 300};
    unsigned crossovers = 0;
    for (size_t i = 0; i < COUNT_OF(dice); i++) {
        unsigned here = 0;
        for (uint64_t k = 2; k < 1500 && here < 6; k++) {
            if (planned_for(dice[i], k - 1) == planned_for(dice[i], k))
                continue;
            expect_the_reference(dice[i], k - 1);
            expect_the_reference(dice[i], k);
            here++;
        }
        crossovers += here;
    }
    assert_true(crossovers >= COUNT_OF(dice));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sums_method_agrees_with_the_definition),
        cmocka_unit_test(every_sums_method_holds_the_truth_at_low_precisions),
        cmocka_unit_test(bostan_mori_takes_lags_beyond_the_degree),
        cmocka_unit_test(bostan_mori_agrees_with_the_series_on_a_long_game),
        cmocka_unit_test(powering_holds_the_truth_after_many_squares),
        cmocka_unit_test(the_limit_of_any_die_is_as_close_as_it_claims),
        cmocka_unit_test(the_limit_does_not_take_negative_weights),
        cmocka_unit_test(every_sums_method_agrees_on_dense_dice),
        cmocka_unit_test(dense_dice_are_divided_by_blocks),
        cmocka_unit_test(every_shortfall_method_agrees_with_the_definition),
        cmocka_unit_test(every_shortfall_method_holds_the_truth_at_low_precisions),
        cmocka_unit_test(many_draws_hold_the_truth_at_low_precisions),
        cmocka_unit_test(no_small_die_is_mistaken_for_another),
        cmocka_unit_test(both_sides_of_each_crossover_give_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
