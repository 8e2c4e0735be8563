/* Runs butterflies.h on bounds in place of numbers. A missing reduction spoils a product only for
 * rare inputs, which random tests do not find. But no branch of the transform depends on a
 * coefficient, so one run on bounds covers every input of that length.
 *
 * A bound is the largest magnitude that a number can have, as a multiple of the prime. The file
 * that includes this one defines LANES, and the bounds REDUCED and LIMB of what reduce_fully() and
 * from_limbs() leave. It then defines the arithmetic of one path as rules on bounds. Each rule
 * fails the test if an operand may be larger than the real operation allows. */
#include "number/graeffe/graeffe.h"
#include "number/residue.h"
#include "number/transform/transform.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* GCC 16 does not see that a leaf has more than one word, and so that its roots are written. */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#define TARGET
#define INLINE static inline

typedef double lanes, factor;
typedef int ring;

static lanes times(lanes x, factor by, ring mod);
static lanes sum(lanes a, lanes b);
static lanes difference(lanes a, lanes b, ring mod);
static lanes reduce(lanes x, ring mod);
static lanes ease(lanes x, ring mod);
static lanes reduce_fully(lanes x, ring mod);
static lanes to_whole(lanes x, ring mod);

static double at_most(double most, double bound)
{
    if (!(bound <= most))
        fail_msg("a number may reach %g times the prime, where %g is the most", bound, most);
    return bound;
}

/* A word holds the bound of its lane, and a vector stands for the largest bound of its lanes. */
static lanes all(const uint64_t *word)
{
    double bound;
    memcpy(&bound, word, sizeof bound);
    return bound;
}

static uint64_t word_of(double bound)
{
    uint64_t word;
    memcpy(&word, &bound, sizeof word);
    return word;
}

static lanes load(const uint64_t *from)
{
    double largest = 0;
    for (size_t i = 0; i < LANES; i++)
        largest = all(from + i) > largest ? all(from + i) : largest;
    return largest;
}

static void store(uint64_t *to, lanes x)
{
    for (size_t i = 0; i < LANES; i++)
        to[i] = word_of(x);
}

static uint64_t encode(uint64_t residue, uint64_t prime)
{
    assert_true(residue < prime);
    return word_of(REDUCED);
}

static void exchange(lanes *a, lanes *b, size_t half)
{
    assert_true(half < LANES);
    *a = *b = fmax(*a, *b);
}

#define ring_of(field) ((void)(field), 0)
#define factor_of(x, mod) ((void)(mod), at_most(REDUCED, x))
#define from_limbs(x, mod) ((void)(x), LIMB)
#define from_whole(x) (x)
#define spread(roots, half) all(roots)

#include "number/transform/butterflies.h"

static const struct path bounds = {"bounds", PATH_FUNCTIONS};
static const struct path *const self = &bounds;

static void expect_digits(void *context, const uint64_t *digits, size_t size, size_t first,
                          size_t count)
{
    (void)first;
    for (size_t prime = 0; prime < PRIMES; prime++)
        for (size_t i = 0; i < count; i++)
            at_most(1, all(digits + prime * size + i));
    *(size_t *)context += count;
}

/* Adds up `count` products, with every choice of sign and of doubling among them. */
static void check_sum_of_products(size_t a_count, size_t b_count, size_t count)
{
    size_t length = a_count + b_count - 1, checked = 0;
    uint64_t *coefficients = allocate(length + 1, sizeof *coefficients);
    struct operand_pair *pairs = allocate(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++)
        pairs[i] = (struct operand_pair){{coefficients, .count = a_count},
                                         {coefficients + 1, .count = b_count},
                                         .twice = i & 2,
                                         .negative = i & 1};
    struct transform transform = transform_for(length, NULL);
    transform_products(&transform, pairs, count, length, expect_digits, &checked);
    assert_int_equal(checked, length);
    free(pairs);
    free(coefficients);
}

/* The columns are transformed between the rows' two transforms. The entries have either sign. */
static void check_grid(size_t count, size_t limbs, bool odd)
{
    struct quotient quotient = {poly_new(count), poly_new(count)};
    for (size_t i = 0; i < count; i++) {
        mpz_setbit(quotient.den.at[i], 64 * limbs - 1);
        mpz_neg(quotient.num.at[i], quotient.den.at[i]);
    }
    graeffe_by_grid.run(&quotient, odd, count, 0, NULL);
    quotient_clear(&quotient);
}

static void no_number_outgrows_its_operation(void **state)
{
    (void)state;
    use_path(&bounds);
    for (size_t length = 2; length < 20000; length++) {
        length = transform_for(length, NULL).length;
        check_sum_of_products(length / 2, length / 2, 1);
        check_sum_of_products(length - 1, 2, length < 3000 ? 8 : 1);
        check_sum_of_products(length / 3, 2 * length / 3, length < 3000 ? 8 : 1);
    }
    check_sum_of_products(5 * TABLED_ROOTS, 8 * TABLED_ROOTS, 1); /* past the table of roots */

    for (size_t count = 1; count < 100; count += count / 16 + 1)
        check_grid(count, count < 10 ? 20 * count : 16, count % 3);

    /* These moduli take the digits of one, two and three primes to residues. */
    static const uint64_t moduli[] = {1001, 1000000007, (UINT64_C(1) << PRIME_BITS) - 1};
    for (size_t i = 0; i < COUNT_OF(moduli); i++) {
        uint64_t square[200] = {0};
        struct squarer *squarer = squarer_new(moduli[i], 100, NULL);
        squarer_square(squarer, square, square);
        for (size_t j = 0; j < 199; j++)
            at_most(1, all(square + j));
        squarer_free(squarer);
    }
    use_path(NULL);
}
