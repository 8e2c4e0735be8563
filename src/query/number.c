#include "query/number.h"

#include "game/question.h"
#include "number/big.h"
#include "query/words.h"

#include <stdlib.h>

/* Returns a b + c, or UINT64_MAX if that overflows. UINT64_MAX lies past every bound. */
static uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c)
{
    uint64_t result;
    if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result))
        return UINT64_MAX;
    return result;
}

static uint64_t times_power(uint64_t factor, uint64_t base, uint64_t exponent)
{
    for (uint64_t i = 0; i < exponent && i < 64; i++)
        factor = multiply_add(factor, base, 0);
    return factor;
}

static bool take_grouped(uint64_t *number, struct span *text, bool underscores)
{
    size_t i = 0;
    *number = 0;
    for (; i < text->length; i++) {
        if (is_digit(text->bytes[i]))
            *number = multiply_add(*number, 10, (uint64_t)(text->bytes[i] - '0'));
        else if (!(underscores && text->bytes[i] == '_' && i > 0 && i + 1 < text->length &&
                   is_digit(text->bytes[i + 1])))
            break;
    }
    *text = span_after(*text, i);
    return i > 0;
}

bool take_digits(uint64_t *number, struct span *text)
{
    return take_grouped(number, text, false);
}

bool check_leading_zero(struct span text, struct error *error)
{
    if (text.length > 1 && text.bytes[0] == '0' &&
        (is_digit(text.bytes[1]) || text.bytes[1] == '_'))
        return FAIL(error, ERROR_SYNTAX,
                    "%s has a leading zero: a comma or space separates numbers, so write a "
                    "thousand as 1000, 1_000 or 1e3",
                    QUOTE(text));
    return true;
}

/* Appends the digits after a point to the number, without their trailing zeros, and sets `places`
 * to how many it appended. Returns how many digits it took, trailing zeros included. */
static size_t take_decimals(uint64_t *number, uint64_t *places, struct span *text)
{
    size_t length = 0;
    for (; length < text->length && is_digit(text->bytes[length]); length++)
        *places = text->bytes[length] == '0' ? *places : length + 1;
    for (size_t i = 0; i < *places; i++)
        *number = multiply_add(*number, 10, (uint64_t)(text->bytes[i] - '0'));
    *text = span_after(*text, length);
    return length;
}

enum ratio_kind take_ratio(struct ratio *ratio, struct span *text)
{
    size_t length = text->length;
    uint64_t places = 0;
    ratio->den = 1;
    bool has_digits = take_digits(&ratio->num, text);
    size_t whole_length = length - text->length;
    if (has_digits && span_take(text, "/")) {
        has_digits = take_digits(&ratio->den, text);
    } else {
        if (span_take(text, "."))
            has_digits = take_decimals(&ratio->num, &places, text) > 0;
        uint64_t more = 0;
        if (span_take(text, "e-")) /* as spreadsheets save a small chance */
            has_digits = take_digits(&more, text) && has_digits;
        places += lesser(more, UINT32_MAX);
        ratio->den = times_power(span_take(text, "%") ? 100 : 1, 10, places);
    }
    if (ratio->num < UINT64_MAX && ratio->den < UINT64_MAX && ratio->den > 0) {
        uint64_t common = gcd_of_words(ratio->num, ratio->den);
        *ratio = (struct ratio){ratio->num / common, ratio->den / common};
    }
    return !has_digits                             ? RATIO_NONE
           : length - text->length == whole_length ? RATIO_WHOLE
                                                   : RATIO_CHANCE;
}

/* Takes a power, decimals or an exponent that follow the first digits. A spreadsheet saves 7000
 * as 7.000E+03 or 7000.0. */
static bool take_scale(uint64_t *number, struct span *text)
{
    uint64_t places = 0;
    uint64_t exponent = 0;
    if (span_take(text, "^")) {
        bool whole = take_digits(&exponent, text);
        *number = times_power(1, *number, exponent);
        return whole;
    }
    if (span_take(text, ".")) {
        /* With three digits and no exponent, the point may as well mark thousands. */
        size_t length = take_decimals(number, &places, text);
        if (length == 0 || (length == 3 && text->length == 0))
            return false;
    }
    if ((span_take(text, "e+") || span_take(text, "e")) && !take_digits(&exponent, text))
        return false;
    if (exponent < places)
        return false;
    *number = times_power(*number, 10, exponent - places);
    return true;
}

static bool read_number(uint64_t *number, struct span text, bool sum)
{
    if (!take_grouped(number, &text, true) || (text.length > 0 && !take_scale(number, &text)))
        return false;

    uint64_t part;
    bool minus = sum && span_take(&text, "-");
    if (minus || (sum && span_take(&text, "+"))) {
        if (!take_grouped(&part, &text, true))
            return false;
        if (!minus)
            *number = multiply_add(*number, 1, part);
        else if (*number < UINT64_MAX)
            *number = *number > part ? *number - part : 0;
    }
    return text.length == 0;
}

/* Reads the number that follows the first `signs` bytes of the text. An error quotes all of it. */
static bool parse_size(uint64_t *number, struct span text, size_t signs,
                       const struct bounds *bounds, struct error *error)
{
    struct span digits = span_after(text, signs);
    if (read_short(number, digits) && *number >= bounds->least && *number <= bounds->most)
        return true;
    bool negative = span_take(&digits, "-");
    if (!check_leading_zero(digits, error))
        return false;
    if (!read_number(number, digits, bounds->sum))
        return FAIL(
            error, ERROR_SYNTAX,
            "%s is %s, which is not a whole number: write one as 1000000, 1_000_000, 1e6 or "
            "10^6",
            bounds->name, QUOTE(text));
    if (negative || *number < bounds->least || *number > bounds->most)
        return FAIL(error, ERROR_RANGE, "%s is %s, which is %s: it runs from %s", bounds->name,
                    QUOTE(text),
                    negative                               ? "negative"
                    : signs > 0 || *number < bounds->least ? "too small"
                                                           : "too large",
                    bounds->in_words);
    return true;
}

bool parse_number(uint64_t *number, struct span text, const struct bounds *bounds,
                  struct error *error)
{
    return parse_size(number, text, 0, bounds, error);
}

bool read_seconds(double *seconds, struct span text)
{
    struct text copy = {0};
    text_append(&copy, text.bytes, text.length);
    text_append(&copy, "", 1);
    char *end;
    *seconds = strtod(copy.bytes, &end);
    bool whole = end == copy.bytes + text.length;
    text_clear(&copy);
    return whole && *seconds >= 0.001 && *seconds <= 1e9;
}

bool split_range(struct span *low, struct span *high, struct span text)
{
    *low = *high = text;
    for (size_t i = 1; i < text.length; i++) {
        if (text.bytes[i] == '.' && text.bytes[i - 1] == '.') {
            low->length = i - 1;
            *high = span_after(text, i + 1);
            return true;
        }
    }
    return false;
}

bool parse_signed(int64_t *number, struct span text, const char *name, struct error *error)
{
    bool negative = text.length > 0 && text.bytes[0] == '-';
    uint64_t magnitude = 0;
    const struct bounds bounds = {name, 0, MAX_TOTAL, "-10^18 to 10^18", false};
    if (!parse_size(&magnitude, text, negative, &bounds, error))
        return false;
    *number = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}
