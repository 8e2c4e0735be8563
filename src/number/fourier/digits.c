/* From limbs to the coefficients of the Fourier transform, and back.
 *
 * A product has fewer than 8 size digits, so it is known from its remainder modulo z^(8 size) + 1.
 * For real digits that follows from the remainder modulo z^(4 size) - i. So the lower half of the
 * limbs goes into the real parts of the points, and the upper half into the imaginary parts. */
#include "number/fourier/fourier.h"

#ifdef __x86_64__

#include "number/fourier/cooley_tukey.h"

#include <string.h>

/* The digits of a decimal limb have the place values 1, 10^5, 10^10 and 10^15, which are not the
 * powers of z = 10^(19/4). So digit j has the weight 10^(j/4) (Crandall and Fagin). */
static const lanes WEIGHTS = {1, 1.7782794100389228012, 3.1622776601683793320,
                              5.6234132519034908039};

/* The four digits of limb k, in a transform with `size` points. */
INLINE lanes *digits_of(point *x, size_t size, size_t k)
{
    return k < size ? &x[k].re : &x[k - size].im;
}

/* Each digit is read as a signed number, and a negative one carries 1 to the next. So no magnitude
 * is above 2^15, but for the last digit of all, which cannot carry and may reach 2^16. */
INLINE void read_binary(point *x, size_t size, const uint64_t *limbs, size_t count)
{
    __m128i before = _mm_setzero_si128();
    for (size_t k = 0; k < count; k++) {
        __m128i digits = _mm_cvtepi16_epi32(_mm_loadl_epi64((const void *)(limbs + k)));
        __m128i signs = _mm_srai_epi32(digits, 31);
        *digits_of(x, size, k) =
            _mm256_cvtepi32_pd(_mm_sub_epi32(digits, _mm_alignr_epi8(signs, before, 12)));
        before = signs;
    }
    *digits_of(x, size, count - 1) += (lanes){0, 0, 0, limbs[count - 1] >> 63 ? 0x1p16 : 0};
}

/* The nearest whole number to x / divisor. The reciprocal is rounded, so a quotient that is within
 * a relative 2^-53 of a tie may go either way. */
INLINE lanes nearest_quotient(lanes x, double divisor)
{
    return rounded_product(x, _mm256_set1_pd(1 / divisor));
}

INLINE lanes rest_of(lanes x, lanes quotient, double divisor)
{
    return _mm256_fnmadd_pd(quotient, _mm256_set1_pd(divisor), x);
}

/* Four limbs at a time. The lower three digits of a limb have magnitudes of at most 10^5 / 2, and
 * the last is at most 10^4. */
INLINE void read_decimal(point *x, size_t size, const uint64_t *limbs, size_t count)
{
    for (size_t k = 0; k < count; k += 4) {
        word_lanes four = {0};
        if (k + 4 <= count)
            memcpy(&four, limbs + k, sizeof four);
        else
            memcpy(&four, limbs + k, (count - k) * sizeof *limbs);
        lanes high = high_half(four), low = low_half(four);
        lanes upper = nearest_quotient(high + low, 1e10), lower = rest_of(high, upper, 1e10) + low;
        lanes b = nearest_quotient(lower, 1e5), a = rest_of(lower, b, 1e5);
        lanes d = nearest_quotient(upper, 1e5), c = rest_of(upper, d, 1e5);
        transpose(&a, &b, &c, &d);
        lanes *to = digits_of(x, size, k); /* The next limbs lie a point, or two vectors, apart. */
        to[0] = a * WEIGHTS, to[2] = b * WEIGHTS, to[4] = c * WEIGHTS, to[6] = d * WEIGHTS;
    }
}

TARGET static void evaluate(uint64_t *values, size_t length, enum radix radix,
                            struct operand operand)
{
    point *x = (void *)values;
    size_t size = length / 2;
    for (size_t k = operand.count; k < length; k++)
        *digits_of(x, size, k) = (lanes){0};
    if (radix == BINARY)
        read_binary(x, size, operand.coefficients, operand.count);
    else
        read_decimal(x, size, operand.coefficients, operand.count);
    fourier_forward(x, size);
}

TARGET static void multiply(uint64_t *values, size_t length, const uint64_t *a, const uint64_t *b,
                            double factor, bool adding)
{
    point *sum = (void *)values;
    const point *x = (const void *)a, *y = (const void *)b;
    lanes by = _mm256_set1_pd(factor);
    for (size_t i = 0; i < length / 2; i++) {
        point product = times(load_point(x + i), load_point(y + i));
        point before = adding ? load_point(sum + i) : (point){{0}, {0}};
        sum[i].re = _mm256_fmadd_pd(product.re, by, before.re);
        sum[i].im = _mm256_fmadd_pd(product.im, by, before.im);
    }
}

/* The digits of a result may be negative, and only positive ones are easy to carry. So each digit
 * borrows LOAN from the digit above, which is worth LOAN times its own radix. The first carry makes
 * up for what the lowest digit lends, and the last carry repays what the highest digit borrows.
 *
 * A digit thus gains LOAN (radix - 1), which is more than 2^52 / 53. That is above every magnitude,
 * because fourier_error() counts more than 53 units of the largest, and is below a half. With its
 * gain, a binary digit is below 2^48, and a decimal one is below 2^50. */
#define BINARY_LOAN 0x1p31
#define DECIMAL_LOAN 0x1p33

/* Four limbs of a result, each as low + high times the radix. */
struct columns {
    word_lanes low, high;
};

/* Rounds the digits of four limbs, and leaves them in the mantissas of 2^52. digits[j] holds digit
 * j of each limb. */
INLINE void round_digits(lanes digits[4], const lanes *from, lanes scale, lanes gain)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        digits[i] = _mm256_fmadd_pd(from[2 * i], scale, gain + 0x1p52);
    transpose(&digits[0], &digits[1], &digits[2], &digits[3]);
}

INLINE struct columns binary_columns(const lanes *from, lanes scale)
{
    lanes digits[4];
    round_digits(digits, from, scale, _mm256_set1_pd(BINARY_LOAN * (0x1p16 - 1)));
    /* The shifts drop the exponents. */
    word_lanes lower = mantissa_of(digits[0]) + ((word_lanes)digits[1] << 16);
    word_lanes upper = mantissa_of(digits[2]) + ((word_lanes)digits[3] << 16);
    return (struct columns){lower + (upper << 32), (upper + (lower >> 32)) >> 32};
}

/* Divides a whole number below 2^50, leaves the remainder in it, and returns the quotient. */
INLINE lanes carry_from(lanes *digit, double radix)
{
    lanes quotient = nearest_quotient(*digit - (radix - 1) / 2, radix);
    *digit = rest_of(*digit, quotient, radix);
    return quotient;
}

INLINE struct columns decimal_columns(const lanes *from, lanes scale)
{
    lanes digits[4];
    round_digits(digits, from, scale, DECIMAL_LOAN * ((lanes){1e5, 1e5, 1e5, 1e4} - 1));
    lanes a = digits[0] - 0x1p52, b = digits[1] - 0x1p52;
    lanes c = digits[2] - 0x1p52, d = digits[3] - 0x1p52;
    b += carry_from(&a, 1e5);
    c += carry_from(&b, 1e5);
    d += carry_from(&c, 1e5);
    word_lanes high = mantissa_of(carry_from(&d, 1e4) + 0x1p52);
    word_lanes lower = mantissa_of(b * 1e5 + (a + 0x1p52));
    word_lanes upper = mantissa_of(d * 1e5 + (c + 0x1p52));
    /* 10^10 is 5^10 2^10. */
    word_lanes fives = (word_lanes)_mm256_mul_epu32((__m256i)upper, _mm256_set1_epi64x(9765625));
    return (struct columns){lower + (fives << 10), high};
}

/* Adds `low` and the carry to a limb, and returns what overflows. */
INLINE uint64_t add_column(uint64_t *limb, enum radix radix, uint64_t low, uint64_t carry)
{
    if (radix == BINARY) {
        uint64_t over = __builtin_add_overflow(*limb, low, &low);
        return over + __builtin_add_overflow(low, carry, limb);
    }
    uint64_t over = low >= DECIMAL_RADIX - *limb;
    *limb += low - (-over & DECIMAL_RADIX) + carry;
    if (__builtin_expect(*limb < DECIMAL_RADIX, 1))
        return over;
    *limb -= DECIMAL_RADIX;
    return over + 1;
}

INLINE int64_t add_columns(uint64_t *limbs, size_t count, enum radix radix, point *x, size_t size)
{
    enum { RUN = 16 };
    lanes scale = 1 / (4 * (double)size * (radix == BINARY ? _mm256_set1_pd(1) : WEIGHTS));
    uint64_t loan = (uint64_t)(radix == BINARY ? BINARY_LOAN : DECIMAL_LOAN), carry = loan;
    for (size_t k = 0; k < count; k += RUN) {
        uint64_t low[RUN], high[RUN];
        const lanes *from = digits_of(x, size, k);
#pragma GCC unroll 4
        for (size_t i = 0; i < RUN; i += 4) {
            struct columns four =
                (radix == BINARY ? binary_columns : decimal_columns)(from + 2 * i, scale);
            memcpy(low + i, &four.low, sizeof four.low);
            memcpy(high + i, &four.high, sizeof four.high);
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < lesser(RUN, count - k); i++)
            carry = high[i] + add_column(limbs + k + i, radix, low[i], carry);
    }
    return (int64_t)(carry - loan);
}

TARGET static int64_t add_to(uint64_t *limbs, size_t count, enum radix radix, uint64_t *values,
                             size_t length)
{
    point *x = (void *)values;
    fourier_backward(x, length / 2);
    return radix == BINARY ? add_columns(limbs, count, BINARY, x, length / 2)
                           : add_columns(limbs, count, DECIMAL, x, length / 2);
}

const struct fourier avx2_fourier = {evaluate, multiply, add_to, .level_seconds = 0.35e-9};

#endif
