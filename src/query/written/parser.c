/* The tokens, names and errors of a written game. */
#include "query/written/parser.h"

#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>

void error_at(const struct program *program, const char *place, struct error *error,
              enum error_code code, const char *format, ...)
{
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(error, code, "at character %zu, %s",
              program->offset + (size_t)(place - program->text.bytes) + 1, message);
}

void *locate_error(struct parser *parser, const char *place)
{
    struct error *error = parser->error;
    error_at(parser->program, place, error, error->code, "%s", error->message);
    return NULL;
}

/* Advice on the notation of other languages, by its first characters. Where one entry is a prefix
 * of another, the longer comes first. */
static const char *advice_on(struct span rest)
{
    static const struct {
        const char *start, *advice;
    } habits[] = {
        {"==", ""},
        {"=", ": = only sets a name, and == compares"},
        {"&", ": write and"},
        {"|", ": write or"},
        {"!=", ""},
        {"!", ": write not"},
        {"%", ": write mod(a,b) for a remainder"},
        {"?", ": write if(c,a,b)"},
        {"^", ": ^ takes only plain numbers, so write x*x or a loop"},
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (span_take(&rest, habits[i].start))
            return habits[i].advice;
    return "";
}

void *expected(struct parser *parser, const char *wanted)
{
    enum { SHOWN = 20 };
    struct span rest = parser->rest;
    struct span shown = {rest.bytes, lesser(rest.length, SHOWN)};
    return SYNTAX_ERROR(parser, rest.bytes, "expected %s, but found %s%s", wanted,
                        rest.length ? QUOTE(shown) : "the end", advice_on(rest));
}

void advance_to(struct parser *parser, const char *end)
{
    parser->rest = span_after(parser->rest, (size_t)(end - parser->rest.bytes));
    parser->token_end = end;
    skip_blanks(&parser->rest);
}

bool comes_next(const struct parser *parser, const char *symbol)
{
    struct span rest = parser->rest;
    return span_take(&rest, symbol);
}

bool take(struct parser *parser, const char *symbol)
{
    struct span rest = parser->rest;
    if (!span_take(&rest, symbol))
        return false;
    advance_to(parser, rest.bytes);
    return true;
}

bool expect(struct parser *parser, const char *symbol, const char *wanted)
{
    return take(parser, symbol) || expected(parser, wanted);
}

/* A word starts with a letter. */
static size_t word_length(struct span text)
{
    if (text.length == 0 || is_digit(text.bytes[0]) || text.bytes[0] == '_')
        return 0;
    size_t length = 0;
    while (length < text.length && is_name_character(text.bytes[length]))
        length++;
    return length;
}

struct span next_word(const struct parser *parser)
{
    return (struct span){parser->rest.bytes, word_length(parser->rest)};
}

bool take_keyword(struct parser *parser, const char *word)
{
    return comes_next(parser, word) && next_word(parser).length == strlen(word) &&
           take(parser, word);
}

/* The d stands alone, or comes before a digit, or is that of dF with or without a modifier. */
bool starts_die(struct span text)
{
    static const char *const modifiers[] = {"ro", "rr", "x", "min", "max", "k", "dl", "dh", "cs"};
    text.length = word_length(text);
    if (!span_take(&text, "d"))
        return false;
    if (text.length == 0 || is_digit(text.bytes[0]))
        return true;
    if (!span_take(&text, "f"))
        return false;
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (span_take(&text, modifiers[i]))
            return true;
    return text.length == 0;
}

static bool is_reserved(struct span word)
{
    static const char *const words[] = {
        "abs", "and",  "argmax", "argmin", "break",  "chance", "draw",  "else",
        "for", "game", "given",  "if",     "in",     "loop",   "max",   "min",
        "mod", "not",  "or",     "rest",   "return", "sum",    "while",
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is(word, words[i]))
            return true;
    return false;
}

bool name_comes_next(const struct parser *parser)
{
    struct span word = next_word(parser);
    return word.length > 0 && !starts_die(word) && !is_reserved(word);
}

/* Returns the index of the name, in any letter case, or else the count of the names. */
static unsigned find_name(const struct program *program, struct span word)
{
    unsigned i = 0;
    while (i < program->name_count && !spans_match(program->names[i].text, word))
        i++;
    return i;
}

bool read_name(struct parser *parser, enum name_kind kind, unsigned *name)
{
    struct program *program = parser->program;
    struct span word = next_word(parser);
    if (!name_comes_next(parser))
        return expected(parser, "a name, which is no die and no word of the language");
    advance_to(parser, word.bytes + word.length);
    bool is_list = kind == LIST_IF_INDEXED ? comes_next(parser, "[") : kind == LIST_NAME;
    *name = find_name(program, word);
    if (*name == MAX_NAMES)
        return RANGE_ERROR(parser, word.bytes, "the game has more than %d names", MAX_NAMES);
    if (*name == program->name_count)
        program->names[program->name_count++] = (struct name){word, is_list, .length = 1};
    return program->names[*name].is_list == is_list ||
           SYNTAX_ERROR(parser, word.bytes, "%s is used as a %s here, but as a %s before",
                        QUOTE(word), is_list ? "list" : "number", is_list ? "number" : "list");
}

struct node *read_nested(struct parser *parser, struct node *(*read)(struct parser *parser))
{
    if (parser->depth == MAX_NESTING)
        return RANGE_ERROR(parser, parser->rest.bytes, "the game is nested more than %d deep",
                           MAX_NESTING);
    parser->depth++;
    struct node *node = read(parser);
    parser->depth--;
    return node;
}
