/* A long product in whole numbers agrees with the sum of its terms, in every coefficient, however
 * small that is beside the others. */
#include "engine/board/numbers/convolution.h"
#include "support/check.h"

static size_t long_products;

void real_poly_add_product(struct poly sum, size_t first, struct poly a, struct poly b,
                           struct work *work) REAL(poly_add_product);
void counted_poly_add_product(struct poly sum, size_t first, struct poly a, struct poly b,
                              struct work *work) WRAP(poly_add_product);

void counted_poly_add_product(struct poly sum, size_t first, struct poly a, struct poly b,
                              struct work *work)
{
    long_products++;
    real_poly_add_product(sum, first, a, b, work);
}

/* The exponents fall from `top` by `spread` in all. */
static struct polynomial random_scalars(struct semiring *ring, size_t count, bool derivatives,
                                        int64_t top, uint64_t spread)
{
    struct vector vector = vector_new(ring, count, derivatives);
    mpz_t whole;
    mpz_init(whole);
    for (size_t i = 0; i < count * (derivatives ? 2 : 1); i++) {
        struct vector plane = i < count ? values_of(vector) : derivatives_of(vector);
        mpz_set_ui(whole, random_between(0, 9) ? random_between(1, UINT64_C(1) << 50) : 0);
        scalar_set_whole(ring, vector_at(plane, i % count), whole,
                         is_real(ring) ? top - (int64_t)(i % count * spread / count) : 0);
    }
    mpz_clear(whole);
    return (struct polynomial){vector, count};
}

static void expect_agreement(struct semiring *ring, struct vector a, struct vector b, size_t terms)
{
    if (is_real(ring))
        assert_true(scalars_agree(ring, a, b, 16 * (double)(terms + 2)));
    else
        assert_int_equal(a.at->word, b.at->word);
}

static void check_product(struct semiring *ring, size_t length, int64_t top, uint64_t spread)
{
    bool derivatives = random_between(0, 1);
    struct polynomial a = random_scalars(ring, length, derivatives, top, spread),
                      b = random_scalars(ring, length + random_between(0, 50), derivatives,
                                         -top / 2, spread);
    size_t first = random_between(0, length), count = a.length + b.length - first;
    struct polynomial sum = random_scalars(ring, count, derivatives, top / 2, 2 * spread);
    struct vector naive = vector_new(ring, count, derivatives);
    vector_copy(ring, naive, sum.at, count);
    for (size_t i = 0; i < a.length; i++)
        for (size_t j = excess(first, i); j < b.length; j++)
            add_multiples(ring, vector_at(naive, i + j - first), vector_at(a.at, i),
                          vector_at(b.at, j), 1);
    add_convolution(ring, sum, first, a, b);
    for (size_t i = 0; i < count; i++) {
        expect_agreement(ring, values_of(vector_at(sum.at, i)), vector_at(naive, i), length);
        if (derivatives)
            expect_agreement(ring, derivatives_of(vector_at(sum.at, i)),
                             derivatives_of(vector_at(naive, i)), length);
    }
    vector_free(a.at);
    vector_free(b.at);
    vector_free(sum.at);
    vector_free(naive);
}

static void check_products(enum number_kind kind, uint64_t size, size_t length, int64_t top,
                           uint64_t spread, bool is_long)
{
    struct semiring ring;
    semiring_init(&ring, kind, size, test_work());
    long_products = 0;
    for (unsigned round = rounds(4); round > 0; round--)
        check_product(&ring, length, top, spread);
    assert_int_equal(long_products > 0, is_long);
    semiring_clear(&ring);
}

static void products_agree_with_their_terms(void **state)
{
    (void)state;
    check_products(RESIDUES, INT64_MAX - 24, 300, 0, 0, true);
    check_products(RESIDUES, 1000, 20, 0, 0, false);
    check_products(REALS, 63, 150, 0, 300, true);
    check_products(REALS, 127, 150, INT64_C(1) << 61, 100, true);
    check_products(REALS, 127, 150, -(INT64_C(1) << 61), 100, true);
    check_products(REALS, 63, 150, 0, UINT64_C(1) << 50, false);
    if (has_machine_numbers())
        check_products(PAIRS, PAIR_BITS, 400, 0, 50, true);
}

/* The sum of the two exponents does not fit a word. */
static void a_product_of_the_least_reals_underflows(void **state)
{
    (void)state;
    enum { LENGTH = 100 };
    struct semiring ring;
    semiring_init(&ring, REALS, 191, test_work());
    struct polynomial a = random_scalars(&ring, LENGTH, false, mpfr_get_emin_min(), 0),
                      sum = {vector_new(&ring, LENGTH, false), LENGTH};
    assert_false(mpfr_underflow_p());
    add_convolution(&ring, sum, 0, a, a);
    assert_true(mpfr_underflow_p() && !mpfr_overflow_p());
    assert_true(scalar_is_zero(&ring, vector_at(sum.at, LENGTH - 1)));
    vector_free(a.at);
    vector_free(sum.at);
    semiring_clear(&ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_agree_with_their_terms),
        cmocka_unit_test(a_product_of_the_least_reals_underflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
