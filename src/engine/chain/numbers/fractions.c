/* All fractions of a ring share one denominator, which gains a factor whenever a division would
 * leave a remainder. A numerator is brought up to date only when it is next used. */
#include "engine/chain/ring.h"

#include "base/alloc.h"

mpz_ptr numerator_of(struct ring *ring, union number *x)
{
    mpz_ptr num = x->exact.num;
    size_t next = mpz_sgn(num) ? x->exact.factors : ring->factor_count;
    x->exact.factors = ring->factor_count;
    while (next < ring->factor_count) {
        /* Most factors are small, so we gather as many as a word holds. */
        mpz_srcptr factor = ring->factors[next++];
        mp_limb_t word = mpz_getlimbn(factor, 0), more;
        mpz_t view;
        if (mpz_size(factor) == 1) {
            for (; next < ring->factor_count && mpz_size(ring->factors[next]) == 1 &&
                   !__builtin_mul_overflow(word, mpz_getlimbn(ring->factors[next], 0), &more);
                 next++)
                word = more;
            factor = mpz_roinit_n(view, &word, 1);
        }
        big_mul(num, num, factor, ring->meter->work);
        ring->unpaid_seconds += cost_with_whole(ring, factor);
    }
    return num;
}

void ring_extend(struct ring *ring, const mpz_t factor)
{
    if (mpz_cmp_ui(factor, 1) == 0)
        return;
    ring->factors =
        make_room(ring->factors, ring->factor_count, &ring->factor_capacity, sizeof *ring->factors);
    mpz_init_set(ring->factors[ring->factor_count++], factor);
    ring->bits += log2_of(factor);
    ring->product_seconds = cost_of_product(&(struct arithmetic){.kind = ARITH_EXACT}, ring->bits);
}

static void init(const struct ring *ring, union number *x)
{
    (void)ring;
    mpz_init(x->exact.num);
}

static void clear(union number *x)
{
    mpz_clear(x->exact.num);
}

static void set_zero(union number *x)
{
    mpz_set_ui(x->exact.num, 0);
}

static void set(struct ring *ring, union number *x, const mpz_t whole)
{
    (void)ring;
    mpz_set(x->exact.num, whole);
    x->exact.factors = 0;
}

static void add_product(struct ring *ring, union number *sum, union number *x, const mpz_t whole)
{
    big_addmul(numerator_of(ring, sum), numerator_of(ring, x), whole, ring->meter->work);
}

/* The part of the divisor that does not cancel becomes a factor of the ring's denominator. */
static void divide_by(struct ring *ring, union number *x, const mpz_t whole)
{
    mpz_ptr num = numerator_of(ring, x), common = ring->scratch;
    mpz_gcd(common, num, whole);
    mpz_divexact(num, num, common);
    mpz_divexact(common, whole, common);
    ring_extend(ring, common);
    x->exact.factors = ring->factor_count;
    if (mpz_size(whole) > 1)
        ring->unpaid_seconds += cost_gcd((double)mpz_sizeinbase(whole, 2));
}

static bool ratio(struct ring *ring, struct value *value, union number *x, union number *y)
{
    mpz_set(value->num, numerator_of(ring, x));
    mpz_set(value->den, numerator_of(ring, y));
    ring->unpaid_seconds += cost_gcd(ring->bits); /* The caller will want lowest terms. */
    return true;
}

static bool exceeds(struct ring *ring, union number *x, union number *y)
{
    return mpz_cmp(numerator_of(ring, x), numerator_of(ring, y)) > 0;
}

const struct number_functions ring_fractions = {
    init, clear, set_zero, set, add_product, divide_by, ratio, .exceeds = exceeds};
