/* The digits of long numbers against GMP's, on each path of the transform. */
#include "number/format.h"
#include "support/check.h"
#include "support/paths.h"

#include <stdlib.h>

static void expect_text(struct text *out, char *expected)
{
    text_append(out, "", 1);
    if (strcmp(out->bytes, expected) != 0)
        fail_msg("%s is wrong on %zu characters", current_path()->name, strlen(expected));
    text_clear(out);
    free(expected);
}

static void check_integer(const mpz_t number, struct printer *printer)
{
    struct text out = {0};
    if (printer)
        write_decimal(&out, number, 0, printer);
    else
        write_integer(&out, number);
    expect_text(&out, mpz_get_str(NULL, 10, number));
}

static void random_integers(void)
{
    mpz_t number;
    mpz_init(number);
    struct printer printer;
    printer_init(&printer, test_work());
    for (size_t limbs = 0; limbs < 270; limbs++) {
        random_limbs(number, limbs);
        check_integer(number, NULL);
    }
    for (size_t limbs = 63 * 8; limbs < 5000; limbs *= 2) { /* where a level is added */
        for (size_t more = 0; more < 3; more++) {
            random_limbs(number, limbs + more);
            check_integer(number, more % 2 ? NULL : &printer);
        }
    }
    for (unsigned round = 0; round < rounds(60); round++) {
        /* Runs of nines and of zeros carry far. */
        mpz_ui_pow_ui(number, 10, random_up_to(60000));
        mpz_sub_ui(number, number, round % 3);
        if (round % 2)
            random_limbs(number, random_up_to(3000));
        check_integer(number, &printer);
    }
    printer_clear(&printer);
    mpz_clear(number);
}

static void integers_agree_with_gmp(void **state)
{
    (void)state;
    on_every_path(random_integers);
    use_path(&portable_path); /* which leaves middling sizes to GMP */
    random_integers();
    use_path(NULL);

    mpz_t number;
    mpz_init(number);
    random_limbs(number, 140000); /* whose top power is too long to be cached */
    check_integer(number, NULL);
    mpz_clear(number);
}

static void short_quotients_agree_with_the_compiler(void **state)
{
    (void)state;
    for (unsigned round = 0; round < rounds(200000); round++) {
        uint128 quotient = UINT64_MAX - random_up_to(UINT64_MAX);
        uint64_t expected =
            round % 2 ? random_up_to(1000) - 1 : DECIMAL_RADIX - random_up_to(DECIMAL_RADIX);
        uint64_t rest;
        assert_int_equal(divide_by_radix(quotient * DECIMAL_RADIX + expected, &rest), quotient);
        assert_int_equal(rest, expected);
    }
}

/* Returns whether all denominators were built from their powers. */
static bool check_table(const mpz_t base, uint64_t exponent, int step, uint64_t most_cancelled)
{
    struct printer printer;
    printer_init(&printer, test_work());
    mpq_t fraction;
    mpq_init(fraction);
    for (unsigned row = 0; row < 12; row++, exponent += (uint64_t)step) {
        random_limbs(mpq_numref(fraction), random_up_to(100));
        mpz_pow_ui(mpq_denref(fraction), base, exponent);
        mpz_mul_ui(mpq_denref(fraction), mpq_denref(fraction), random_up_to(1000));
        for (uint64_t i = random_between(most_cancelled / 2, most_cancelled); i > 0; i--)
            if (mpz_divisible_ui_p(mpq_denref(fraction), 3))
                mpz_divexact_ui(mpq_denref(fraction), mpq_denref(fraction), 3);
        struct text out = {0};
        write_fraction(&out, mpq_numref(fraction), mpq_denref(fraction), base, false, &printer);
        expect_text(&out, mpq_get_str(NULL, 10, fraction));
    }
    bool built = printer.denominators.digits.limbs != NULL;
    mpq_clear(fraction);
    printer_clear(&printer);
    return built;
}

static void denominators_are_built_from_their_powers(void **state)
{
    (void)state;
    mpz_t base;
    mpz_init(base);
    for (unsigned round = 0; round < rounds(60); round++) {
        mpz_set_ui(base, 2 + random_up_to(round % 2 ? 100 : UINT64_MAX - 2));
        if (round % 10 == 0)
            mpz_pow_ui(base, base, 101);
        uint64_t exponent = 200 + (3000 + random_up_to(100000)) / (mpz_sizeinbase(base, 2) - 1);
        assert_true(
            check_table(base, exponent, (int)random_between(0, 30) - 15, round % 2 ? 5 : 0));
    }
    /* Twos and fives make zeros, and leave either of them over. */
    static const unsigned long with_tens[] = {10, 20, 50, 300, 1000, 2250};
    for (size_t i = 0; i < COUNT_OF(with_tens); i++) {
        mpz_set_ui(base, with_tens[i]);
        assert_true(check_table(base, random_between(1000, 4000), 7, 0));
    }
    mpz_set_ui(base, 15); /* and those that have lost too many of one prime are converted */
    assert_false(check_table(base, 5000, 1, 2000));
    mpz_clear(base);
}

static void a_denominator_of_another_form_drops_the_known_powers(void **state)
{
    (void)state;
    mpz_t base, number;
    mpz_init_set_ui(base, 30);
    mpz_init(number);
    mpz_pow_ui(number, base, 2000);
    struct denominators known;
    denominators_init(&known);
    struct decimal digits = decimal_of_power(number, base, &known, NULL);
    assert_non_null(digits.limbs);
    free(digits.limbs);
    mpz_add_ui(number, number, 1);
    assert_null(decimal_of_power(number, base, &known, NULL).limbs);
    assert_null(known.digits.limbs);
    denominators_clear(&known);
    mpz_clears(base, number, NULL);
}

static void hexadecimal_fractions_agree_with_gmp(void **state)
{
    (void)state;
    mpq_t fraction;
    mpq_init(fraction);
    for (unsigned round = 0; round < rounds(200); round++) {
        random_limbs(mpq_numref(fraction), random_between(1, 4));
        mpz_fdiv_q_2exp(mpq_numref(fraction), mpq_numref(fraction), random_between(0, 63));
        mpz_setbit(mpq_numref(fraction), 0); /* GMP writes 0 without its 0x */
        mpz_set_ui(mpq_denref(fraction), round % 2 ? random_up_to(UINT64_MAX) : 1);
        struct text out = {0};
        write_hex_fraction(&out, mpq_numref(fraction), mpq_denref(fraction));
        char *expected;
        assert_true(gmp_asprintf(&expected, "%#Qx", fraction) > 0);
        expect_text(&out, expected);
    }
    struct text out = {0};
    mpq_set_ui(fraction, 0, 1);
    write_hex(&out, mpq_numref(fraction));
    expect_text(&out, strdup("0x0"));
    mpq_clear(fraction);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_agree_with_gmp),
        cmocka_unit_test(short_quotients_agree_with_the_compiler),
        cmocka_unit_test(denominators_are_built_from_their_powers),
        cmocka_unit_test(a_denominator_of_another_form_drops_the_known_powers),
        cmocka_unit_test(hexadecimal_fractions_agree_with_gmp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
