#include "client/numeral.h"

#include <ctype.h>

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
    numeral->shrinks = !span_take(text, "+") && span_take(text, "-");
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
