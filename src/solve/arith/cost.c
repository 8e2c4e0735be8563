#include "solve/arith/cost.h"

#include "base/alloc.h"
#include "base/integer.h"

/* The constants down to DECIMAL are what `make calibrate` measures, in nanoseconds. The tables
 * give the time for each limb of an operand of 1, 2, 4, 8... limbs. */
static const double CALL = 7;
static const double LIMB = 0.6;
static const double ALLOCATION = 30;
static const double MULTIPLY[] = {8,   5,   5,   7,   13,  22,  35,  52,  74,  104, 135,
                                  180, 225, 270, 300, 340, 380, 420, 480, 560, 620};
static const double DECIMAL[] = {40,  40,  40,   42,   50,   68,   90,   130,  190,  270, 390,
                                 550, 760, 1020, 1350, 1700, 2100, 2600, 3200, 3800, 4500};

static const double NANOSECOND = 1e-9;

static double limbs(double bits)
{
    return bits / 64 + 1;
}

static double look_up(const double *table, size_t length, double count)
{
    if (count >= (double)(UINT64_C(1) << (length - 1)))
        return table[length - 1] * pow(log2(count) / (double)(length - 1), 3);
    unsigned below = bit_length((uint64_t)count | 1) - 1;
    double fraction = count / (double)(UINT64_C(1) << below) - 1;
    return table[below] + fraction * (table[below + 1] - table[below]);
}

double cost_linear(double bits)
{
    return (CALL + LIMB * limbs(bits)) * NANOSECOND;
}

double cost_fresh(double bits)
{
    return ALLOCATION * NANOSECOND + cost_linear(bits);
}

double cost_multiply(double a_bits, double b_bits)
{
    double shorter = a_bits < b_bits ? a_bits : b_bits;
    double longer = a_bits + b_bits - shorter;
    if (shorter <= 64)
        return cost_linear(longer);
    double each = look_up(MULTIPLY, COUNT_OF(MULTIPLY), limbs(shorter));
    /* Operands of unequal length gain a little on a row of balanced products. */
    return (CALL + each * limbs(0.75 * longer + 0.25 * shorter)) * NANOSECOND;
}

double cost_square(double bits)
{
    return 0.7 * cost_multiply(bits, bits);
}

double cost_divide(double quotient_bits, double divisor_bits)
{
    return 2.3 * cost_multiply(quotient_bits, divisor_bits);
}

double cost_power(double bits)
{
    return cost_fresh(bits) + 1.7 * cost_square(bits / 2);
}

double cost_decimal(double bits)
{
    return look_up(DECIMAL, COUNT_OF(DECIMAL), limbs(bits)) * limbs(bits) * NANOSECOND;
}

double bytes_of_numbers(double count, double bits)
{
    return count * (48 + bits / 8);
}

double bytes_to_multiply(double product_bits)
{
    return 4.5 * product_bits / 8;
}
