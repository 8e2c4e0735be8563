/* Reals of any precision, with the widest range of exponents that MPFR has. */
#include "engine/board/numbers/kind.h"

static void open_ring(struct semiring *ring, uint64_t precision)
{
    mpfr_init2(ring->product, (mpfr_prec_t)precision);
    ring->least_exponent = mpfr_get_emin();
    ring->most_exponent = mpfr_get_emax();
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    mpfr_clear_flags();
}

static void close_ring(struct semiring *ring)
{
    mpfr_clear(ring->product);
    mpfr_set_emin(ring->least_exponent);
    mpfr_set_emax(ring->most_exponent);
}

static void add(struct semiring *ring, union scalar *to, const union scalar *from, size_t count)
{
    (void)ring;
    for (size_t i = 0; i < count; i++)
        if (!mpfr_zero_p(from[i].real))
            mpfr_add(to[i].real, to[i].real, from[i].real, MPFR_RNDN);
}

static void add_products(struct semiring *ring, union scalar *to, const union scalar *from,
                         const union scalar *by, size_t count)
{
    for (size_t i = 0; i < count && !mpfr_zero_p(by->real); i++) {
        if (mpfr_zero_p(from[i].real))
            continue;
        bool is_first = mpfr_zero_p(to[i].real);
        mpfr_mul(is_first ? to[i].real : ring->product, from[i].real, by->real, MPFR_RNDN);
        if (!is_first)
            mpfr_add(to[i].real, to[i].real, ring->product, MPFR_RNDN);
    }
}

static bool is_zero(const union scalar *x)
{
    return mpfr_zero_p(x->real);
}

static void set_whole(struct semiring *ring, union scalar *x, const mpz_t whole, int64_t exponent)
{
    (void)ring;
    mpfr_set_z_2exp(x->real, whole, exponent, MPFR_RNDN);
}

/* A result is read after its ring is gone. Its exponent may then lie outside the thread's range, so
 * no function of MPFR may be called on it. */
static int64_t get_whole(mpz_t whole, const union scalar *x)
{
    mp_size_t limbs = (mp_size_t)divide_up((uint64_t)mpfr_get_prec(x->real), GMP_NUMB_BITS);
    bool is_regular = mpfr_regular_p(x->real);
    mpz_t view;
    mpz_set(whole,
            mpz_roinit_n(view, mpfr_custom_get_significand(x->real), is_regular ? limbs : 0));
    return is_regular ? mpfr_custom_get_exp(x->real) - limbs * GMP_NUMB_BITS : 0;
}

static void invert(struct semiring *ring, union scalar *x)
{
    mpfr_ui_div(x->real, 1, x->real, MPFR_RNDN);
    ring->growth += mpfr_regular_p(x->real) ? fmax((double)mpfr_get_exp(x->real), 0) : INFINITY;
}

static bool agree(struct semiring *ring, const union scalar *a, const union scalar *b,
                  double roundings)
{
    mpfr_ptr gap = ring->product;
    mpfr_sub(gap, a->real, b->real, MPFR_RNDA);
    return mpfr_zero_p(gap) ||
           (mpfr_regular_p(gap) && mpfr_regular_p(b->real) &&
            mpfr_get_exp(gap) + mpfr_get_prec(gap) - ilogb(roundings) < mpfr_get_exp(b->real));
}

const struct scalar_functions real_functions = {
    .add = add,
    .add_multiples = add_products,
    .is_zero = is_zero,
    .set_whole = set_whole,
    .get_whole = get_whole,
    .invert = invert,
    .agree = agree,
    .open = open_ring,
    .close = close_ring,
};
