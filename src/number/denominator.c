#include "number/denominator.h"

#include "base/alloc.h"
#include "number/big.h"

#include <math.h>
#include <stdlib.h>

/* Each power stops SLACK_BITS short of what the denominator holds, and the short number takes the
 * rest. The power then still divides a denominator from which cancelling has taken a few of the
 * base's primes, or that of a later row. The short number may grow to MOST_SLACK bits beyond the
 * base. */
enum { SLACK_BITS = 128, MOST_SLACK = 5 * SLACK_BITS };

/* Where the slack allows, an exponent is a multiple of ROUND. Then no short product follows the
 * longest squares. */
enum { ROUND = 8 };

void denominators_init(struct denominators *known)
{
    *known = (struct denominators){.in_vain = false};
    mpz_init(known->odd);
}

void denominators_clear(struct denominators *known)
{
    mpz_clear(known->odd);
    free(known->digits.limbs);
}

static struct decimal converted(const mpz_t number, struct work *work)
{
    struct converter converter = {.work = work};
    struct decimal digits = decimal_of(number, &converter);
    converter_clear(&converter);
    return digits;
}

/* Returns the digits times the number, with `zeros` limbs of 0 below them. */
static struct decimal times_short(struct decimal digits, const mpz_t number, size_t zeros,
                                  struct work *work)
{
    struct decimal factor = converted(number, work);
    size_t count = digits.count + factor.count;
    uint64_t *limbs = allocate(zeros + count, sizeof *limbs);
    decimal_add_product(limbs + zeros, count, factor, digits, NULL, work);
    free(factor.limbs);
    return decimal_in(limbs, zeros + count);
}

/* Returns root^2 times the number, and frees the root. */
static struct decimal square_times(struct decimal root, const mpz_t number, struct work *work)
{
    struct decimal square = decimal_product(root, root, NULL, work);
    free(root.limbs);
    if (mpz_cmp_ui(number, 1) == 0)
        return square;
    struct decimal product = times_short(square, number, 0, work);
    free(square.limbs);
    return product;
}

/* Stands for 2^twos 5^fives other^others. */
struct exponents {
    uint64_t twos, fives, others;
};

static void evaluate(mpz_t power, struct exponents exponents, const mpz_t other)
{
    mpz_t fives;
    mpz_init(fives);
    big_ui_pow(fives, 5, exponents.fives, NULL);
    big_pow(power, other, exponents.others, NULL);
    big_mul(power, power, fives, NULL);
    mpz_mul_2exp(power, power, exponents.twos);
    mpz_clear(fives);
}

static struct decimal power_of(struct exponents whole, const mpz_t other, struct work *work)
{
    enum { CONVERTED_BITS = 2000 }; /* a power this short converts without a long product */
    struct exponents half = {whole.twos / 2, whole.fives / 2, whole.others / 2};
    struct exponents odd = {whole.twos % 2, whole.fives % 2, whole.others % 2};
    bool is_short =
        2 * (half.twos + 2 * half.fives + half.others * (mpz_sizeinbase(other, 2) - 1)) <
        CONVERTED_BITS;
    mpz_t rest;
    mpz_init(rest);
    evaluate(rest, is_short ? whole : odd, other);
    struct decimal power =
        is_short ? converted(rest, work) : square_times(power_of(half, other, work), rest, work);
    mpz_clear(rest);
    return power;
}

/* Sets the known digits to 2^twos odd^exponent. Each 2 that meets a 5 is only a digit 0. */
static void build_digits(struct denominators *known, const mpz_t odd, uint64_t exponent,
                         struct work *work)
{
    mpz_t other, five;
    mpz_init(other);
    uint64_t fives = exponent * mpz_remove(other, odd, mpz_roinit_n(five, &(mp_limb_t){5}, 1));
    known->zeros = lesser(known->twos, fives) / (LIMB_DIGITS * ROUND) * ROUND;
    uint64_t tens = LIMB_DIGITS * known->zeros;
    known->digits =
        power_of((struct exponents){known->twos - tens, fives - tens, exponent}, other, work);
    mpz_clear(other);
}

/* Sets `rest` to the number over the known powers. Returns false unless they divide the number and
 * leave about `most` bits or fewer. */
static bool take_known(mpz_t rest, const mpz_t number, const struct denominators *known,
                       size_t most)
{
    if (mpz_sgn(known->odd) == 0 || mpz_scan1(number, 0) < known->twos ||
        mpz_sizeinbase(number, 2) > known->twos + mpz_sizeinbase(known->odd, 2) + most)
        return false;
    mpz_t left;
    mpz_init(left);
    mpz_tdiv_q_2exp(rest, number, known->twos);
    mpz_tdiv_qr(rest, left, rest, known->odd);
    bool divides = mpz_sgn(left) == 0;
    mpz_clear(left);
    return divides;
}

struct decimal decimal_of_power(const mpz_t number, const mpz_t base, struct denominators *known,
                                struct work *work)
{
    struct decimal digits = {NULL, 0};
    if (known->in_vain)
        return digits;
    mpz_t odd, rest;
    mpz_inits(odd, rest, NULL);
    mpz_tdiv_q_2exp(odd, base, mpz_scan1(base, 0));
    size_t most = MOST_SLACK + mpz_sizeinbase(odd, 2);
    if (!take_known(rest, number, known, most)) {
        mp_bitcnt_t twos = mpz_scan1(number, 0);
        double odd_bits = (double)excess(mpz_sizeinbase(number, 2), twos + SLACK_BITS);
        uint64_t exponent = mpz_cmp_ui(odd, 1) > 0 ? (uint64_t)(odd_bits / log2_of(odd)) : 0;
        exponent -= mpz_sizeinbase(odd, 2) * ROUND <= SLACK_BITS ? exponent % ROUND : 0;
        known->twos = excess(twos, SLACK_BITS) / ROUND * ROUND;
        big_pow(known->odd, odd, exponent, work);
        known->in_vain = !take_known(rest, number, known, most);
        free(known->digits.limbs);
        known->digits = digits;
        if (!known->in_vain)
            build_digits(known, odd, exponent, work);
    }
    if (!known->in_vain)
        digits = times_short(known->digits, rest, known->zeros, work);
    mpz_clears(odd, rest, NULL);
    return digits;
}
