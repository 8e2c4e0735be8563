/* Each operation on intervals must hold its result at every point of its operands. */
#include "support/check.h"
#include "support/intervals.h"
#include "support/naive.h"

/* Of either sign. Small parts make equal denominators, multiples and intervals about 0 common. */
static void random_value(struct value *value)
{
    uint64_t bits = random_up_to(150);
    value_init(value);
    random_integer(value->num, bits);
    if (random_between(0, 1))
        mpz_neg(value->num, value->num);
    random_integer(value->den, bits);
    mpz_add_ui(value->den, value->den, 1);
    random_integer(value->radius, random_between(0, bits));
}

/* The lower end, the middle and the upper end. */
enum { POINTS = 3 };

static struct list points_of(const struct value *value)
{
    struct list points = list_new(POINTS);
    for (int i = 0; i < POINTS; i++)
        point_of(points.at[i], value, i - 1);
    return points;
}

/* The interval must hold them all, and be no wider than that takes. Both are used up. */
static void expect_to_enclose(struct value *value, struct list results)
{
    struct list points = points_of(value);
    bool touches = false;
    for (size_t i = 0; i < results.length; i++) {
        assert_true(value_holds(value, results.at[i]));
        touches |= mpq_equal(results.at[i], points.at[0]) || mpq_equal(results.at[i], points.at[2]);
    }
    assert_true(touches);
    list_free(points);
    list_free(results);
    value_clear(value);
}

static void an_affine_map_holds_its_results(void **state)
{
    (void)state;
    for (unsigned round = rounds(2000); round > 0; round--) {
        struct value value;
        random_value(&value);
        int64_t factor = (int64_t)(random_up_to(INT64_MAX) - 1) * (round % 2 ? 1 : -1);
        uint64_t term = random_up_to(UINT64_MAX) - 1;
        struct list results = points_of(&value);
        for (size_t i = 0; i < POINTS; i++) {
            mpq_ptr result = results.at[i];
            mpz_mul_si(mpq_numref(result), mpq_numref(result), factor);
            mpz_addmul_ui(mpq_numref(result), mpq_denref(result), term);
            mpq_canonicalize(result);
        }
        value_affine(&value, factor, term);
        expect_to_enclose(&value, results);
    }
}

static void a_scaling_holds_its_results(void **state)
{
    (void)state;
    mpq_t factor;
    mpq_init(factor);
    for (unsigned round = rounds(2000); round > 0; round--) {
        struct value value;
        random_value(&value);
        mpq_set_ui(factor, random_up_to(UINT64_MAX), random_up_to(UINT64_MAX));
        mpq_canonicalize(factor);
        struct list results = points_of(&value);
        for (size_t i = 0; i < POINTS; i++)
            mpq_mul(results.at[i], results.at[i], factor);
        value_scale(&value, mpq_numref(factor), mpq_denref(factor));
        expect_to_enclose(&value, results);
    }
    mpq_clear(factor);
}

static void a_square_holds_its_results(void **state)
{
    (void)state;
    for (unsigned round = rounds(2000); round > 0; round--) {
        struct value value;
        random_value(&value);
        struct list results = points_of(&value);
        for (size_t i = 0; i < POINTS; i++)
            mpq_mul(results.at[i], results.at[i], results.at[i]);
        value_square(&value);
        expect_to_enclose(&value, results);
    }
}

static void a_product_holds_its_results(void **state)
{
    (void)state;
    for (unsigned round = rounds(2000); round > 0; round--) {
        struct value value, other, copy;
        random_value(&value);
        random_value(&other);
        struct list points = points_of(&value), factors = points_of(&other);
        struct list results = list_new(POINTS * POINTS);
        for (size_t i = 0; i < results.length; i++)
            mpq_mul(results.at[i], points.at[i / POINTS], factors.at[i % POINTS]);
        value_init(&copy);
        value.primes = value.den;
        value_set(&copy, &value);
        assert_ptr_equal(copy.primes, value.den);
        value_multiply(&copy, &other);
        assert_null(copy.primes);
        expect_to_enclose(&copy, results);
        expect_to_enclose(&value, points);
        expect_to_enclose(&other, factors);
    }
}

static void a_difference_holds_its_results(void **state)
{
    (void)state;
    for (unsigned round = rounds(2000); round > 0; round--) {
        struct value value, other;
        random_value(&value);
        random_value(&other);
        struct list results = points_of(&value);
        struct list subtracted = points_of(&other);
        for (size_t i = 0; i < POINTS; i++)
            mpq_sub(results.at[i], results.at[i], subtracted.at[POINTS - 1 - i]);
        value_subtract(&value, &other);
        expect_to_enclose(&value, results);
        expect_to_enclose(&other, subtracted);
    }
}

static void ends_compare_as_fractions_do(void **state)
{
    (void)state;
    for (unsigned round = rounds(2000); round > 0; round--) {
        struct value value, other, exact;
        random_value(&value);
        random_value(&other);
        random_value(&exact);
        const struct value *source = round % 3 ? &other : &value;
        bool upper = random_between(0, 1), upper_of_source = random_between(0, 1);
        value_set_end(&exact, source, upper_of_source ? UPPER_END : LOWER_END);

        struct list ends = points_of(&value), source_ends = points_of(source);
        int order = mpq_cmp(ends.at[2 * upper], source_ends.at[2 * upper_of_source]);
        assert_int_equal(value_compare_end(&value, upper ? UPPER_END : LOWER_END, &exact),
                         (order > 0) - (order < 0));
        assert_int_equal(mpz_sgn(exact.radius), 0);
        list_free(ends);
        list_free(source_ends);
        value_clear(&value);
        value_clear(&other);
        value_clear(&exact);
    }
}

static void a_blurred_column_holds_what_was_promised(void **state)
{
    (void)state;
    mpq_t promised;
    mpq_init(promised);
    struct value value;
    value_init(&value);
    for (unsigned round = rounds(500); round > 0; round--) {
        struct arithmetic arith = {.kind = ARITH_FIXED,
                                   .precision = round % (MOST_LOW_PRECISION + 1)};
        struct column column;
        column_init(&column, 1);
        mpz_set_ui(column.den, random_up_to(UINT64_MAX));
        column_blur(&column, &arith);
        column_get(&value, &column, 0);
        mpq_set_ui(promised, 1, UINT64_C(1) << arith.precision);
        assert_true(value_holds(&value, promised));
        mpz_sub_ui(value.radius, value.radius, 1);
        assert_false(value_holds(&value, promised));
        column_clear(&column);
    }
    value_clear(&value);
    mpq_clear(promised);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_affine_map_holds_its_results),
        cmocka_unit_test(a_scaling_holds_its_results),
        cmocka_unit_test(a_square_holds_its_results),
        cmocka_unit_test(a_product_holds_its_results),
        cmocka_unit_test(a_difference_holds_its_results),
        cmocka_unit_test(a_blurred_column_holds_what_was_promised),
        cmocka_unit_test(ends_compare_as_fractions_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
