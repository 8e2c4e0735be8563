#include "client/styles/utf8.h"

#include <stdio.h>

/* Returns how many bytes follow the first one in the shortest encoding of the character. */
static unsigned tail_of(uint32_t character)
{
    return character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
}

uint32_t utf8_take(struct span *text)
{
    uint32_t first = (unsigned char)text->bytes[0];
    *text = span_after(*text, 1);
    if (first < 0xc0 || first >= 0xf8)
        return first;

    unsigned tail = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
    uint32_t character = first & 0x3fU >> tail;
    for (unsigned i = 0; i < tail; i++) {
        if (i == text->length || (text->bytes[i] & 0xc0) != 0x80)
            return first;
        character = character << 6 | (text->bytes[i] & 0x3f);
    }
    if (tail_of(character) != tail || character > 0x10ffff || (character & ~0x7ffU) == 0xd800)
        return first;
    *text = span_after(*text, tail);
    return character;
}

void utf8_print(uint32_t character)
{
    static const uint32_t marks[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned tail = tail_of(character);
    putchar_unlocked((int)(marks[tail] | character >> 6 * tail));
    while (tail-- > 0)
        putchar_unlocked((int)(0x80 | (character >> 6 * tail & 0x3f)));
}

void append_on_one_line(struct text *out, struct span text)
{
    while (text.length > 0) {
        const char *start = text.bytes;
        if (is_control(utf8_take(&text)))
            text_puts(out, " ");
        else
            text_append(out, start, (size_t)(text.bytes - start));
    }
}
