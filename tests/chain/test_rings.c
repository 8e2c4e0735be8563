/* Each kind of number in a ring against GMP's fractions. */
#include "chain/tables.h"
#include "engine/chain/ring.h"
#include "number/fractions.h"
#include "support/check.h"
#include "support/intervals.h"

#define PRIME UINT64_C(9223372036854775783)

enum { FIRST_REAL = 2 };
static const struct arithmetic ARITHMETICS[] = {{.kind = ARITH_EXACT},
                                                {ARITH_RESIDUE, .modulus = PRIME},
                                                {ARITH_FIXED, .precision = WIDE_BITS - GUARD_BITS},
                                                {ARITH_FIXED, .precision = 78},
                                                {ARITH_FIXED, .precision = 81}};

/* A ring with some numbers, and the truth behind each. The first number stays 1. */
enum { COUNT = 4 };
struct trial {
    const struct arithmetic *arith;
    struct error error;
    struct meter meter;
    struct ring ring;
    union number *numbers;
    mpq_t *truths;
    struct value value;
};

static void begin(struct trial *trial, const struct arithmetic *arith)
{
    *trial = (struct trial){arith, .truths = new_fractions(COUNT)};
    trial->meter = free_meter(&trial->error);
    ring_init(&trial->ring, arith, &trial->meter);
    trial->numbers = numbers_new(&trial->ring, COUNT);
    number_add(&trial->ring, trial->numbers, &trial->ring.one);
    mpq_set_ui(trial->truths[0], 1, 1);
    value_init(&trial->value);
}

static void end(struct trial *trial)
{
    numbers_free(&trial->ring, trial->numbers, COUNT);
    ring_clear(&trial->ring);
    assert_int_equal(trial->ring.count, 0);
    assert_true(fabs(trial->meter.used.bytes) < 1);
    free_fractions(trial->truths, COUNT);
    value_clear(&trial->value);
}

static void set(struct trial *trial, size_t i, const mpz_t whole)
{
    number_set(&trial->ring, &trial->numbers[i], whole);
    mpq_set_z(trial->truths[i], whole);
}

static void add_product(struct trial *trial, size_t sum, size_t i, const mpz_t whole)
{
    number_add_product(&trial->ring, &trial->numbers[sum], &trial->numbers[i], whole);
    mpq_t product;
    mpq_init(product);
    mpq_set_z(product, whole);
    mpq_mul(product, product, trial->truths[i]);
    mpq_add(trial->truths[sum], trial->truths[sum], product);
    mpq_clear(product);
}

static void divide_by(struct trial *trial, size_t i, const mpz_t whole)
{
    number_divide(&trial->ring, &trial->numbers[i], whole);
    mpz_mul(mpq_denref(trial->truths[i]), mpq_denref(trial->truths[i]), whole);
    mpq_canonicalize(trial->truths[i]);
}

/* The value must hold the truth, and be as precise as was asked. */
static void check_ratio(struct trial *trial, size_t i, size_t j)
{
    struct value *value = &trial->value;
    mpq_t truth;
    mpq_init(truth);
    mpq_div(truth, trial->truths[i], trial->truths[j]);
    assert_true(number_ratio(&trial->ring, value, &trial->numbers[i], &trial->numbers[j]));
    if (trial->arith->kind == ARITH_RESIDUE) {
        mpz_submul(mpq_numref(truth), value->num, mpq_denref(truth));
        assert_true(mpz_divisible_ui_p(mpq_numref(truth), PRIME));
    } else {
        assert_true(value_holds(value, truth));
        mpz_mul_2exp(value->radius, value->radius, trial->arith->precision);
        assert_true(mpz_cmp(value->radius, value->num) <= 0);
    }
    mpq_clear(truth);
}

/* Only reals may be too close to call, and only if they are within the precision of each other. */
static void check_comparison(struct trial *trial, size_t i, size_t j)
{
    enum comparison found = number_compare(&trial->ring, &trial->numbers[i], &trial->numbers[j]);
    mpq_t gap;
    mpq_init(gap);
    mpq_sub(gap, trial->truths[i], trial->truths[j]);
    if (found == TOO_CLOSE) {
        assert_int_equal(trial->arith->kind, ARITH_FIXED);
        mpq_abs(gap, gap);
        mpq_mul_2exp(gap, gap, trial->arith->precision);
        assert_true(mpq_cmp(gap, trial->truths[i]) < 0);
    } else {
        assert_int_equal(found, mpq_sgn(gap));
    }
    mpq_clear(gap);
}

static void random_operation(struct trial *trial, size_t i, size_t other)
{
    mp_limb_t limbs[] = {random_between(1, random_between(0, 1) ? 9 : UINT64_MAX - 1), 1, 2, 3};
    mpz_t view;
    mpz_srcptr whole =
        mpz_roinit_n(view, limbs, random_between(0, 1) ? 1 : (mp_size_t)random_between(2, 4));
    uint64_t kind = random_between(0, 9);
    if (kind == 0) {
        number_set_zero(&trial->ring, &trial->numbers[i]);
        mpq_set_ui(trial->truths[i], 0, 1);
    } else if (kind == 1) {
        set(trial, i, whole);
    } else if (kind < 6) {
        add_product(trial, i, other, whole);
    } else {
        divide_by(trial, i, whole);
    }
}

static void test_random_operations(void **state)
{
    (void)state;
    for (unsigned round = 0; round < rounds(200); round++) {
        struct trial trial;
        begin(&trial, &ARITHMETICS[round % COUNT_OF(ARITHMETICS)]);
        for (int step = 0; step < 40; step++) {
            size_t i = random_between(1, COUNT - 1), j = (i + random_between(1, COUNT - 1)) % COUNT;
            random_operation(&trial, i, j);
            if (mpq_sgn(trial.truths[j]) && random_between(0, 3) == 0)
                check_ratio(&trial, i, j);
            if (trial.arith->kind != ARITH_RESIDUE && random_between(0, 3) == 0)
                check_comparison(&trial, i, j);
        }
        end(&trial);
    }
}

/* Each run repeats one operation, so that only its own roundings can cover its errors. The number 2
 * then gets the same truth in two steps. */
static void test_roundings_cover_long_runs(void **state)
{
    (void)state;
    for (size_t kind = FIRST_REAL; kind < COUNT_OF(ARITHMETICS); kind++) {
        for (uint64_t odd = 3; odd < 19; odd += 2) {
            struct trial trial;
            begin(&trial, &ARITHMETICS[kind]);
            size_t part = odd % 4; /* This is 1 for a run of divisions, and 3 for one of sums. */
            set(&trial, part, WORD_AS_MPZ(1));
            for (int step = 0; step < 1000; step++) {
                if (step == 0 || part == 1)
                    divide_by(&trial, part, WORD_AS_MPZ(odd));
                else
                    add_product(&trial, 1, part, WORD_AS_MPZ(1));
            }
            check_ratio(&trial, 1, 0);
            set(&trial, 2, mpq_numref(trial.truths[1]));
            divide_by(&trial, 2, mpq_denref(trial.truths[1]));
            check_comparison(&trial, 1, 2);
            check_comparison(&trial, 2, 1);
            end(&trial);
        }
    }
}

static void test_exponents(void **state)
{
    (void)state;
    for (size_t kind = FIRST_REAL; kind < COUNT_OF(ARITHMETICS); kind++) {
        struct trial trial;
        begin(&trial, &ARITHMETICS[kind]);
        for (uint64_t whole = 0; whole < 10; whole++) {
            set(&trial, 1, WORD_AS_MPZ(whole));
            assert_int_equal(trial.ring.functions->exponent(&trial.numbers[1]),
                             whole ? (int64_t)bit_length(whole) : INT64_MIN);
        }
        end(&trial);
    }
}

/* A real that is too small to write out is given as about 0, and one that is too large is refused.
 * So is any that leaves MPFR's range. */
static void test_reals_at_the_ends_of_the_scale(void **state)
{
    (void)state;
    for (size_t kind = FIRST_REAL; kind < COUNT_OF(ARITHMETICS); kind++) {
        struct trial trial;
        struct ring *ring = &trial.ring;
        begin(&trial, &ARITHMETICS[kind]);
        union number *huge = &trial.numbers[1];
        set(&trial, 1, WORD_AS_MPZ(2));
        for (int squarings = 0; squarings < 23; squarings++)
            ring->functions->multiply(ring, huge, huge, huge);
        mpq_div_2exp(trial.truths[2], trial.truths[0], 1 << 23);
        assert_true(number_ratio(ring, &trial.value, &ring->one, huge));
        assert_true(mpz_sgn(trial.value.num) == 0 && value_holds(&trial.value, trial.truths[2]));
        assert_int_equal(mpz_sizeinbase(trial.value.den, 2), (1 << 22) + 1);
        assert_false(number_ratio(ring, &trial.value, huge, &ring->one));
        assert_int_equal(trial.error.cause, OUT_OF_SCALE);
        for (int squarings = 23; squarings < 31; squarings++)
            ring->functions->multiply(ring, huge, huge, huge);
        assert_int_equal(ring_pay(ring), ring->functions == &ring_wide_reals);
        end(&trial);
    }
}

static void test_an_array_that_was_refused_may_be_freed(void **state)
{
    (void)state;
    for (size_t kind = 0; kind < COUNT_OF(ARITHMETICS); kind++) {
        struct trial trial;
        begin(&trial, &ARITHMETICS[kind]);
        test_work()->stop = true;
        union number *numbers = numbers_new(&trial.ring, COUNT);
        test_work()->stop = false;
        assert_null(numbers);
        numbers_free(&trial.ring, numbers, COUNT);
        end(&trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_operations),
        cmocka_unit_test(test_roundings_cover_long_runs),
        cmocka_unit_test(test_exponents),
        cmocka_unit_test(test_reals_at_the_ends_of_the_scale),
        cmocka_unit_test(test_an_array_that_was_refused_may_be_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
