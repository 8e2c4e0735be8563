#include "client/clues.h"

#include <ctype.h>
#include <limits.h>

static bool is_lone_prob(struct span line)
{
    span_take(&line, "exact ");
    bool is_lone = span_take(&line, "prob ");
    for (size_t i = 0; is_lone && i < line.length; i++)
        is_lone = isalnum((unsigned char)line.bytes[i]) || is_one_of(line.bytes[i], "<>=+-*()");
    return is_lone;
}

/* Whether the line ends in a word of letters alone, so that an = after it is no comparison. */
static bool ends_in_name(struct span line)
{
    size_t start = line.length;
    while (start > 0 && isalpha((unsigned char)line.bytes[start - 1]))
        start--;
    return start < line.length && (start == 0 || line.bytes[start - 1] == ' ');
}

/* The words ruin and ATLEAST are found by their ends, which start with rarer letters. */
static unsigned clue_of_word(struct span rest)
{
    if (span_take(&rest, "max") || span_take(&rest, "min"))
        return MAX_OR_MIN;
    if (span_take(&rest, "lose") || span_take(&rest, "uin"))
        return LOSS;
    return span_take(&rest, "cdf") || span_take(&rest, "least") ? CUMULATION : 0;
}

/* Returns the clue that starts at this place, or 0. The r of PROB is no reroll. */
static unsigned clue_at(struct span line, size_t place)
{
    struct span rest = span_after(line, place);
    switch (lower_case(rest.bytes[0])) {
    case 'd':
        return rest.length > 1 && is_one_of(rest.bytes[1], "123456789{(%fF") ? DIE : 0;
    case '=':
        return ends_in_name((struct span){line.bytes, place}) ? 0 : RELATION;
    case '<':
    case '>':
        return RELATION;
    case 'r':
        return span_take(&rest, "rob") ? 0 : REROLL;
    case 'k':
        return KEEP;
    case '!':
        return EXPLOSION;
    case '/':
        return SLASH;
    case '{':
        return memchr(rest.bytes, ':', rest.length) || memchr(rest.bytes, ';', rest.length)
                   ? WEIGHT_OR_SEMICOLON
                   : 0;
    case '+':
        return place > 0 && lower_case(line.bytes[place - 1]) == 'e' ? EXPONENT : 0;
    case 'c':
    case 'l':
    case 'm':
    case 'u':
        return clue_of_word(rest);
    default:
        return 0;
    }
}

static bool has_rare_clue(struct span line)
{
    static const bool may_start_one[UCHAR_MAX + 1] = {
        ['<'] = true, ['>'] = true, ['='] = true, ['/'] = true, ['{'] = true,
        ['+'] = true, ['c'] = true, ['l'] = true, ['m'] = true, ['u'] = true,
        ['C'] = true, ['L'] = true, ['M'] = true, ['U'] = true};
    for (size_t i = 0; i < line.length; i++)
        if (may_start_one[(unsigned char)line.bytes[i]] && clue_at(line, i))
            return true;
    return false;
}

unsigned clues_in(struct span line)
{
    if (!has_rare_clue(line))
        return 0;
    unsigned clues = is_lone_prob(line) ? 0 : NO_LONE_PROB;
    for (size_t place = 0; place < line.length; place++)
        clues |= clue_at(line, place);
    return clues;
}
