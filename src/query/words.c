#include "query/words.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "query/advice.h"
#include "query/written/written.h"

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

bool unknown_choice(struct span text, const char *const *names, unsigned count, const char *advice,
                    struct error *error)
{
    unsigned i = 0;
    while (i < count && !(names[i] && is_near_miss(text, span_of(names[i]))))
        i++;
    return FAIL(error, ERROR_SYNTAX, "unknown choice %s: %s", QUOTE(text),
                advice_on(text, span_of(i < count ? names[i] : ""), advice).string);
}

bool parse_choice(unsigned *choice, struct span text, const char *const *names, unsigned count,
                  const char *advice, struct error *error)
{
    for (*choice = 0; *choice < count; ++*choice)
        if (names[*choice] && span_is(text, names[*choice]))
            return true;
    return unknown_choice(text, names, count, advice, error);
}

struct span without_bom(struct span line)
{
    while (span_take(&line, "\xef\xbb\xbf"))
        continue;
    return line;
}

/* The kinds of characters. Here a letter is any printable character that is of no other kind, so
 * digits and operators are letters too. skip() relies on the order. */
enum kind { LETTER, SPACE, PUNCTUATION, QUOTATION, EQUALS, COMMENT, OPEN, CLOSE, UNPRINTABLE };

static enum kind kind_of(char c)
{
    static const unsigned char kinds[128] = {
        [' '] = SPACE,      [','] = PUNCTUATION, [';'] = PUNCTUATION, ['"'] = QUOTATION,
        ['\''] = QUOTATION, ['='] = EQUALS,      ['#'] = COMMENT,     ['{'] = OPEN,
        ['('] = OPEN,       ['['] = OPEN,        ['}'] = CLOSE,       [')'] = CLOSE,
        [']'] = CLOSE,
    };
    unsigned char byte = (unsigned char)c;
    return byte >= ' ' && byte <= '~' ? kinds[byte] : byte == '\t' ? SPACE : UNPRINTABLE;
}

static inline bool is_alphanumeric(char c)
{
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static bool next_is(struct span rest, enum kind kind)
{
    return rest.length > 0 && kind_of(rest.bytes[0]) == kind;
}

/* Skips the characters of every kind from SPACE up to `most`, and no-break spaces. */
static inline void skip(struct span *rest, enum kind most)
{
    while (rest->length > 0) {
        enum kind kind = kind_of(rest->bytes[0]);
        if (kind >= SPACE && kind <= most)
            *rest = span_after(*rest, 1);
        else if (kind != UNPRINTABLE || !span_take(rest, NO_BREAK_SPACE))
            return;
    }
}

void skip_blanks(struct span *text)
{
    skip(text, SPACE);
}

struct span without_blanks(struct span text)
{
    skip_blanks(&text);
    while (span_take_last(&text, " ") || span_take_last(&text, "\t") ||
           span_take_last(&text, NO_BREAK_SPACE))
        continue;
    return text;
}

/* Takes the " + " of d8 + 4: blanks, an operator and blanks again, if all three are there and more
 * follows. */
static bool take_joint(struct span *rest)
{
    static const char *const operators[] = {"<=", ">=", "==", "!=", "=", "<",
                                            ">",  "+",  "-",  "*",  "/"};
    struct span after = *rest;
    skip(&after, SPACE);
    if (after.length == 0 || after.length == rest->length)
        return false;
    size_t i = 0;
    while (i < COUNT_OF(operators) && !span_take(&after, operators[i]))
        i++;
    size_t length = after.length;
    skip(&after, SPACE);
    if (i == COUNT_OF(operators) || after.length == length || after.length == 0)
        return false;
    *rest = after;
    return true;
}

/* Takes what comes between two runs of letters, or returns false if the word ends there. `depth`
 * counts the open brackets, inside which a word goes on. A quote ends the word unless a letter
 * follows, so 1'500 stays one word. */
static bool take_link(struct span *rest, size_t *depth)
{
    enum kind kind = kind_of(rest->bytes[0]);
    struct span next = span_after(*rest, 1);
    size_t length = rest->length;
    if (kind == SPACE || kind == UNPRINTABLE) {
        if (*depth > 0)
            skip(rest, SPACE);
        return rest->length < length || take_joint(rest);
    }
    if (kind == OPEN || kind == CLOSE)
        *depth = kind == OPEN ? *depth + 1 : excess(*depth, 1);
    else if (kind == COMMENT ||
             (*depth == 0 && kind != EQUALS && !(kind == QUOTATION && next_is(next, LETTER))))
        return false;
    *rest = next;
    return true;
}

/* Whether an = after this word makes it the name of an argument. The = compares instead if the word
 * starts with a number, or holds a comparison, a die or a written game. */
static bool may_be_name(struct span word)
{
    for (size_t i = 0; i < word.length; i++) {
        int c = lower_case(word.bytes[i]);
        bool starts_number = i == 0 && (c == '-' || is_digit(word.bytes[i]));
        bool has_faces = i > 0 && lower_case(word.bytes[i - 1]) == 'd' &&
                         (c == 'f' || c == '%' || is_digit(word.bytes[i]));
        if (starts_number || has_faces || c == '<' || c == '>' || c == '!' || (c == '{' && i > 0))
            return false;
    }
    return true;
}

/* Whether one = comes next, after any blanks. */
static bool is_at_lone_equals(struct span rest)
{
    skip(&rest, SPACE);
    return next_is(rest, EQUALS) && !next_is(span_after(rest, 1), EQUALS);
}

/* Returns where the run of letters that goes on at `length` ends. */
static inline size_t end_of_letters(struct span text, size_t length)
{
    while (length < text.length && kind_of(text.bytes[length]) == LETTER)
        length++;
    return length;
}

/* Takes a run of letters. A written game counts as letters, whatever it holds, so that its own
 * parser finds its errors. A brace or a blank follows the word "game", so we look for that word
 * only at the end of a run. */
static inline struct span take_letters(struct span *rest)
{
    enum { WORD = sizeof "game" - 1 };
    size_t first = 0, length = end_of_letters(*rest, 0), game;
    while (length >= first + WORD &&
           (game = written_game_at(span_after(*rest, length - WORD)).length)) {
        first = length - WORD + game;
        length = end_of_letters(*rest, first);
    }
    struct span letters = {rest->bytes, length};
    *rest = span_after(*rest, length);
    return letters;
}

static struct span take_word(struct span *rest)
{
    struct span word = take_letters(rest);
    if (is_at_lone_equals(*rest) && may_be_name(word))
        return word;
    for (size_t depth = 0; rest->length > 0 && take_link(rest, &depth);)
        take_letters(rest);
    return (struct span){word.bytes, (size_t)(rest->bytes - word.bytes)};
}

static bool refuse_byte(struct span line, struct span rest, struct error *error)
{
    /* What a word processor makes of the characters of a request, in UTF-8. */
    static const char *const typeset[][2] = {
        {"\xe2\x89\xa5", ">="}, {"\xe2\x89\xa4", "<="}, {"\xc3\x97", "*"},
        {"\xc3\xb7", "/"},      {"\xe2\x88\x92", "-"},  {"\xe2\x80\x93", "-"},
        {"\xe2\x80\xa6", ".."}, {"\xe2\x80\x98", "'"},  {"\xe2\x80\x9c", "\""},
    };
    size_t column = (size_t)(rest.bytes - line.bytes) + 1;
    for (size_t i = 0; i < COUNT_OF(typeset); i++)
        if (span_take(&rest, typeset[i][0]))
            return FAIL(error, ERROR_SYNTAX, "a non-ASCII sign at byte %zu: type %s in its place",
                        column, typeset[i][1]);
    if (rest.bytes[0] == '\r')
        return FAIL(error, ERROR_SYNTAX, "a lone CR at byte %zu: end each line in LF or CRLF",
                    column);
    return FAIL(error, ERROR_SYNTAX,
                "binary or non-ASCII text at byte %zu, %s: send plain ASCII, and save files as "
                "UTF-8, not UTF-16",
                column, QUOTE(rest));
}

/* Refuses two things that look like a comment, and would make requests vanish silently: a
 * spreadsheet's failed cell, and all that follows a comment in a file with CR line ends. */
static bool check_comment(struct span line, struct span comment, struct error *error)
{
    static const char *const failures[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                           "#NUM!",   "#REF!", "#VALUE!"};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        struct span rest = comment;
        if (span_take(&rest, failures[i]) && !next_is(rest, LETTER) && !span_take(&rest, " ") &&
            !span_take(&rest, NO_BREAK_SPACE))
            return FAIL(error, ERROR_SYNTAX,
                        "%s is a spreadsheet's error where a number belongs: mend that cell",
                        failures[i]);
    }
    span_split(&comment, '\r');
    return comment.length == 0 || refuse_byte(line, (struct span){comment.bytes - 1, 1}, error);
}

/* Makes the word a name, and takes its = and its value. After HELP a name needs no value. */
static bool take_value(struct word *word, struct span *rest, struct span line,
                       const struct words *before, struct error *error)
{
    word->name = word->value;
    *rest = span_after(*rest, 1);
    skip(rest, SPACE);
    if (next_is(*rest, QUOTATION))
        *rest = span_after(*rest, 1);
    word->value = take_word(rest);
    if (next_is(*rest, UNPRINTABLE) && word->value.length == 0)
        return refuse_byte(line, *rest, error);
    if (word->name.length == 0)
        return FAIL(error, ERROR_SYNTAX, "= needs a name before it, as in k=17");
    if (word->value.length > 0)
        return true;
    if (before->count != 1 || !span_is(before->at[0].value, "help"))
        return FAIL(error, ERROR_SYNTAX, "%s has no value after its =", QUOTE(word->name));
    *word = (struct word){.value = word->name};
    return true;
}

/* If one pair of brackets encloses all the words, returns the text inside them. Otherwise returns
 * the text unchanged. */
static struct span without_brackets(struct span text)
{
    static const char pairs[] = "()[]{}";
    struct error ignored; /* the unchanged line will give the same error again */
    struct span rest = text;
    struct span word = take_word(&rest);
    skip(&rest, QUOTATION);
    size_t close = 1;
    for (size_t depth = 1; close < word.length; close++) {
        depth += kind_of(word.bytes[close]) == OPEN;
        depth -= kind_of(word.bytes[close]) == CLOSE;
        if (depth == 0)
            break;
    }
    bool enclose = close + 1 == word.length && word.bytes[close] == strchr(pairs, word.bytes[0])[1];
    bool ends = rest.length == 0 || (next_is(rest, COMMENT) && check_comment(text, rest, &ignored));
    return enclose && ends ? (struct span){word.bytes + 1, close - 1} : text;
}

/* Drops the "Input:" and the brackets of a case that was pasted from a puzzle or a test. If nothing
 * would be left, the text is unchanged. */
static struct span without_wrapping(struct span text)
{
    struct span rest = text;
    if (span_take(&rest, "input:"))
        skip(&rest, QUOTATION);
    if (next_is(rest, OPEN))
        rest = without_brackets(rest);
    skip(&rest, QUOTATION);
    return rest.length == 0 || next_is(rest, COMMENT) ? text : rest;
}

/* Takes the digits and letters from the front. */
static inline struct span take_alphanumeric(struct span *rest)
{
    struct span run = {rest->bytes, 0};
    while (run.length < rest->length && is_alphanumeric(rest->bytes[run.length]))
        run.length++;
    *rest = span_after(*rest, run.length);
    return run;
}

/* A shortcut: most words are simple. They are digits and letters, perhaps with a name, and end at a
 * comma or at a single space before more such characters. This takes those words from the front. */
static void take_simple_words(struct words *words, struct span *text)
{
    for (struct span rest = *text; rest.length > 0 && words->count < MAX_WORDS; *text = rest) {
        struct word word = {.value = take_alphanumeric(&rest)};
        if (word.value.length > 0 && span_take(&rest, "=")) {
            word = (struct word){word.value, take_alphanumeric(&rest)};
            if (!may_be_name(word.name))
                return;
            words->has_names = true;
        }
        bool ends = rest.length == 0 || span_take(&rest, ", ") || span_take(&rest, ",") ||
                    (span_take(&rest, " ") && rest.length > 0 && is_alphanumeric(rest.bytes[0]));
        if (word.value.length == 0 || !ends)
            return;
        words->at[words->count++] = word;
    }
}

/* Moves to the next word that is not simple, and returns false if there is none. */
static bool reach_other_word(struct words *words, struct span *rest)
{
    take_simple_words(words, rest);
    skip(rest, QUOTATION);
    return rest->length > 0;
}

bool words_split(struct words *words, struct span line, struct error *error)
{
    words->count = 0;
    words->has_names = false;
    struct span rest = without_bom(line);
    while (rest.length > 0 && rest.bytes[rest.length - 1] == '\r')
        rest.length--;

    skip(&rest, QUOTATION);
    if (next_is(rest, OPEN) || (rest.length > 0 && lower_case(rest.bytes[0]) == 'i'))
        rest = without_wrapping(rest);
    while (rest.length > 0 && reach_other_word(words, &rest)) {
        if (next_is(rest, COMMENT))
            return check_comment(line, rest, error);
        if (next_is(rest, UNPRINTABLE))
            return refuse_byte(line, rest, error);

        struct word word = {.value = take_word(&rest)};
        skip(&rest, SPACE);
        if (is_at_lone_equals(rest) && !take_value(&word, &rest, line, words, error))
            return false;
        words->has_names = words->has_names || word.name.length > 0;
        if (words->count < MAX_WORDS)
            words->at[words->count++] = word;
    }
    return true;
}
