/* Products by the Fourier transform against GMP's, and what its error bound rests on. */
#include "number/fourier/fourier.h"
#include "number/fourier/roots.h"
#include "support/check.h"

#include <mpfr.h>
#include <stdlib.h>

static void need_fourier(void)
{
    if (!current_path()->fourier) {
        print_message("this processor has no code for the Fourier transform\n");
        skip();
    }
}

/* Sets `number` to the value of some limbs. */
static void read_limbs(mpz_t number, enum radix radix, const uint64_t *limbs, size_t count)
{
    if (radix == BINARY || count == 1) {
        mpz_import(number, count, -1, sizeof *limbs, 0, 0, limbs);
        assert_true(radix == BINARY || *limbs < DECIMAL_RADIX);
        return;
    }
    mpz_t high, place;
    mpz_inits(high, place, NULL);
    read_limbs(number, radix, limbs, count / 2);
    read_limbs(high, radix, limbs + count / 2, count - count / 2);
    mpz_ui_pow_ui(place, DECIMAL_RADIX, count / 2);
    mpz_addmul(number, high, place);
    mpz_clears(high, place, NULL);
}

/* WIDEST limbs have the digits of the largest magnitude, and FULL ones carry the farthest. */
enum filling { WIDEST, FULL, ANY, FILLINGS };

static uint64_t *limbs_of(enum radix radix, enum filling filling, size_t count)
{
    static const uint64_t limb[][2] = {
        [WIDEST] = {UINT64_C(0x7fff7fff7fff7fff), UINT64_C(9999499994999949999)},
        [FULL] = {UINT64_MAX, DECIMAL_RADIX - 1},
    };
    uint64_t *limbs = allocate(count, sizeof *limbs);
    for (size_t i = 0; i < count; i++) {
        limbs[i] = filling == ANY
                       ? random_between(0, UINT32_MAX) << 32 | random_between(0, UINT32_MAX)
                       : limb[filling][radix];
        if (radix == DECIMAL)
            limbs[i] %= DECIMAL_RADIX;
    }
    return limbs;
}

/* Adds one product `count` times to some limbs. It is subtracted if `negative` is set. */
static void check_sum(enum radix radix, enum filling filling, size_t a_limbs, size_t b_limbs,
                      size_t count, bool negative)
{
    size_t length = a_limbs + b_limbs, room = length + random_between(count > 1, 1);
    uint64_t *a = limbs_of(radix, filling, a_limbs), *b = limbs_of(radix, filling, b_limbs);
    uint64_t *sum = limbs_of(radix, (enum filling)random_between(0, FILLINGS - 1), room);
    mpz_t x, y, expected, got;
    mpz_inits(x, y, expected, got, NULL);
    read_limbs(x, radix, a, a_limbs);
    read_limbs(y, radix, b, b_limbs);
    read_limbs(expected, radix, sum, room);
    mpz_mul_si(x, x, negative ? -(long)count : (long)count);
    mpz_addmul(expected, x, y);

    struct transform_cache cache = {0};
    struct operand first = {a, a_limbs, &cache}, second = {b, .count = b_limbs};
    if (random_between(0, 1))
        cache_operand(&cache, radix, first, length, 1, NULL);
    struct operand_pair *pairs = allocate(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++)
        pairs[i] = (struct operand_pair){first, second, .negative = negative};
    long carry = (long)add_products(sum, room, radix, length, pairs, count, NULL);

    read_limbs(got, radix, sum, room);
    mpz_ui_pow_ui(x, radix == BINARY ? 2 : 10, (radix == BINARY ? 64 : 19) * room);
    mpz_mul_si(x, x, carry);
    mpz_add(got, got, x);
    if (mpz_cmp(got, expected) != 0)
        fail_msg("radix %d is wrong on %zu products of %zu limbs by %zu", radix, count, a_limbs,
                 b_limbs);
    transform_cache_clear(&cache);
    mpz_clears(x, y, expected, got, NULL);
    free(pairs), free(a), free(b), free(sum);
}

static void products_agree_with_gmp_at_every_length(void **state)
{
    (void)state;
    need_fourier();
    for (enum radix radix = BINARY; radix <= DECIMAL; radix++) {
        size_t longest = radix == BINARY ? MOST_FOURIER_LENGTH : 2048;
        for (size_t length = LEAST_FOURIER_LENGTH; length <= longest;
             length = fourier_length(length + 1)) {
            double half = (double)length / 2;
            assert_true(fourier_takes(radix, length, fourier_load(half, half), 1));
            for (enum filling filling = WIDEST; filling < FILLINGS; filling++) {
                size_t a = random_between(1, length - 1);
                bool negative = radix == BINARY && random_between(0, 1);
                check_sum(radix, filling, length / 2, length / 2, 1, negative);
                check_sum(radix, filling, a, length - a, 1, negative);
            }
        }
    }
}

static void random_sums_agree_with_gmp(void **state)
{
    (void)state;
    need_fourier();
    for (unsigned round = 0; round < rounds(1000); round++) {
        enum radix radix = round % 2 ? BINARY : DECIMAL;
        check_sum(radix, (enum filling)(round % FILLINGS), random_up_to(200), random_up_to(200),
                  random_up_to(6), radix == BINARY && random_between(0, 1));
    }
}

/* The sums grow from well within the bound to where doubles could not hold their digits. */
static void sums_beyond_the_bound_are_left_to_the_primes(void **state)
{
    (void)state;
    need_fourier();
    for (size_t count = 1; count < 1500; count += count / 2 + 1) {
        check_sum(BINARY, WIDEST, 256, 256, count, true);
        check_sum(DECIMAL, WIDEST, 128, 128, count, false);
    }
}

/* A node's root, in twelfths of a turn, follows from its parent's as roots.h says. */
static double twelfths_of(size_t node)
{
    static const double twelfths[] = {[WHOLE] = 3, [FIRST_THIRD] = 9, 1, 5};
    return node < COUNT_OF(twelfths) ? twelfths[node] / 4
                                     : twelfths_of(node / 2) / 2 + (node % 2 ? 1.5 : 0);
}

static void expect_root(const struct roots *table, size_t node)
{
    MPFR_DECL_INIT(angle, 100);
    MPFR_DECL_INIT(re, 100);
    MPFR_DECL_INIT(im, 100);
    for (size_t i = 0; i < 3; i++) {
        mpfr_const_pi(angle, MPFR_RNDN);
        mpfr_mul_d(angle, angle, (double)(i + 1) * twelfths_of(node), MPFR_RNDN);
        mpfr_div_ui(angle, angle, 6, MPFR_RNDN);
        mpfr_sin_cos(im, re, angle, MPFR_RNDN);
        mpfr_sub_d(re, re, table[node / 4].power[i].re[node % 4], MPFR_RNDN);
        mpfr_sub_d(im, im, table[node / 4].power[i].im[node % 4], MPFR_RNDN);
        assert_between(0x1p53 * hypot(mpfr_get_d(re, MPFR_RNDN), mpfr_get_d(im, MPFR_RNDN)), 0,
                       0.8);
    }
}

static void every_root_is_as_close_as_the_bound_assumes(void **state)
{
    (void)state;
    need_fourier();
    for (size_t top = WHOLE; top < FIRST_THIRD + 3; top++) {
        size_t widest = top == WHOLE ? MOST_FOURIER_LENGTH / 2 : MOST_FOURIER_LENGTH / 8;
        const struct roots *table = fourier_roots(top, widest);
        for (size_t width = 1; width <= widest; width *= 2)
            for (size_t i = 0; i < width; i++)
                expect_root(table, top * width + i);
    }
    mpfr_free_cache();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_agree_with_gmp_at_every_length),
        cmocka_unit_test(random_sums_agree_with_gmp),
        cmocka_unit_test(sums_beyond_the_bound_are_left_to_the_primes),
        cmocka_unit_test(every_root_is_as_close_as_the_bound_assumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
