/* Each method alone, wherever it applies and not only where the planner picks it. In fixed point
 * the precision is low, so that a bound that is too bold shows. */
#include "query/notation.h"
#include "solve/arith/transform.h"
#include "solve/draws/shortfall.h"
#include "solve/sums/payoff.h"
#include "support/check.h"
#include "support/naive.h"

#include <inttypes.h>
#include <stdlib.h>

static void walk_of(struct walk *walk, const char *text)
{
    struct die die = {0};
    struct fault fault;
    assert_true(parse_die(&die, span_of(text), &fault));
    walk_init(walk, &die, false, test_work());
    die_clear(&die);
}

static struct ring random_ring(const struct walk *walk)
{
    static const uint64_t moduli[] = {
        7, 13 * 17, 7681, 998244353, 1000000007, 4293918721, (UINT64_C(1) << 61) - 1};
    struct ring ring = {(enum ring_kind)random_between(RING_EXACT, RING_RESIDUE), random_up_to(100),
                        0, test_work()};
    do
        ring.modulus = moduli[random_between(0, COUNT_OF(moduli) - 1)];
    while (mpz_gcd_ui(NULL, walk->all, ring.modulus) > 1 ||
           mpz_gcd_ui(NULL, walk->moving, ring.modulus) > 1);
    return ring;
}

/* Whether the row is num / den, as far as the ring can tell and as closely as it promised. */
static bool holds(const struct column *column, size_t row, const struct ring *ring, const mpz_t num,
                  const mpz_t den)
{
    mpz_t miss, slack;
    mpz_inits(miss, slack, NULL);
    mpz_mul(miss, column->nums.at[row], den);
    mpz_submul(miss, num, column->den);
    mpz_mul(slack, column->radius, den);
    bool right = ring->kind == RING_RESIDUE ? mpz_divisible_ui_p(miss, ring->modulus) &&
                                                  mpz_gcd_ui(NULL, column->den, ring->modulus) == 1
                                            : mpz_cmpabs(miss, slack) <= 0;
    mpz_cdiv_q_2exp(slack, column->den, ring->precision);
    right = right && (ring->kind == RING_FIXED ? mpz_cmp(column->radius, slack) <= 0
                                               : mpz_sgn(column->radius) == 0);
    mpz_clears(miss, slack, NULL);
    return right;
}

/* The series by its definition, times `scale`. */
static struct poly naive_series(const struct sums *sums, mpz_t scale)
{
    const struct walk *walk = sums->walk;
    struct poly series = poly_new(sums->highest + 1);
    mpz_pow_ui(scale, walk->total, sums->highest);
    mpz_set(series.at[0], scale);
    mpz_t sum;
    mpz_init(sum);
    for (unsigned pass = 0; pass < sums->power; pass++) {
        for (size_t total = 1; total < series.length; total++) {
            mpz_set_ui(sum, 0);
            for (size_t face = 1; face <= walk->longest && face <= total; face++)
                mpz_addmul(sum, walk_weight(walk, face), series.at[total - face]);
            mpz_divexact(sum, sum, walk->total);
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
    payoff_taps(kernel, sums->walk, choice->payoff, choice->number);
}

static struct sums random_sums(const struct walk *walk, uint64_t threshold, struct choice *choice)
{
    uint64_t more = random_between(0, 1) * random_between(0, 4);
    uint64_t kind = random_between(0, 5);
    if (kind <= 2) {
        struct sums sums = sums_of_visits(walk, threshold - 1, threshold - 1 + more);
        sums.order = sums.cumulative = kind > 0;
        sums.power = kind == 2 ? 2 : 1;
        return sums;
    }
    choice->payoff = (enum payoff)random_between(OVERSHOOT_IS, LAST_SQUARED);
    choice->number =
        choice->payoff <= LAST_IS ? random_between(choice->payoff == LAST_IS, walk->longest) : 0;
    struct sums sums = payoff_sums(walk, choice->payoff, threshold, threshold + more);
    sums.rows = more + 1;
    sums.kernel_of = chosen_kernel;
    sums.context = choice;
    return sums;
}

/* Counts in `used` the methods that applied. */
static void check_sums(const char *die, uint64_t threshold, unsigned *used)
{
    struct walk walk;
    walk_of(&walk, die);
    struct choice choice;
    struct sums sums = random_sums(&walk, threshold, &choice);
    struct ring ring = random_ring(&walk);
    mpz_t scale, sum;
    mpz_inits(scale, sum, NULL);
    struct poly series = naive_series(&sums, scale);

    for (size_t i = 0; sums_methods[i]; i++) {
        if (sums_methods[i]->price(&sums, &ring).seconds > 0.05)
            continue;
        used[i]++;
        struct column column;
        struct kernel kernel;
        column_init(&column, sums.rows);
        kernel_init(&kernel, sums.order);
        sums_methods[i]->run(&column, &sums, &ring);
        for (size_t row = 0; row < sums.rows; row++) {
            sums.kernel_of(&sums, row, &kernel);
            kernel_apply(sum, &kernel, series, 0);
            if (!holds(&column, row, &ring, sum, scale))
                fail_msg("%s on %s at %" PRIu64 ", order %u, power %u, ring %d",
                         sums_methods[i]->name, die, threshold, sums.order, sums.power, ring.kind);
        }
        kernel_clear(&kernel);
        column_clear(&column);
    }
    poly_free(series);
    mpz_clears(scale, sum, NULL);
    walk_clear(&walk);
}

static void every_sums_method_agrees_with_the_definition(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned round = rounds(2500); round > 0; round--) {
        struct naive_die die = round % 2 ? random_die() : plain_die((unsigned)random_up_to(60));
        check_sums(die.text, random_up_to(round % 2 ? 400 : 2500), used);
        list_free(die.faces);
    }
    for (size_t i = 0; sums_methods[i]; i++)
        if (used[i] < 30)
            fail_msg("%s was tried only %u times", sums_methods[i]->name, used[i]);
}

static void dense_dice_are_divided_by_blocks(void **state)
{
    (void)state;
    static const char *const dice[] = {"9d30", "12d20-12", "7d{0..40,3:5}", "30d8"};
    unsigned used[16] = {0};
    for (unsigned round = rounds(24); round > 0; round--)
        check_sums(dice[round % COUNT_OF(dice)], random_between(300, 1300), used);
    assert_true(used[0] > 0 && used[1] > 0);
}

static void check_shortfall(const struct naive_die *die, unsigned *used)
{
    struct walk walk;
    walk_of(&walk, die->text);
    struct ring ring = random_ring(&walk);
    uint64_t draws = random_between(0, random_up_to(40));
    uint64_t threshold = random_up_to(60);
    uint64_t more = random_between(0, 3);
    bool draws_vary = random_between(0, 1);
    struct shortfall shortfall = {&walk, draws, draws + more * draws_vary, threshold,
                                  threshold + more * !draws_vary};

    struct list expected = list_new(more + 1);
    for (size_t row = 0; row <= more; row++) {
        struct point point = {
            {[ARG_M] = draws + row * draws_vary, [ARG_K] = threshold + row * !draws_vary}};
        naive_value(expected.at[row], die, VERB_WITHIN, point, OF_TOTAL);
        mpz_sub(mpq_numref(expected.at[row]), mpq_denref(expected.at[row]),
                mpq_numref(expected.at[row]));
    }
    for (size_t i = 0; shortfall_methods[i]; i++) {
        if (shortfall_methods[i]->price(&shortfall, &ring).seconds == INFINITY)
            continue;
        used[i]++;
        struct column column;
        column_init(&column, more + 1);
        shortfall_methods[i]->run(&column, &shortfall, &ring);
        for (size_t row = 0; row <= more; row++)
            if (!holds(&column, row, &ring, mpq_numref(expected.at[row]),
                       mpq_denref(expected.at[row])))
                fail_msg("%s on %s, %" PRIu64 " draws below %" PRIu64 ", ring %d",
                         shortfall_methods[i]->name, die->text, draws, threshold, ring.kind);
        column_clear(&column);
    }
    list_free(expected);
    walk_clear(&walk);
}

static void every_shortfall_method_agrees_with_the_definition(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned round = rounds(800); round > 0; round--) {
        struct naive_die die = random_die();
        check_shortfall(&die, used);
        list_free(die.faces);
    }
    for (size_t i = 0; shortfall_methods[i]; i++)
        if (used[i] < 30)
            fail_msg("%s was tried only %u times", shortfall_methods[i]->name, used[i]);
}

/* Every die with faces up to 4 and weights up to 2, so that none is taken for a simpler one. */
static void no_small_die_is_mistaken_for_another(void **state)
{
    (void)state;
    unsigned used[16] = {0};
    for (unsigned code = 3; code < 243; code++) {
        struct naive_die die = die_of_weights(code, 3);
        for (int i = 0; i < 3; i++) {
            check_shortfall(&die, used);
            check_sums(die.text, random_up_to(60), used + 8);
        }
        list_free(die.faces);
    }
    assert_true(used[1] > 30);
}

static struct poly random_poly(gmp_randstate_t random, size_t length, size_t bits)
{
    struct poly poly = poly_new(length);
    for (size_t i = 0; i < length; i++) {
        mpz_rrandomb(poly.at[i], random, random_between(0, 3) ? bits : random_between(0, bits));
        if (random_between(0, 1))
            mpz_neg(poly.at[i], poly.at[i]);
    }
    return poly;
}

static void products_agree_with_the_schoolbook(void **state)
{
    (void)state;
    gmp_randstate_t random;
    gmp_randinit_default(random);
    for (unsigned round = rounds(400); round > 0; round--) {
        size_t length = random_up_to(200);
        size_t bits = random_up_to(100000 / length);
        struct poly a = random_poly(random, length, bits);
        struct poly b =
            round % 2 ? a : random_poly(random, random_up_to(2 * length), random_up_to(bits));
        struct poly product = poly_product(a, b, round % 3 ? SIZE_MAX : length, test_work());
        for (size_t i = 0; i < a.length; i++)
            for (size_t j = 0; j < b.length && i + j < product.length; j++)
                mpz_submul(product.at[i + j], a.at[i], b.at[j]);
        for (size_t i = 0; i < product.length; i++)
            assert_int_equal(mpz_sgn(product.at[i]), 0);
        poly_free(product);
        if (b.at != a.at)
            poly_free(b);
        poly_free(a);
    }
    gmp_randclear(random);
}

static void transforms_agree_with_the_schoolbook(void **state)
{
    (void)state;
    static const uint64_t moduli[] = {2,         65,         257,        257 * 641, 998244353,
                                      897581057, 1000000007, 4293918721, INT64_MAX};
    for (unsigned round = 0; round < rounds(200); round++) {
        uint64_t modulus =
            round % 3 ? moduli[round / 3 % COUNT_OF(moduli)] : 1 + random_up_to(INT64_MAX - 1);
        size_t length = random_up_to(600);
        uint64_t *square = allocate(2 * length, sizeof *square);
        uint64_t *expected = allocate(2 * length, sizeof *expected);
        for (size_t i = 0; i < length; i++)
            square[i] = round % 2 ? modulus - 1 : random_between(0, modulus - 1);
        for (size_t i = 0; i < length; i++)
            for (size_t j = 0; j < length; j++)
                expected[i + j] =
                    (uint64_t)(((uint128)square[i] * square[j] + expected[i + j]) % modulus);

        struct squarer *squarer = squarer_new(
            modulus, length, round % 5 < 2 ? &portable_butterflies : best_butterflies());
        squarer_square(squarer, square);
        assert_memory_equal(square, expected, 2 * length * sizeof *square);
        squarer_free(squarer);
        free(square);
        free(expected);
    }
}

static const struct sums_method *planned_for(uint64_t faces, uint64_t threshold)
{
    struct walk walk;
    walk_init(&walk, &(struct die){.plain = faces}, true, test_work());
    struct sums sums = payoff_sums(&walk, OVERSHOOT_AT_LEAST, threshold, threshold);
    sums.rows = 1;
    struct price price;
    const struct sums_method *method = sums_plan(&sums, &(struct ring){.kind = RING_EXACT}, &price);
    walk_clear(&walk);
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
        cmocka_unit_test(products_agree_with_the_schoolbook),
        cmocka_unit_test(transforms_agree_with_the_schoolbook),
        cmocka_unit_test(every_sums_method_agrees_with_the_definition),
        cmocka_unit_test(dense_dice_are_divided_by_blocks),
        cmocka_unit_test(every_shortfall_method_agrees_with_the_definition),
        cmocka_unit_test(no_small_die_is_mistaken_for_another),
        cmocka_unit_test(both_sides_of_each_crossover_give_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
