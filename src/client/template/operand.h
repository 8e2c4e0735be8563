/* Puts a value into the text of a request so that it is one operand there: d8+3 in 2*$w gives
 * 2*(d8+3). The value cannot always get brackets, because a total, a weight, a list and the parts
 * of a pool do not allow them. */
#ifndef NEW21_CLIENT_TEMPLATE_OPERAND_H
#define NEW21_CLIENT_TEMPLATE_OPERAND_H

#include "base/error.h"
#include "base/text.h"

/* Returns the letters, digits and underscores with which the text begins. */
static inline struct span first_name(struct span text)
{
    size_t length = 0;
    while (length < text.length && is_name_character(text.bytes[length]))
        length++;
    return (struct span){text.bytes, length};
}

/* Returns 1 for a bracket that opens, -1 for one that closes, and else 0. */
static inline int nesting_change(char c)
{
    return is_one_of(c, "({[") - is_one_of(c, ")}]");
}

/* Returns the length of the bracket at the start of the text with all that it holds, or 0 if that
 * bracket is never closed or closes nothing. Any other character has the length 1. */
size_t group_length(struct span text);

#define NOT_ONE_WORD                                                                               \
    "%s is not one number, die or word: leave out units, remarks and marks for thousands, and "    \
    "write a decimal with a point"

/* Checks that a cell, which must not be empty, is one number, die or word, so that it cannot reach
 * out of its place. */
bool check_operand(struct span cell, struct error *error);

/* Whether a value between these two texts is a whole word, item or argument, and so never needs
 * brackets. That holds for the $p in d{1:$p,0:rest}. */
bool is_delimited(struct span before, struct span after, bool in_brackets);

/* Appends a value to the line, in brackets if it needs them. `after` is the text that will follow
 * it, and `delimited` is what is_delimited() says of its place. */
void append_operand(struct text *line, struct span value, struct span after, bool delimited);

#endif
