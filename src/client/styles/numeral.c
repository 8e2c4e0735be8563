#include "client/styles/numeral.h"

#include <ctype.h>
#include <float.h>

static bool take_figures(struct span *figures, struct span *text)
{
    *figures = *text;
    bool is_hex = span_take(text, "0x");
    size_t count = 0;
    for (; count < text->length; count++) {
        unsigned char c = (unsigned char)text->bytes[count];
        if (!(is_hex ? isxdigit(c) : isdigit(c) || c == '.'))
            break;
    }
    *text = span_after(*text, count);
    figures->length -= text->length;
    return count > 0;
}

static bool take_exponent(struct numeral *numeral, struct span *text)
{
    numeral->has_negative_exponent = !span_take(text, "+") && span_take(text, "-");
    while (text->length > 1 && span_take(text, "0"))
        continue;
    return take_figures(&numeral->exponent, text);
}

bool numeral_read(struct numeral *numeral, struct span text)
{
    *numeral = (struct numeral){.negative = span_take(&text, "-")};
    if (span_take(&text, "\\frac{"))
        return take_figures(&numeral->top, &text) && span_take(&text, "}{") &&
               take_figures(&numeral->bottom, &text) && span_is(text, "}");

    if (!take_figures(&numeral->top, &text))
        return false;
    numeral->is_hex = memchr(numeral->top.bytes, 'x', numeral->top.length) != NULL;
    if (span_take(&text, "/"))
        return take_figures(&numeral->bottom, &text) && text.length == 0;
    return (!span_take(&text, "e") || take_exponent(numeral, &text)) && text.length == 0;
}

static void read_real(mpfr_t real, struct span text)
{
    struct text copy = {0};
    text_append(&copy, text.bytes, text.length);
    text_append(&copy, "", 1);
    mpfr_set_str(real, copy.bytes, 0, MPFR_RNDN);
    text_clear(&copy);
}

void numeral_value(mpfr_t value, struct span text)
{
    MPFR_DECL_INIT(bottom, DBL_MANT_DIG);
    struct numeral numeral;
    if (!numeral_read(&numeral, text)) {
        mpfr_set_nan(value);
    } else if (numeral.bottom.length == 0) {
        read_real(value, text);
    } else {
        read_real(value, numeral.top);
        read_real(bottom, numeral.bottom);
        mpfr_div(value, value, bottom, MPFR_RNDN);
        mpfr_setsign(value, value, numeral.negative, MPFR_RNDN);
    }
}
