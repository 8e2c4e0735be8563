#include "query/words.h"

#include "base/alloc.h"

#include <stdio.h>

struct quoted quote_text(struct span text)
{
    enum { SHOWN = 48 };
    struct quoted quoted = {"\""};
    size_t length = 1;
    size_t i = 0;
    for (; i < text.length && length < SHOWN; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        bool printable = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        length += (size_t)snprintf(quoted.string + length, 5, printable ? "%c" : "\\x%02x", byte);
    }
    snprintf(quoted.string + length, 5, i < text.length ? "...\"" : "\"");
    return quoted;
}

struct span without_mark(struct span line)
{
    while (span_take(&line, "\xef\xbb\xbf"))
        continue;
    return line;
}

enum kind { LETTER, SPACE, PUNCTUATION, QUOTATION, EQUALS, COMMENT, OPEN, FOREIGN };

static enum kind kind_of(char c)
{
    static const unsigned char kinds[128] = {
        [' '] = SPACE,       ['\t'] = SPACE,    [','] = PUNCTUATION,
        [';'] = PUNCTUATION, ['"'] = QUOTATION, ['\''] = QUOTATION,
        ['='] = EQUALS,      ['#'] = COMMENT,   ['{'] = OPEN,
    };
    unsigned char byte = (unsigned char)c;
    return byte > '~' || (byte < ' ' && byte != '\t') ? FOREIGN : kinds[byte];
}

/* Skips spaces, no-break ones too, and all kinds up to `most`. */
static void skip(struct span *rest, enum kind most)
{
    while (rest->length > 0) {
        enum kind kind = kind_of(rest->bytes[0]);
        if (kind >= SPACE && kind <= most)
            *rest = span_after(*rest, 1);
        else if (kind != FOREIGN || !span_take(rest, "\xc2\xa0"))
            return;
    }
}

/* Quotes around a word are dropped, as a shell would; one between digits is not. */
static struct span take_word(struct span *rest)
{
    size_t length = 0;
    bool braced = false;
    for (; length < rest->length; length++) {
        char c = rest->bytes[length];
        enum kind kind = kind_of(c);
        bool inside = kind == QUOTATION && length + 1 < rest->length &&
                      kind_of(rest->bytes[length + 1]) == LETTER;
        if (kind == LETTER || kind == OPEN)
            braced = kind == OPEN || (braced && c != '}');
        else if (kind == COMMENT || kind == FOREIGN || !(braced || inside))
            break;
    }
    struct span word = {rest->bytes, length};
    *rest = span_after(*rest, length);
    return word;
}

static bool refuse_byte(struct span line, struct span rest, struct fault *fault)
{
    size_t column = (size_t)(rest.bytes - line.bytes) + 1;
    if (rest.bytes[0] == '\r')
        return FAIL(fault, FAULT_SYNTAX, "a lone CR at byte %zu: end each line in LF or CRLF",
                    column);
    return FAIL(fault, FAULT_SYNTAX,
                "binary or non-ASCII text at byte %zu, %s: send plain ASCII, and save files as "
                "UTF-8, not UTF-16",
                column, QUOTE(rest));
}

static bool next_is(struct span rest, enum kind kind)
{
    return rest.length > 0 && kind_of(rest.bytes[0]) == kind;
}

/* Two things look like a comment, and would make requests vanish without a word: a spreadsheet's
 * failed cell, and all that follows a comment in a file with CR line ends. */
static bool check_comment(struct span line, struct span comment, struct fault *fault)
{
    static const char *const failures[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                           "#NUM!",   "#REF!", "#VALUE!"};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        struct span rest = comment;
        if (span_take(&rest, failures[i]) && !next_is(rest, LETTER) && !span_take(&rest, " "))
            return FAIL(fault, FAULT_SYNTAX,
                        "%s is a spreadsheet's error where a number belongs: mend that cell",
                        failures[i]);
    }
    span_split(&comment, '\r');
    return comment.length == 0 || refuse_byte(line, (struct span){comment.bytes - 1, 1}, fault);
}

bool words_split(struct words *words, struct span line, struct fault *fault)
{
    words->count = 0;
    struct span rest = without_mark(line);
    while (rest.length > 0 && rest.bytes[rest.length - 1] == '\r')
        rest.length--;

    for (skip(&rest, QUOTATION); rest.length > 0; skip(&rest, QUOTATION)) {
        if (next_is(rest, COMMENT))
            return check_comment(line, rest, fault);
        if (next_is(rest, FOREIGN))
            return refuse_byte(line, rest, fault);

        struct word word = {.value = take_word(&rest)};
        skip(&rest, SPACE);
        if (next_is(rest, EQUALS)) {
            word.name = word.value;
            rest = span_after(rest, 1);
            skip(&rest, SPACE);
            if (next_is(rest, QUOTATION))
                rest = span_after(rest, 1);
            word.value = take_word(&rest);
            if (next_is(rest, FOREIGN) && word.value.length == 0)
                return refuse_byte(line, rest, fault);
            if (word.name.length == 0)
                return FAIL(fault, FAULT_SYNTAX, "= needs a name before it, as in k=17");
            if (word.value.length == 0)
                return FAIL(fault, FAULT_SYNTAX, "%s has no value after its =", QUOTE(word.name));
        }
        if (words->count < MAX_WORDS)
            words->at[words->count++] = word;
    }
    return true;
}
