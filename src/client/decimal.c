#include "client/decimal.h"

#include "game/question.h"
#include "query/number.h"

bool decimal_read(int128 *decimal, struct span text)
{
    static const struct bounds whole = {"", 0, MAX_TOTAL, "", false};
    int sign = !span_take(&text, "+") && span_take(&text, "-") ? -1 : 1;
    struct ratio ratio = {0, 1};
    struct error ignored;
    if (!parse_number(&ratio.num, text, &whole, &ignored) &&
        (take_ratio(&ratio, &text) != RATIO_CHANCE || text.length > 0 || ratio.num == UINT64_MAX ||
         ratio.den == 0 || DECIMAL_ONE % ratio.den != 0))
        return false;
    *decimal = sign * (DECIMAL_ONE / ratio.den) * ratio.num;
    return divide_up(ratio.num, ratio.den) <= MAX_TOTAL;
}

int128 decimal_of_label(struct span label)
{
    int sign = span_take(&label, "-") ? -1 : 1;
    uint64_t num, den = 1;
    if (!take_digits(&num, &label))
        return 0;
    if (span_take(&label, "/"))
        take_digits(&den, &label);
    return sign * DECIMAL_ONE * num / greater(den, 1);
}

static void write_digits(struct text *out, uint128 number, long exponent)
{
    if (number >= 10 || exponent < 0)
        write_digits(out, number / 10, exponent + 1);
    text_puts(out, exponent == -1 ? "." : "");
    text_append(out, &"0123456789"[number % 10], 1);
}

void write_scaled(struct text *out, int128 number, long exponent)
{
    for (; exponent < 0 && number % 10 == 0; exponent++)
        number /= 10;
    text_puts(out, number < 0 ? "-" : "");
    write_digits(out, (uint128)(number < 0 ? -number : number), exponent);
    for (; exponent > 0 && number != 0; exponent--)
        text_puts(out, "0");
}
