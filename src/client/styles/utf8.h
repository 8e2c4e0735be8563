/* Reads and writes UTF-8, for the styles in which one invalid byte would spoil the whole output. */
#ifndef NEW21_CLIENT_STYLES_UTF8_H
#define NEW21_CLIENT_STYLES_UTF8_H

#include "base/text.h"

/* Removes and returns the first character of a text, which must not be empty. A byte that begins no
 * valid character is read as Latin-1. */
uint32_t utf8_take(struct span *text);

void utf8_print(uint32_t character);

/* Appends the text, with a space for each control character. */
void append_on_one_line(struct text *out, struct span text);

static inline bool is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

#endif
