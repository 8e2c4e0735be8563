#include "client/styles/svg/lettering.h"

#include "client/styles/utf8.h"

#include <math.h>
#include <stdio.h>

/* These are about the widths of DejaVu Sans, in ems. The scripts from U+1100 on have square
 * letters. */
static double ems_of(uint32_t c)
{
    if (c >= 0x80)
        return c < 0x1100 ? 0.7 : 1.1;
    return is_one_of((char)c, " !'(),-./:;I[]fijlrt") ? 0.38
           : is_one_of((char)c, "#%&*+<=>@MW^mw~")    ? 0.92
                                                      : 0.65;
}

double width_of(struct span text, double size)
{
    double ems = 0;
    while (text.length > 0)
        ems += ems_of(utf8_take(&text));
    return ems * size;
}

double widest_of(const struct string_set *texts)
{
    double widest = 0;
    for (uint32_t i = 0; i < texts->count; i++)
        widest = fmax(widest, width_of(string_at(texts, i), SMALL_TYPE));
    return widest;
}

void print_lettering(struct span text, double size, double room)
{
    bool is_cut = width_of(text, size) > room;
    for (double left = room / size - 1; text.length > 0;) {
        uint32_t c = utf8_take(&text);
        left -= ems_of(c);
        if (is_cut && left < 0)
            break;
        if (c == '&' || c == '<' || c == '>')
            printf("&%s;", c == '&' ? "amp" : c == '<' ? "lt" : "gt");
        else /* XML has no way to write most controls, U+FFFE or U+FFFF. */
            utf8_print(is_control(c) || (c | 1) == 0xffff ? ' ' : c);
    }
    fputs(is_cut ? "&#8230;" : "", stdout);
}
