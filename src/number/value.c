#include "number/value.h"

void value_init(struct value *value)
{
    mpz_inits(value->num, value->den, value->radius, NULL);
    value->primes = NULL;
}

void value_clear(struct value *value)
{
    mpz_clears(value->num, value->den, value->radius, NULL);
}

void value_set(struct value *value, const struct value *from)
{
    mpz_set(value->num, from->num);
    mpz_set(value->den, from->den);
    mpz_set(value->radius, from->radius);
    value->primes = from->primes;
}

void value_set_whole(struct value *value, uint64_t whole)
{
    mpz_set_ui(value->num, whole);
    mpz_set_ui(value->den, 1);
    mpz_set_ui(value->radius, 0);
}

void value_affine(struct value *value, int64_t factor, uint64_t term)
{
    mpz_mul_si(value->num, value->num, factor);
    mpz_addmul_ui(value->num, value->den, term);
    mpz_mul_si(value->radius, value->radius, factor < 0 ? -factor : factor);
}

void value_scale(struct value *value, const mpz_t num, const mpz_t den)
{
    big_mul(value->num, value->num, num, NULL);
    big_mul(value->radius, value->radius, num, NULL);
    big_mul(value->den, value->den, den, NULL);
    if (value->primes && !mpz_divisible_p(value->primes, den))
        value->primes = NULL;
}

/* If x and y have the radii r and s, their product has the radius r (|y| + s) + |x| s. */
void value_multiply(struct value *value, const struct value *by)
{
    mpz_t size, radius;
    mpz_inits(size, radius, NULL);
    mpz_abs(size, by->num);
    mpz_add(size, size, by->radius);
    big_mul(radius, value->radius, size, NULL);
    mpz_abs(size, value->num);
    big_addmul(radius, size, by->radius, NULL);
    mpz_swap(value->radius, radius);
    big_mul(value->num, value->num, by->num, NULL);
    big_mul(value->den, value->den, by->den, NULL);
    if (value->primes != by->primes)
        value->primes = NULL;
    mpz_clears(size, radius, NULL);
}

/* The radius is r (2 |x| + r), which takes one product less. */
void value_square(struct value *value)
{
    mpz_t width;
    mpz_init(width);
    mpz_abs(width, value->num);
    mpz_mul_2exp(width, width, 1);
    mpz_add(width, width, value->radius);
    big_mul(value->radius, value->radius, width, NULL);
    big_mul(value->num, value->num, value->num, NULL);
    big_mul(value->den, value->den, value->den, NULL);
    mpz_clear(width);
}

/* Gives two values one denominator. Exact denominators are powers of one base, so the smaller
 * usually divides the larger. */
static void share_denominator(struct value *smaller, struct value *larger)
{
    mpz_srcptr primes = smaller->primes == larger->primes ? larger->primes : NULL;
    mpz_t factor, rest;
    mpz_inits(factor, rest, NULL);
    mpz_tdiv_qr(factor, rest, larger->den, smaller->den);
    if (mpz_sgn(rest)) {
        mpz_set(factor, larger->den);
        value_scale(larger, smaller->den, smaller->den);
    }
    big_mul(smaller->num, smaller->num, factor, NULL);
    big_mul(smaller->radius, smaller->radius, factor, NULL);
    mpz_set(smaller->den, larger->den);
    smaller->primes = larger->primes = primes;
    mpz_clears(factor, rest, NULL);
}

void value_subtract(struct value *value, struct value *other)
{
    if (mpz_cmp(value->den, other->den) < 0)
        share_denominator(value, other);
    else
        share_denominator(other, value);
    mpz_sub(value->num, value->num, other->num);
    mpz_add(value->radius, value->radius, other->radius);
}

void value_set_end(struct value *exact, const struct value *value, enum end end)
{
    value_end(exact->num, value, end);
    mpz_set(exact->den, value->den);
    mpz_set_ui(exact->radius, 0);
}

int value_compare_end(const struct value *value, enum end end, const struct value *exact)
{
    mpz_t difference;
    mpz_init(difference);
    value_end(difference, value, end);
    if (mpz_cmp(value->den, exact->den) == 0) {
        mpz_sub(difference, difference, exact->num);
    } else {
        big_mul(difference, difference, exact->den, NULL);
        big_submul(difference, exact->num, value->den, NULL);
    }
    int sign = mpz_sgn(difference);
    mpz_clear(difference);
    return sign;
}

void column_init(struct column *column, size_t rows)
{
    column->nums = poly_new(rows);
    mpz_init_set_ui(column->den, 1);
    mpz_init(column->radius);
    column->primes = NULL;
}

void column_clear(struct column *column)
{
    poly_free(column->nums);
    mpz_clears(column->den, column->radius, NULL);
}

void column_blur(struct column *column, const struct arithmetic *arith)
{
    if (arith->kind == ARITH_FIXED)
        mpz_cdiv_q_2exp(column->radius, column->den, arith->precision);
}

void column_get(struct value *value, const struct column *column, size_t row)
{
    mpz_set(value->num, column->nums.at[row]);
    mpz_set(value->den, column->den);
    mpz_set(value->radius, column->radius);
    value->primes = column->primes;
}
