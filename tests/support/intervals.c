#include "support/intervals.h"

#include "base/integer.h"
#include "support/check.h"

void point_of(mpq_t point, const struct value *value, int side)
{
    assert_true(mpz_sgn(value->den) > 0 && mpz_sgn(value->radius) >= 0);
    mpz_mul_si(mpq_numref(point), value->radius, side);
    mpz_add(mpq_numref(point), mpq_numref(point), value->num);
    mpq_set_den(point, value->den);
    mpq_canonicalize(point);
}

bool value_holds(const struct value *value, const mpq_t truth)
{
    mpz_t miss, slack;
    mpz_inits(miss, slack, NULL);
    mpz_mul(miss, value->num, mpq_denref(truth));
    mpz_submul(miss, value->den, mpq_numref(truth));
    mpz_abs(miss, miss);
    mpz_mul(slack, value->radius, mpq_denref(truth));
    bool holds = mpz_sgn(value->den) > 0 && mpz_cmp(miss, slack) <= 0;
    mpz_clears(miss, slack, NULL);
    return holds;
}

void random_integer(mpz_t integer, uint64_t bits)
{
    uint64_t longest_run = random_up_to(64);
    mpz_set_ui(integer, 0);
    while (bits > 0) {
        uint64_t run = lesser(random_between(1, longest_run), bits);
        uint64_t bit = random_between(0, 1);
        mpz_add_ui(integer, integer, bit);
        mpz_mul_2exp(integer, integer, run);
        mpz_sub_ui(integer, integer, bit);
        bits -= run;
    }
}
