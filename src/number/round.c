#include "number/round.h"

#include "base/integer.h"

#include <mpfr.h>

void rounder_init(struct rounder *rounder, uint64_t places, bool root)
{
    rounder->root = root;
    mpz_inits(rounder->scale, rounder->end, rounder->scratch, rounder->rest, rounder->other, NULL);
    rounder->places = places;
}

void rounder_clear(struct rounder *rounder)
{
    mpz_clears(rounder->scale, rounder->end, rounder->scratch, rounder->rest, rounder->other, NULL);
}

/* Sets `rounder->end` to the magnitude of the numerator at one end of the interval, and returns
 * whether that end is negative. For a square root, a negative end counts as 0. */
static bool take_end(struct rounder *rounder, const struct value *value, enum end side)
{
    value_end(rounder->end, value, side);
    bool negative = mpz_sgn(rounder->end) < 0;
    if (negative)
        mpz_mul_si(rounder->end, rounder->end, rounder->root ? 0 : -1);
    return negative;
}

/* Rounding to odd: takes 2^shift times end/den, or times its square root, cuts that to an integer,
 * and sets the last bit if anything was lost. Rounding the result to at least two bits fewer gives
 * the same as rounding the true number. */
static void round_to_odd(struct rounder *rounder, mpz_t odd, const mpz_t den, uint64_t shift)
{
    mpz_mul_2exp(rounder->end, rounder->end, rounder->root ? 2 * shift : shift);
    mpz_tdiv_qr(odd, rounder->rest, rounder->end, den);
    bool lost = mpz_sgn(rounder->rest) != 0;
    if (rounder->root) {
        mpz_sqrtrem(odd, rounder->rest, odd);
        lost = lost || mpz_sgn(rounder->rest) != 0;
    }
    if (lost)
        mpz_setbit(odd, 0);
}

static double end_to_double(struct rounder *rounder, const struct value *value, enum end side)
{
    bool negative = take_end(rounder, value, side);
    uint64_t deficit = excess(mpz_sizeinbase(value->den, 2), mpz_sizeinbase(rounder->end, 2));
    uint64_t shift = 58 + (rounder->root ? deficit / 2 : deficit);
    round_to_odd(rounder, rounder->scratch, value->den, shift);

    /* Rounding to odd a second time, to 64 bits, still leaves MPFR's rounding right. */
    uint64_t surplus = excess(mpz_sizeinbase(rounder->scratch, 2), 64);
    bool lost = surplus > 0 && mpz_scan1(rounder->scratch, 0) < surplus;
    mpz_tdiv_q_2exp(rounder->scratch, rounder->scratch, surplus);

    MPFR_DECL_INIT(odd, 64);
    mpfr_set_ui_2exp(odd, mpz_get_ui(rounder->scratch) | lost,
                     (mpfr_exp_t)surplus - (mpfr_exp_t)shift, MPFR_RNDN);
    double magnitude = mpfr_get_d(odd, MPFR_RNDN);
    return negative ? 0 - magnitude : magnitude; /* never -0 */
}

bool round_to_double(struct rounder *rounder, double *nearest, const struct value *value)
{
    *nearest = end_to_double(rounder, value, LOWER_END);
    double upper = mpz_sgn(value->radius) ? end_to_double(rounder, value, UPPER_END) : *nearest;
    if (upper == *nearest)
        return true;
    /* If the ends are neighbouring doubles, their sum is itself a tie, which rounds to even. */
    *nearest = (*nearest + upper) / 2 + 0.0;
    return false;
}

static void end_to_places(struct rounder *rounder, mpz_t scaled, const struct value *value,
                          enum end side)
{
    bool negative = take_end(rounder, value, side);
    big_mul(rounder->end, rounder->end, rounder->scale, NULL);
    round_to_odd(rounder, scaled, value->den, 2);

    /* The three lowest bits say whether the result is odd, whether a half follows it, and whether
     * anything follows the half. */
    unsigned long low = mpz_getlimbn(scaled, 0) & 7;
    mpz_tdiv_q_2exp(scaled, scaled, 2);
    if (low == 3 || low >= 6)
        mpz_add_ui(scaled, scaled, 1);
    if (negative)
        mpz_neg(scaled, scaled);
}

bool round_to_places(struct rounder *rounder, mpz_t scaled, const struct value *value)
{
    if (mpz_sgn(rounder->scale) == 0)
        big_ui_pow(rounder->scale, 10, rounder->places << rounder->root, NULL);
    end_to_places(rounder, scaled, value, LOWER_END);
    if (mpz_sgn(value->radius) == 0)
        return true;
    end_to_places(rounder, rounder->other, value, UPPER_END);
    if (mpz_cmp(scaled, rounder->other) == 0)
        return true;
    if (mpz_odd_p(scaled))
        mpz_swap(scaled, rounder->other);
    return false;
}

uint64_t residue_of(const struct value *value, const struct arithmetic *arith)
{
    uint128 num = mpz_fdiv_ui(value->num, arith->modulus);
    struct arithmetic residues = *arith;
    residues.kind = ARITH_RESIDUE;
    return (uint64_t)(num * divisor_of(&residues, value->den).inverse % arith->modulus);
}

/* Divides num and den by the highest power of `factor` that divides both. */
static void cancel(struct value *value, const mpz_t factor)
{
    mpz_t power;
    mpz_init(power);
    mp_bitcnt_t above = mpz_remove(value->num, value->num, factor);
    big_pow(power, factor, above, NULL);
    if (mpz_divisible_p(value->den, power)) {
        mpz_divexact(value->den, value->den, power);
    } else {
        mp_bitcnt_t below = mpz_remove(value->den, value->den, factor);
        big_pow(power, factor, above - below, NULL);
        big_mul(value->num, value->num, power, NULL);
    }
    mpz_clear(power);
}

/* Raises `common` to a power that fits a word, and cancels the divisor that this power shares with
 * num and den. Mostly they then share nothing more. `common` becomes that divisor. */
static void cancel_once(struct value *value, mpz_t common)
{
    big_pow(common, common, greater(GMP_NUMB_BITS / mpz_sizeinbase(common, 2), 1), NULL);
    mpz_gcd(common, common, value->num);
    mpz_gcd(common, common, value->den);
    if (mpz_cmp_ui(common, 1) == 0)
        return;
    mpz_divexact(value->num, value->num, common);
    mpz_divexact(value->den, value->den, common);
}

void to_lowest_terms(struct value *value)
{
    if (mpz_sgn(value->num) == 0) {
        mpz_set_ui(value->den, 1);
        return;
    }
    mp_bitcnt_t twos = lesser(mpz_scan1(value->num, 0), mpz_scan1(value->den, 0));
    mpz_tdiv_q_2exp(value->num, value->num, twos);
    mpz_tdiv_q_2exp(value->den, value->den, twos);

    mpz_t common;
    mpz_init(common);
    mpz_srcptr primes = value->primes ? value->primes : value->den;
    mpz_tdiv_q_2exp(common, primes, mpz_scan1(primes, 0));
    cancel_once(value, common);
    for (;;) {
        mpz_gcd(common, common, value->num);
        mpz_gcd(common, common, value->den);
        if (mpz_cmp_ui(common, 1) == 0)
            break;
        cancel(value, common);
    }
    mpz_clear(common);
}
