/* Dixon's method lifts one digit for each word of b, and each lift passes over all of b. So if b
 * has only a few entries and they are long, it is quicker to solve for each entry alone with a 1 in
 * its place, and to add up multiples of those short solutions. */
#include "engine/chain/dixon.h"

#include "number/big.h"

/* x / den += entry * column / column_den. This overwrites `entry` and `column_den`. */
static void add_multiple(struct poly x, mpz_t den, mpz_t entry, struct poly column,
                         mpz_t column_den, struct work *work)
{
    mpz_t common;
    mpz_init(common);
    mpz_gcd(common, entry, column_den);
    mpz_divexact(entry, entry, common);
    mpz_divexact(column_den, column_den, common);

    mpz_gcd(common, den, column_den);
    mpz_divexact(column_den, column_den, common);
    mpz_divexact(common, den, common);
    big_mul(entry, entry, common, work);
    big_mul(den, den, column_den, work);
    bool is_longer = mpz_cmp_ui(column_den, 1) > 0;
    for (size_t i = 0; i < x.length && !work_stopped(work); i++) {
        if (is_longer)
            big_mul(x.at[i], x.at[i], column_den, work);
        big_addmul(x.at[i], entry, column.at[i], work);
    }
    mpz_clear(common);
}

bool cancel_common_factor(struct poly nums, mpz_t den, struct meter *meter)
{
    mpz_t common;
    mpz_init_set(common, den);
    bool going = meter_spend(meter, cost_gcd(log2_of(den)), 0);
    for (size_t i = 0; i < nums.length && mpz_cmp_ui(common, 1) > 0 && going; i++) {
        mpz_gcd(common, common, nums.at[i]);
        going = meter_spend(meter, 2 * cost_divide(bits_of(nums.at[i]), log2_of(common)), 0);
    }
    for (size_t i = 0; i < nums.length && mpz_cmp_ui(common, 1) > 0 && going; i++) {
        mpz_divexact(nums.at[i], nums.at[i], common);
        going = meter_spend(meter, 0, 0);
    }
    mpz_divexact(den, den, common);
    mpz_clear(common);
    return going;
}

static bool superpose(struct poly b, mpz_t den, const struct exact_system *system, double b_bits)
{
    enum { PASSES = 2 }; /* One makes the multiples, and one extends them. */
    struct meter *meter = system->residues->meter;
    double bytes = bytes_of_numbers((double)b.length, b_bits);
    bool going = meter_spend(meter, 0, bytes);
    struct poly x = poly_new(b.length), column = poly_new(b.length);
    mpz_t column_den;
    mpz_init(column_den);
    mpz_set_ui(den, 1);
    for (size_t entry = 0; entry < b.length && going; entry++) {
        if (mpz_sgn(b.at[entry]) == 0)
            continue;
        for (size_t i = 0; i < b.length; i++)
            mpz_set_ui(column.at[i], i == entry);
        going =
            dixon_solve(column, column_den, system) &&
            meter_spend(meter,
                        PASSES * (double)b.length * cost_multiply(b_bits, log2_of(column_den)), 0);
        if (going)
            add_multiple(x, den, b.at[entry], column, column_den, meter->work);
    }
    going = going && cancel_common_factor(x, den, meter);
    for (size_t i = 0; i < b.length; i++)
        mpz_swap(b.at[i], x.at[i]);
    mpz_clear(column_den);
    poly_free(column);
    poly_free(x);
    return going && meter_spend(meter, 0, -bytes);
}

/* The product of the totals bounds a solution's denominator. Lifting needs twice its bits. */
bool solve_exactly(struct poly b, mpz_t den, const struct exact_system *system)
{
    double entries = 0, b_bits = 0, den_bits = 0;
    for (uint32_t i = 0; i < system->block.size; i++) {
        entries += mpz_sgn(b.at[i]) != 0;
        b_bits = fmax(b_bits, bits_of(b.at[i]));
        den_bits += bits_of(edges_at(system->order, system->block.first + i).total) - 1;
    }
    return entries * (2 * den_bits + GMP_NUMB_BITS) < b_bits ? superpose(b, den, system, b_bits)
                                                             : dixon_solve(b, den, system);
}
