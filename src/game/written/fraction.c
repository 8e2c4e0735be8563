#include "game/written/fraction.h"

#include "number/big.h"

#include <inttypes.h>

void fraction_write(struct text *out, struct fraction value)
{
    text_puts(out, value.num < 0 ? "-" : "");
    text_append_number(out, (uint64_t)imaxabs(value.num));
    if (value.den > 1)
        text_printf(out, "/%" PRId64, value.den);
}

/* Euclid's algorithm runs until both numbers fit a word. */
static uint128 double_word_gcd(uint128 a, uint128 b)
{
    while (b && (a | b) >> 64) {
        uint128 rest = a % b;
        a = b;
        b = rest;
    }
    return b ? gcd_of_words((uint64_t)a, (uint64_t)b) : a;
}

static enum play_error reduce(struct fraction *result, int128 num, int128 den)
{
    uint128 top = (uint128)(num < 0 ? -num : num);
    uint128 bottom = (uint128)(den < 0 ? -den : den);
    uint128 common = bottom == 1 ? 1 : double_word_gcd(top, bottom);
    if (common > 1) {
        top /= common;
        bottom /= common;
    }
    if (top > MAX_MAGNITUDE || bottom > MAX_MAGNITUDE)
        return bottom == 1 ? PLAY_VALUE_TOO_LARGE : PLAY_FRACTION_TOO_LONG;
    int64_t sign = (num < 0) == (den < 0) ? 1 : -1;
    *result = (struct fraction){sign * (int64_t)top, (int64_t)bottom};
    return PLAY_OK;
}

static int128 floor_quotient(int128 a, int128 b)
{
    int128 quotient = a / b;
    return quotient - (quotient * b != a && (a < 0) != (b < 0));
}

/* A shortcut for the three ways to divide whole numbers, none of which can overflow. */
static struct fraction divide_wholes(enum operator op, int64_t a, int64_t b)
{
    if (op == DIVIDE) {
        int64_t common = (int64_t)gcd_of_words((uint64_t)imaxabs(a), (uint64_t)imaxabs(b));
        common = b < 0 ? -common : common;
        return (struct fraction){a / common, b / common};
    }
    int64_t quotient = a / b - (a % b != 0 && (a < 0) != (b < 0));
    return whole_number(op == MODULO ? a - b * quotient : quotient);
}

/* We write a = left/den and b = right/den. These three are at most 10^36, so a sum of two fits. */
enum play_error fraction_apply(struct fraction *result, enum operator op, struct fraction a,
                               struct fraction b)
{
    int128 left = (int128)a.num * b.den;
    int128 right = (int128)b.num * a.den;
    int128 den = (int128)a.den * b.den;
    bool divides = op == DIVIDE || op == FLOOR_DIVIDE || op == MODULO;
    if (divides && b.num == 0)
        return PLAY_DIVIDES_BY_ZERO;
    if (divides && den == 1) {
        *result = divide_wholes(op, a.num, b.num);
        return PLAY_OK;
    }
    switch (op) {
    case ADD:
        return reduce(result, left + right, den);
    case SUBTRACT:
        return reduce(result, left - right, den);
    case MULTIPLY:
        return reduce(result, (int128)a.num * b.num, den);
    case DIVIDE:
        return reduce(result, left, right);
    case FLOOR_DIVIDE:
        return reduce(result, floor_quotient(left, right), 1);
    case MODULO:
        return reduce(result, left - right * floor_quotient(left, right), den);
    default:
        *result = fraction_extreme(op, a, b);
        return PLAY_OK;
    }
}
