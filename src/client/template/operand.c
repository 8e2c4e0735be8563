#include "client/template/operand.h"

#include "base/integer.h"
#include "client/cells.h"
#include "query/notation/notation.h"
#include "query/number.h"
#include "query/slots.h"

#define OPERATORS "+-*/<>=!"

/* Returns the character at this place, or a NUL beyond either end of the text. */
static char at(struct span text, size_t place)
{
    return (char)(place < text.length ? text.bytes[place] : 0);
}

/* Outside brackets a blank ends a word, unless an operator with a blank on each side joins two. */
static bool is_delimited_before(struct span before, bool in_brackets)
{
    struct span rest = without_blanks(before);
    char last = at(rest, rest.length - 1);
    if (!in_brackets && rest.bytes + rest.length < before.bytes + before.length)
        return !is_one_of(last, OPERATORS);
    if (last != '=' || in_brackets)
        return !last || is_one_of(last, "({[,;:");

    /* Only the = of an argument will do. Any other may belong to a modifier, as in 2d6ro=1. */
    const char *space = memrchr(rest.bytes, ' ', rest.length);
    struct span name = span_after(rest, space ? (size_t)(space + 1 - rest.bytes) : 0);
    return keyword_named((struct span){name.bytes, name.length - 1});
}

static bool is_delimited_after(struct span after, bool in_brackets)
{
    struct span rest = without_blanks(after);
    if (!in_brackets && rest.bytes > after.bytes)
        return !is_one_of(at(rest, 0), OPERATORS);
    return rest.length == 0 || is_one_of(rest.bytes[0], ")}],;:");
}

bool is_delimited(struct span before, struct span after, bool in_brackets)
{
    return is_delimited_before(before, in_brackets) && is_delimited_after(after, in_brackets);
}

size_t group_length(struct span text)
{
    int depth = 0;
    for (size_t i = 0; i < text.length && depth >= 0; i++)
        if ((depth += nesting_change(text.bytes[i])) == 0)
            return i + 1;
    return 0;
}

/* Two kinds of cell would be read without an error, but seldom as they are meant. */
static bool check_meaning(struct span cell, struct error *error)
{
    uint64_t number;
    struct span end = cell, inside = cell;
    if (take_digits(&number, &end) && end.length > 1 && is_one_of(end.bytes[0], "-:") &&
        is_digits(span_after(end, 1)))
        return FAIL(error, ERROR_SYNTAX,
                    "%s has no clear meaning: write a range of --for as 1..8, a die as d{1..8}, "
                    "and a difference as (1-8)",
                    QUOTE(cell));
    if (span_take(&inside, "(") && take_ratio(&(struct ratio){0}, &inside) != RATIO_NONE &&
        span_is(inside, ")"))
        return FAIL(error, ERROR_SYNTAX,
                    "%s may be a negative number, as accounts write it: leave out the brackets, or "
                    "write a minus",
                    QUOTE(cell));
    return true;
}

bool check_operand(struct span cell, struct error *error)
{
    if (is_digits(cell))
        return true;
    if (!check_meaning(cell, error))
        return false;
    for (struct span rest = cell; rest.length > 0; rest = span_after(rest, group_length(rest)))
        if (group_length(rest) == 0)
            return FAIL(error, ERROR_SYNTAX, "%s has a bracket without its partner", QUOTE(cell));

    /* Alone, a cell in brackets would pass for a whole line in brackets. */
    struct text line = {0};
    text_puts(&line, "w ");
    text_append(&line, cell.bytes, cell.length);
    struct words words;
    bool is_split = words_split(&words, text_span(&line), error);
    text_clear(&line);
    if (!is_split || memchr(cell.bytes, '\n', cell.length) || memchr(cell.bytes, '\r', cell.length))
        return FAIL(error, ERROR_SYNTAX, "%s is not plain ASCII on one line", QUOTE(cell));
    return (words.count == 2 && !memchr(cell.bytes, '#', cell.length) &&
            !is_one_of(cell.bytes[0], ",;") && !is_one_of(cell.bytes[cell.length - 1], ",;")) ||
           FAIL(error, ERROR_SYNTAX, NOT_ONE_WORD, QUOTE(cell));
}

/* An atom is a run of letters and digits, a group in brackets, or both: 0.5, 2d20kh1, lose, d{1,2}.
 * A die that ends in x or xo is no atom, because it would take a comparison after it as the
 * condition on which it explodes. */
static bool is_atom(struct span text)
{
    size_t length = 0;
    while (is_name_character(at(text, length)) || is_one_of(at(text, length), ".^%"))
        length++;
    if (length < text.length)
        return nesting_change(text.bytes[length]) > 0 &&
               length + group_length(span_after(text, length)) == text.length;
    struct span end = span_after(text, excess(length, 2));
    return !looks_like_dice(text) || !(lower_case(at(end, 1)) == 'x' || span_is(end, "xo"));
}

/* Whether the value would not be one operand between this character and this text. An atom may
 * touch a d, as in 2d$faces and ${count}d6, but two numbers must not run together. */
static bool needs_brackets(char before, struct span value, struct span after)
{
    bool is_count = lower_case(at(after, 0)) == 'd' && is_one_of(at(after, 1), "123456789{(%fF$");
    if (is_digit(at(after, 0)) || (is_count && !is_digits(value)))
        return true;
    if (span_take(&value, "-") || span_take(&value, "+"))
        return is_name_character(before) || is_one_of(before, ")}]!%") ||
               is_one_of(at(after, 0), "^$") || looks_like_dice(value) || !is_atom(value);
    return !is_atom(value) || (is_digit(before) && is_digit(at(value, 0))) ||
           (lower_case(before) == 'd' && looks_like_dice(value) && at(value, 0) != '{');
}

/* Programs save 19 as 19.0, which dice do not take. 7.000 stays, as it may be seven thousand. */
static struct span without_point(struct span value)
{
    struct span whole = value;
    if (!span_take_last(&whole, ".0") && !span_take_last(&whole, ".00"))
        return value;
    size_t sign = is_one_of(at(whole, 0), "+-");
    return whole.length > sign && is_digits(span_after(whole, sign)) ? whole : value;
}

void append_operand(struct text *line, struct span value, struct span after, bool delimited)
{
    value = without_point(value);
    bool has_brackets =
        !delimited && needs_brackets(at(text_span(line), line->length - 1), value, after);
    text_puts(line, has_brackets ? "(" : "");
    text_append(line, value.bytes, value.length);
    text_puts(line, has_brackets ? ")" : "");
}
