/* Reals, which are wide ones at a low precision and MPFR's at a higher. Each operation has a
 * relative error below u = 2^-bits. A real that has gone through k roundings is therefore within a
 * factor (1 - u)^k of the truth, either way. The ring's `roundings` serves as k for all its
 * reals. */
#include "engine/chain/ring.h"

/* A real is written out only up to this many bits on either side of the point. */
enum { LONGEST_REAL = 1 << 22 };

/* The truth behind x is above that behind y if x > y / (1 - u)^(2 k). We test x > y (1 + m) for a
 * margin m >= 8 k u, which allows for the rounding of that sum too. This is the exponent of m. */
static int64_t margin_of(const struct ring *ring)
{
    return bit_length((uint64_t)ring->roundings) + 3 - (int64_t)ring->bits;
}

/* The value's numerator, times 2^exponent, is a quotient of two reals. This makes it an interval.
 * The quotient has n = 2 k + 1 roundings. As n u < 1/2, it differs from the truth by less than
 * 2 n u times itself. */
static bool make_interval(struct ring *ring, struct value *value, int64_t exponent)
{
    if (mpz_sgn(value->num) == 0)
        return true;
    if (exponent > LONGEST_REAL)
        return fail_by(ring->meter->error, OUT_OF_SCALE, 0);
    int64_t length = (int64_t)mpz_sizeinbase(value->num, 2);
    mpz_set_d(value->radius,
              ldexp(2 * (2 * ring->roundings + 1), (int)(length - (int64_t)ring->bits)));
    if (exponent < -LONGEST_REAL - length) { /* The value is given as about 0. */
        mpz_set_ui(value->num, 0);
        mpz_set_ui(value->radius, 1);
        exponent = -LONGEST_REAL;
    }
    mpz_mul_2exp(value->num, value->num, (uint64_t)higher(exponent, 0));
    mpz_mul_2exp(value->radius, value->radius, (uint64_t)higher(exponent, 0));
    mpz_mul_2exp(value->den, value->den, (uint64_t)higher(-exponent, 0));
    ring->unpaid_seconds += cost_divide(GMP_NUMB_BITS, fabs((double)exponent));
    return true;
}

/* Wide reals */

static void set_zero_wide(union number *x)
{
    x->wide = (struct wide){0};
}

static void set_wide(struct ring *ring, union number *x, const mpz_t whole)
{
    x->wide = wide_of_whole(whole);
    ring->roundings++;
}

static void add_product_wide(struct ring *ring, union number *sum, union number *x,
                             const mpz_t whole)
{
    sum->wide = wide_sum(sum->wide, wide_product(x->wide, wide_of_whole(whole)));
    ring->roundings += 2;
}

static void divide_wide(struct ring *ring, union number *x, const mpz_t whole)
{
    x->wide = wide_quotient(x->wide, wide_of_whole(whole));
    ring->roundings++;
}

static bool ratio_wide(struct ring *ring, struct value *value, union number *x, union number *y)
{
    struct wide quotient = wide_quotient(x->wide, y->wide);
    mpz_set(value->num, mpz_roinit_n((mpz_t){{0}}, (mp_limb_t[]){quotient.low, quotient.high}, 2));
    return make_interval(ring, value, quotient.exponent);
}

static bool exceeds_wide(struct ring *ring, union number *x, union number *y)
{
    struct wide margin = y->wide;
    margin.exponent += margin_of(ring);
    return wide_exceeds(x->wide, y->wide.high ? wide_sum(y->wide, margin) : y->wide);
}

static int64_t exponent_wide(const union number *x)
{
    return x->wide.high ? x->wide.exponent + 128 : INT64_MIN;
}

static void invert_wide(struct ring *ring, union number *x)
{
    x->wide = wide_quotient(ring->one.wide, x->wide);
}

static void multiply_wide(struct ring *ring, union number *product, const union number *x,
                          const union number *y)
{
    (void)ring;
    product->wide = wide_product(x->wide, y->wide);
}

static void accumulate_wide(struct ring *ring, union number *sum, const union number *x,
                            const union number *y)
{
    (void)ring;
    sum->wide = wide_sum(sum->wide, wide_product(x->wide, y->wide));
}

const struct number_functions ring_wide_reals = {.set_zero = set_zero_wide,
                                                 set_wide,
                                                 add_product_wide,
                                                 divide_wide,
                                                 ratio_wide,
                                                 exceeds_wide,
                                                 exponent_wide,
                                                 invert_wide,
                                                 multiply_wide,
                                                 accumulate_wide};

/* MPFR's reals */

static void init_mpfr(const struct ring *ring, union number *x)
{
    mpfr_init2(x->real, (mpfr_prec_t)ring->bits);
    mpfr_set_zero(x->real, 1);
}

static void clear_mpfr(union number *x)
{
    mpfr_clear(x->real);
}

static void set_zero_mpfr(union number *x)
{
    mpfr_set_zero(x->real, 1);
}

static void set_mpfr(struct ring *ring, union number *x, const mpz_t whole)
{
    ring->roundings += mpfr_set_z(x->real, whole, MPFR_RNDN) != 0;
}

static void add_product_mpfr(struct ring *ring, union number *sum, union number *x,
                             const mpz_t whole)
{
    mpfr_mul_z(ring->spare.real, x->real, whole, MPFR_RNDN);
    mpfr_add(sum->real, sum->real, ring->spare.real, MPFR_RNDN);
    ring->roundings += 2;
}

static void divide_mpfr(struct ring *ring, union number *x, const mpz_t whole)
{
    mpfr_div_z(x->real, x->real, whole, MPFR_RNDN);
    ring->roundings++;
}

static bool ratio_mpfr(struct ring *ring, struct value *value, union number *x, union number *y)
{
    mpfr_ptr quotient = ring->spare.real;
    mpfr_div(quotient, x->real, y->real, MPFR_RNDN);
    return !mpfr_regular_p(quotient) ||
           make_interval(ring, value, mpfr_get_z_2exp(value->num, quotient));
}

static bool exceeds_mpfr(struct ring *ring, union number *x, union number *y)
{
    mpfr_ptr bound = ring->spare.real;
    mpfr_mul_2si(bound, y->real, margin_of(ring), MPFR_RNDN);
    mpfr_add(bound, bound, y->real, MPFR_RNDN);
    return mpfr_greater_p(x->real, bound);
}

static int64_t exponent_mpfr(const union number *x)
{
    return mpfr_zero_p(x->real) ? INT64_MIN : mpfr_get_exp(x->real);
}

static void invert_mpfr(struct ring *ring, union number *x)
{
    (void)ring;
    mpfr_ui_div(x->real, 1, x->real, MPFR_RNDN);
}

static void multiply_mpfr(struct ring *ring, union number *product, const union number *x,
                          const union number *y)
{
    (void)ring;
    mpfr_mul(product->real, x->real, y->real, MPFR_RNDN);
}

static void accumulate_mpfr(struct ring *ring, union number *sum, const union number *x,
                            const union number *y)
{
    mpfr_mul(ring->spare.real, x->real, y->real, MPFR_RNDN);
    mpfr_add(sum->real, sum->real, ring->spare.real, MPFR_RNDN);
}

const struct number_functions ring_mpfr_reals = {
    init_mpfr,  clear_mpfr,   set_zero_mpfr, set_mpfr,    add_product_mpfr, divide_mpfr,
    ratio_mpfr, exceeds_mpfr, exponent_mpfr, invert_mpfr, multiply_mpfr,    accumulate_mpfr};
