/* The machine numbers of boards against GMP's fractions and residues. */
#include "engine/board/numbers/garner.h"
#include "engine/board/numbers/kind.h"
#include "support/check.h"
#include "support/intervals.h"

#include <stdlib.h>

enum { LONGEST = 23, MOST_TERMS = 3 };

static void need_machine_numbers(void)
{
    if (has_machine_numbers())
        return;
    print_message("this processor has no fused multiply-add\n");
    skip();
}

static void get_fraction(mpq_t fraction, struct semiring *ring, struct vector x)
{
    int64_t exponent = scalar_get_whole(ring, mpq_numref(fraction), x);
    mpz_set_ui(mpq_denref(fraction), 1);
    (exponent < 0 ? mpq_div_2exp : mpq_mul_2exp)(fraction, fraction, (uint64_t)labs(exponent));
}

/* Fails unless x is within this many roundings of the truth. */
static void expect_near(struct semiring *ring, struct vector x, const mpq_t truth,
                        unsigned roundings)
{
    mpq_t error, most;
    mpq_inits(error, most, NULL);
    get_fraction(error, ring, x);
    mpq_sub(error, error, truth);
    mpq_abs(error, error);
    mpq_set_ui(most, roundings, 1);
    mpq_mul(most, most, truth);
    mpq_div_2exp(most, most, PAIR_BITS);
    assert_true(mpq_cmp(error, most) <= 0);
    mpq_clears(error, most, NULL);
}

static struct vector random_pairs(struct semiring *ring, size_t count)
{
    struct vector vector = vector_new(ring, count, false);
    mpq_t truth;
    mpq_init(truth);
    for (size_t i = 0; i < count; i++) {
        uint64_t places = random_up_to(100);
        random_integer(mpq_numref(truth), random_between(1, 150));
        mpz_set_ui(mpq_denref(truth), 1);
        scalar_set_whole(ring, vector_at(vector, i), mpq_numref(truth), -(int64_t)places);
        mpq_div_2exp(truth, truth, places);
        expect_near(ring, vector_at(vector, i), truth, 1);
    }
    mpq_clear(truth);
    return vector;
}

static void add_fraction(mpq_t sum, struct semiring *ring, struct vector x, const mpq_t factor)
{
    mpq_t term;
    mpq_init(term);
    get_fraction(term, ring, x);
    mpq_mul(term, term, factor);
    mpq_add(sum, sum, term);
    mpq_clear(term);
}

static void pairs_round_within_their_bound(void **state)
{
    (void)state;
    need_machine_numbers();
    struct semiring ring;
    semiring_init(&ring, PAIRS, 0, NULL);
    mpq_t truth, factor;
    mpq_inits(truth, factor, NULL);
    for (unsigned round = rounds(400); round > 0; round--) {
        size_t count = random_between(1, LONGEST);
        struct vector a = random_pairs(&ring, count), b = random_pairs(&ring, count + 1);
        struct vector sums = vector_new(&ring, count + 1, false), by = vector_at(b, count);
        vector_copy(&ring, sums, a, count);
        get_fraction(factor, &ring, by);
        if (round % 2)
            add_multiples(&ring, sums, b, by, count);
        else
            add_vector(&ring, sums, b, count), mpq_set_ui(factor, 1, 1);
        for (size_t i = 0; i < count; i++) {
            get_fraction(truth, &ring, vector_at(a, i));
            add_fraction(truth, &ring, vector_at(b, i), factor);
            expect_near(&ring, vector_at(sums, i), truth, 1);
        }
        assert_true(scalar_is_zero(&ring, vector_at(sums, count)));
        if (!scalar_is_zero(&ring, a)) {
            get_fraction(truth, &ring, a);
            mpq_inv(truth, truth);
            scalar_invert(&ring, a);
            expect_near(&ring, a, truth, 1);
        }
        vector_free(a), vector_free(b), vector_free(sums);
    }
    assert_true(semiring_goes_on(&ring));
    mpq_clears(truth, factor, NULL);
    semiring_clear(&ring);
}

static void stencils_of_pairs_round_within_their_bound(void **state)
{
    (void)state;
    need_machine_numbers();
    struct semiring ring;
    semiring_init(&ring, PAIRS, 0, NULL);
    mpq_t truth, factor;
    mpq_inits(truth, factor, NULL);
    for (unsigned round = rounds(100); round > 0; round--) {
        size_t count = random_between(1, LONGEST), counts[MOST_TERMS], taps[MOST_TERMS * MOST_TAPS];
        struct stencil stencil = {random_between(1, MOST_TERMS), random_pairs(&ring, MOST_TERMS),
                                  counts, taps};
        for (size_t i = 0; i < COUNT_OF(taps); i++)
            taps[i] = random_between(0, LONGEST),
            counts[i % MOST_TERMS] = random_between(1, MOST_TAPS);
        struct vector from = random_pairs(&ring, count + LONGEST),
                      to = vector_new(&ring, count + 1, false);
        apply_stencil(&ring, to, from, &stencil, to, count);
        for (size_t i = 0; i < count; i++) {
            mpq_set_ui(truth, 0, 1);
            for (size_t term = 0, tap = 0; term < stencil.terms; term++) {
                get_fraction(factor, &ring, vector_at(stencil.factors, term));
                for (size_t end = tap + counts[term]; tap < end; tap++)
                    add_fraction(truth, &ring, vector_at(from, i + taps[tap]), factor);
            }
            expect_near(&ring, vector_at(to, i), truth, 2);
        }
        assert_true(scalar_is_zero(&ring, vector_at(to, count)));
        vector_free(from), vector_free(to), vector_free(stencil.factors);
    }
    mpq_clears(truth, factor, NULL);
    semiring_clear(&ring);
}

static void reals_agree_within_the_roundings_asked(void **state)
{
    (void)state;
    for (enum number_kind kind = REALS; kind <= (has_machine_numbers() ? PAIRS : REALS); kind++) {
        struct semiring ring;
        semiring_init(&ring, kind, PAIR_BITS, NULL);
        struct vector a = vector_new(&ring, 2, false), b = vector_at(a, 1);
        mpz_t whole;
        mpz_init(whole);
        assert_true(scalars_agree(&ring, a, b, 1));
        scalar_set(&ring, a, 1);
        assert_false(scalars_agree(&ring, a, b, 1e9));
        /* The number b is `times` 2^PAIR_BITS, so one rounding of it is `times`. */
        for (unsigned round = rounds(300); round > 0; round--) {
            uint64_t times = random_between(64, 127), gap = 256 * (random_up_to(1 << 20) + 1);
            mpz_set_ui(whole, times);
            mpz_mul_2exp(whole, whole, PAIR_BITS);
            scalar_set_whole(&ring, b, whole, 0);
            mpz_add_ui(whole, whole, gap);
            scalar_set_whole(&ring, a, whole, 0);
            assert_false(scalars_agree(&ring, a, b, 0.99 * (double)gap / (double)times));
            assert_true(scalars_agree(&ring, a, b, 16 * (double)gap / (double)times));
        }
        mpz_clear(whole);
        vector_free(a);
        semiring_clear(&ring);
    }
}

static void expect_lanes(const struct semiring *ring, struct vector x, const mpz_t truth)
{
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        assert_int_equal(lane_residue(ring, x.at, lane),
                         mpz_fdiv_ui(truth, FIRST_LANE_PRIMES[lane]));
}

/* Each result is the operand of the next, so that residues come in every magnitude that they can
 * have. */
static void lanes_are_residues(void **state)
{
    (void)state;
    need_machine_numbers();
    struct semiring ring;
    semiring_init_lanes(&ring, FIRST_LANE_PRIMES, NULL);
    struct vector x = vector_new(&ring, 3, false), y = vector_at(x, 1), z = vector_at(x, 2);
    mpz_t a, b, moduli;
    mpz_inits(a, b, NULL);
    mpz_init_set_ui(moduli, 1);
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        mpz_set_ui(b, FIRST_LANE_PRIMES[lane]);
        assert_true(mpz_probab_prime_p(b, 30) && mpz_sizeinbase(b, 2) == LANE_BITS);
        assert_true(lane == 0 || FIRST_LANE_PRIMES[lane] > FIRST_LANE_PRIMES[lane - 1]);
        big_mul(moduli, moduli, b, NULL);
    }
    for (unsigned round = rounds(3000); round > 0; round--) {
        random_integer(b, random_up_to(500) + 1);
        scalar_set_whole(&ring, y, b, 0);
        add_vector(&ring, x, y, 1), mpz_add(a, a, b);
        add_multiples(&ring, y, x, x, 1), big_addmul(b, a, a, NULL);
        scalar_negate(&ring, y), mpz_neg(b, b);
        add_multiples(&ring, x, y, y, 1), big_addmul(a, b, b, NULL);
        mpz_mod(a, a, moduli);
        expect_lanes(&ring, x, a);
        scalar_copy(&ring, z, x);
        if (mpz_invert(b, a, moduli))
            scalar_invert(&ring, z), expect_lanes(&ring, z, b);
    }
    assert_true(semiring_goes_on(&ring));
    scalar_set(&ring, x, FIRST_LANE_PRIMES[LANE_COUNT - 1]);
    assert_false(scalar_is_zero(&ring, x));
    scalar_invert(&ring, x);
    assert_false(semiring_goes_on(&ring));
    mpz_clears(a, b, moduli, NULL);
    vector_free(x);
}

/* Computes (num / den)^exponent, and counts its runs in each kind of number. */
struct power {
    uint64_t num, den, exponent;
    atomic_uint runs[LANES + 1];
};

static void raise_to_power(void *context, struct semiring *ring, struct vector results)
{
    struct power *power = context;
    struct vector base = vector_new(ring, 2, false), num = vector_at(base, 1);
    power->runs[ring->kind]++;
    scalar_set(ring, base, power->den);
    note_factor(ring, base, power->exponent);
    scalar_invert(ring, base);
    scalar_set(ring, num, power->num);
    scalar_set_product(ring, base, base, num);
    scalar_set(ring, results, 1);
    for (uint64_t i = 0; i < power->exponent; i++)
        scalar_set_product(ring, results, results, base);
    vector_free(base);
}

/* Returns the seconds that were spent on the meter. */
static double check_power(struct power *power, enum arithmetic_kind kind, uint64_t precision)
{
    struct error error = {0};
    struct task task = {.arith = {kind, precision, .work = test_work()},
                        .meter = {.reserved = PRICE_UNLIMITED, .error = &error}};
    double exponent = (double)power->exponent;
    struct pass_bounds bounds = {1, 5 * exponent,
                                 exponent * log2((double)greater(power->num, power->den))};
    struct results results;
    assert_true(compute_results(&results, bounds, (struct counts){.calls = 1e5}, &task,
                                raise_to_power, power));
    struct value value;
    mpq_t truth;
    value_init(&value), mpq_init(truth);
    big_ui_pow(mpq_numref(truth), power->num, power->exponent, NULL);
    big_ui_pow(mpq_denref(truth), power->den, power->exponent, NULL);
    mpq_canonicalize(truth);
    assert_true(result_get(&value, &results, 0, true));
    assert_true(value_holds(&value, truth));
    assert_true(mpz_sizeinbase(value.radius, 2) + precision <= mpz_sizeinbase(value.num, 2) + 10);
    value_clear(&value), mpq_clear(truth);
    results_clear(&results);
    return task.meter.used.seconds;
}

static void pairs_give_way_only_where_they_must(void **state)
{
    (void)state;
    need_machine_numbers();
    static const struct {
        uint64_t num, den, exponent, precision;
        unsigned pairs, reals;
    } cases[] = {
        {999, 1001, 20000, 70, 1, 0}, {999, 1001, 20000, 100, 0, 1}, {1, 3, 500, 70, 1, 0},
        {1, 3, 640, 70, 1, 1},        {1, 3, 2000, 70, 1, 1},        {10, 3, 500, 70, 1, 0},
        {10, 3, 600, 70, 1, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct power power = {cases[i].num, cases[i].den, .exponent = cases[i].exponent};
        double spent = check_power(&power, ARITH_FIXED, cases[i].precision);
        assert_int_equal(power.runs[PAIRS], cases[i].pairs);
        assert_int_equal(power.runs[REALS], cases[i].reals);
        assert_int_equal(spent > 0, cases[i].pairs && cases[i].reals);
    }
}

static void the_threads_own_rounding_is_left_alone(void **state)
{
    (void)state;
    fesetround(FE_UPWARD);
    feclearexcept(FE_UNDERFLOW);
    check_power(&(struct power){1, 3, .exponent = 2000}, ARITH_FIXED, 70);
    int rounding = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(rounding, FE_UPWARD);
    assert_false(fetestexcept(FE_UNDERFLOW));
    volatile double least = DBL_MIN;
    assert_true(least / 2 > 0);
}

static void fractions_pass_over_primes_that_divide_a_pivot(void **state)
{
    (void)state;
    for (uint64_t exponent = 1; exponent < 300; exponent += 1 + exponent / 4) {
        check_power(&(struct power){3, FIRST_LANE_PRIMES[3], .exponent = exponent}, ARITH_EXACT, 0);
        check_power(&(struct power){3, (UINT64_C(1) << MODULUS_BITS) + 135, .exponent = exponent},
                    ARITH_EXACT, 0);
        check_power(&(struct power){UINT64_MAX, 7, .exponent = exponent}, ARITH_EXACT, 0);
    }
    struct power power = {2, 7, .exponent = 1000};
    check_power(&power, ARITH_EXACT, 0);
    assert_int_equal(power.runs[LANES], has_machine_numbers() ? 8 : 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_round_within_their_bound),
        cmocka_unit_test(stencils_of_pairs_round_within_their_bound),
        cmocka_unit_test(reals_agree_within_the_roundings_asked),
        cmocka_unit_test(lanes_are_residues),
        cmocka_unit_test(pairs_give_way_only_where_they_must),
        cmocka_unit_test(the_threads_own_rounding_is_left_alone),
        cmocka_unit_test(fractions_pass_over_primes_that_divide_a_pivot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
