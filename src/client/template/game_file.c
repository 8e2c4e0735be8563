#include "client/template/game_file.h"

#include "base/alloc.h"
#include "client/template/operand.h"
#include "query/lines.h"
#include "query/words.h"

#include <ctype.h>
#include <stdlib.h>

/* A bracket that is open, and the latest statement or item directly inside it. */
struct bracket {
    char opening;
    size_t line;
    size_t indentation; /* of the line on which the statement starts */
    bool is_return;
};

struct joiner {
    struct game_file *file;
    struct span rest;
    size_t line, indentation;
    bool is_wrapped; /* The file has its own game{ and }. */
    struct bracket *brackets;
    size_t depth, capacity;
    struct error *error;
};

static const char OPENING[] = "{([", CLOSING[] = "})]";

enum gap { NO_GAP, SPACES, LINE_BREAK };

static struct span last_name(struct span text)
{
    size_t start = text.length;
    while (start > 0 && is_name_character(text.bytes[start - 1]))
        start--;
    return span_after(text, start);
}

static bool is_among(struct span name, const char *const *words)
{
    while (*words && !span_is(name, *words))
        words++;
    return *words;
}

static bool take_line_end(struct span *rest)
{
    return span_take(rest, "\r\n") || span_take(rest, "\n") || span_take(rest, "\r");
}

/* Takes blanks and any comment after them, and returns the width of the blanks. */
static size_t take_blanks(struct span *rest)
{
    enum { TAB_WIDTH = 8 };
    size_t width = 0;
    for (;;) {
        if (span_take(rest, "\t"))
            width += TAB_WIDTH - width % TAB_WIDTH;
        else if (span_take(rest, " ") || span_take(rest, NO_BREAK_SPACE))
            width++;
        else
            break;
    }
    if (span_take(rest, "#"))
        while (rest->length > 0 && !is_one_of(rest->bytes[0], "\r\n"))
            *rest = span_after(*rest, 1);
    return width;
}

/* Takes blanks, comments and line ends. A backslash at the end of a line hides the line break. */
static enum gap take_gap(struct joiner *joiner)
{
    enum gap gap = take_blanks(&joiner->rest) > 0 ? SPACES : NO_GAP;
    for (;;) {
        struct span ahead = joiner->rest;
        bool is_hidden = span_take(&ahead, "\\");
        if (is_hidden)
            take_blanks(&ahead);
        if (!take_line_end(&ahead))
            return gap;
        size_t width = take_blanks(&ahead);
        joiner->rest = ahead;
        joiner->line++;
        joiner->indentation = is_hidden ? joiner->indentation : width;
        gap = is_hidden && gap != LINE_BREAK ? SPACES : LINE_BREAK;
    }
}

/* Whether the line break before the rest of the file ends a statement. A line that starts with + or
 * - may be the game's outcome, or may go on with a sum, so its indentation decides. A wrong guess
 * is safe, because it leaves a game that does not parse or has no outcome. But a `return` that was
 * cut short would still parse, so such a line always goes on with a `return`. */
static bool ends_statement(const struct joiner *joiner)
{
    static const char *const infixes[] = {"and", "or", "in", "else", NULL};
    static const char *const prefixes[] = {"not", "if", "while", "for", "return", "given", NULL};
    const struct bracket *inner = &joiner->brackets[joiner->depth - 1];
    struct span before = text_span(&joiner->file->word);
    char next = joiner->rest.bytes[0];
    if (inner->opening != '{' || is_one_of(before.bytes[before.length - 1], "{,;:.=<>+-*/") ||
        is_one_of(next, "{},;:.=<>!*/") || is_among(last_name(before), infixes) ||
        is_among(last_name(before), prefixes) || is_among(first_name(joiner->rest), infixes))
        return false;
    return !is_one_of(next, "+-") ||
           (!inner->is_return && joiner->indentation <= inner->indentation);
}

static void put(struct game_file *file, char c, size_t line)
{
    file->lines = make_room(file->lines, file->word.length, &file->capacity, sizeof line);
    file->lines[file->word.length] = line;
    text_append(&file->word, &c, 1);
}

static void open_bracket(struct joiner *joiner, char opening)
{
    joiner->brackets =
        make_room(joiner->brackets, joiner->depth, &joiner->capacity, sizeof *joiner->brackets);
    joiner->brackets[joiner->depth++] = (struct bracket){opening, .line = joiner->line};
}

static bool close_bracket(struct joiner *joiner, char closing)
{
    const struct bracket *inner = &joiner->brackets[--joiner->depth];
    if (joiner->depth == 0 && !joiner->is_wrapped)
        return FAIL(joiner->error, ERROR_SYNTAX, "this %c closes nothing", closing);
    return closing == CLOSING[strchr(OPENING, inner->opening) - OPENING] ||
           FAIL(joiner->error, ERROR_SYNTAX, "this %c does not close the %c in line %zu", closing,
                inner->opening, inner->line);
}

/* Copies the next character, and what the gap before it stands for. */
static bool copy_character(struct joiner *joiner, enum gap gap)
{
    struct game_file *file = joiner->file;
    char c = joiner->rest.bytes[0], previous = file->word.bytes[file->word.length - 1];
    if (!isgraph((unsigned char)c))
        return FAIL(joiner->error, ERROR_SYNTAX,
                    "binary or non-ASCII text, %s: write a game in plain ASCII, and save it as "
                    "UTF-8, not UTF-16",
                    QUOTE(joiner->rest));
    if (joiner->depth == 0)
        return FAIL(joiner->error, ERROR_SYNTAX,
                    "the game has ended before this: put a comparison after the file's name");
    if (file->word.length >= MAX_LINE)
        return FAIL(joiner->error, ERROR_LIMIT,
                    "without its comments the game is longer than the limit of %d bytes", MAX_LINE);

    bool is_new = gap == LINE_BREAK && ends_statement(joiner);
    if (is_new || (gap && previous != '{' && c != '}'))
        put(file, is_new ? ';' : ' ', file->lines[file->word.length - 1]);
    struct bracket *inner = &joiner->brackets[joiner->depth - 1];
    if (is_new || is_one_of(previous, "{;"))
        *inner = (struct bracket){inner->opening, inner->line, joiner->indentation, false};
    inner->is_return |=
        (gap || !is_name_character(previous)) && span_is(first_name(joiner->rest), "return");
    put(file, c, joiner->line);
    joiner->rest = span_after(joiner->rest, 1);
    if (is_one_of(c, OPENING))
        open_bracket(joiner, c);
    return !is_one_of(c, CLOSING) || close_bracket(joiner, c);
}

/* Begins the word with game{. If the file begins with that too, passes over it. */
static void open_game(struct joiner *joiner)
{
    joiner->indentation = take_blanks(&joiner->rest);
    take_gap(joiner);
    struct joiner ahead = *joiner;
    if (span_take(&ahead.rest, "game")) {
        take_gap(&ahead);
        ahead.is_wrapped = span_take(&ahead.rest, "{");
    }
    if (ahead.is_wrapped) {
        ahead.indentation = joiner->indentation;
        *joiner = ahead;
    }
    for (const char *c = "game{"; *c; c++)
        put(joiner->file, *c, joiner->line);
    open_bracket(joiner, '{');
}

static bool join_lines(struct joiner *joiner)
{
    struct game_file *file = joiner->file;
    open_game(joiner);
    for (enum gap gap = take_gap(joiner); joiner->rest.length > 0; gap = take_gap(joiner))
        if (!copy_character(joiner, gap))
            return false;
    if (!joiner->is_wrapped && joiner->depth == 1) {
        put(file, '}', file->lines[file->word.length - 1]);
        joiner->depth = 0;
    }
    if (joiner->depth == 0)
        return true;
    const struct bracket *inner = &joiner->brackets[joiner->depth - 1];
    joiner->line = inner->line;
    return FAIL(joiner->error, ERROR_SYNTAX, "the %c in this line is never closed", inner->opening);
}

bool game_file_read(struct game_file *file, struct span contents, struct error *error)
{
    struct joiner joiner = {file, without_bom(contents), .line = 1, .error = error};
    bool joined = join_lines(&joiner);
    error->number = (int64_t)joiner.line;
    free(joiner.brackets);
    return joined;
}

void game_file_clear(struct game_file *file)
{
    text_clear(&file->word);
    free(file->lines);
}
