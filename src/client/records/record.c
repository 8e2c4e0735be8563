#include "client/records/record.h"

#include "query/words.h"

#include <ctype.h>

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool ends_cell(const struct record *record, char c)
{
    return c == record->separator || is_line_end(c);
}

/* A no-break space is padding too, but it has two bytes, so the callers look for it themselves. */
static bool is_padding(const struct record *record, char c)
{
    return c == ' ' || (c == '\t' && record->separator != '\t');
}

static inline struct span after_padding(const struct record *record, struct span text)
{
    while (text.length > 0) {
        if (is_padding(record, text.bytes[0]))
            text = span_after(text, 1);
        else if (text.bytes[0] != NO_BREAK_SPACE[0] || !span_take(&text, NO_BREAK_SPACE))
            break;
    }
    return text;
}

static void add_cell(struct record *record, struct span cell)
{
    cell = after_padding(record, cell);
    do {
        while (cell.length > 0 && is_padding(record, cell.bytes[cell.length - 1]))
            cell.length--;
    } while (span_take_last(&cell, NO_BREAK_SPACE));
    cells_add(&record->cells, cell);
    record->count++;
}

static size_t count_line_ends(struct span text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += is_line_end(text.bytes[i]) &&
                 !(i > 0 && text.bytes[i] == '\n' && text.bytes[i - 1] == '\r');
    return count;
}

/* Takes a cell in quotes. Returns false, and takes nothing, if the next cell is not such a one. */
static bool take_quoted(struct record *record, struct span *input)
{
    struct span rest = *input;
    struct text *cell = &record->scratch;
    if (!span_take(&rest, "\""))
        return false;
    for (cell->length = 0;; text_puts(cell, "\"")) {
        size_t left = rest.length;
        struct span piece = span_split(&rest, '"');
        text_append(cell, piece.bytes, piece.length);
        record->is_final &= rest.length > 0;
        if (piece.length == left)
            return false;
        if (!span_take(&rest, "\""))
            break;
    }
    if (record->separator != ' ')
        rest = after_padding(record, rest);
    if (rest.length > 0 && !ends_cell(record, rest.bytes[0])) {
        record->is_final &= rest.length > 1; /* one byte may be half of a no-break space */
        return false;
    }
    add_cell(record, text_span(cell));
    record->lines += count_line_ends(text_span(cell));
    *input = rest;
    return true;
}

/* Square brackets hold no cell together. */
static int depth_change(char c)
{
    return (c == '{' || c == '(') - (c == '}' || c == ')');
}

/* Returns the place of the bracket that closes the one at `open`, or `open` itself if that bracket
 * is not closed on its line. */
static size_t closing_bracket(struct span text, size_t open)
{
    int depth = 0;
    for (size_t i = open; i < text.length && !is_line_end(text.bytes[i]); i++) {
        depth += depth_change(text.bytes[i]);
        if (depth == 0)
            return i;
    }
    return open;
}

/* Takes a cell with no quotes. In an argument, any brackets hold the cell together. In a column
 * that may hold anything, they do so only after a letter, as in d{1,2}, or as a named list, as in
 * stop={2,4}. That leaves out a smiley, and the brackets round a whole row. */
static void take_bare(struct record *record, struct span *input, enum content content)
{
    const char *bytes = input->bytes;
    size_t i = 0;
    for (; i < input->length && !ends_cell(record, bytes[i]); i++) {
        if (bytes[i] != '{' && bytes[i] != '(')
            continue;
        if (content == HOLDS_TEXT)
            record->has_bracket_in_text = true;
        else if (content == HOLDS_ARGUMENT || (i > 0 && (isalpha((unsigned char)bytes[i - 1]) ||
                                                         (bytes[i - 1] == '=' && bytes[i] == '{'))))
            i = closing_bracket(*input, i);
    }
    add_cell(record, (struct span){bytes, i});
    *input = span_after(*input, i);
}

static bool take_separator(const struct record *record, struct span *input)
{
    if (input->length == 0 || input->bytes[0] != record->separator)
        return false;
    *input = after_padding(record, span_after(*input, 1));
    return record->separator != ' ' || (input->length > 0 && !is_line_end(input->bytes[0]));
}

/* Reads a record. A column that `contents` marks as HOLDS_TEXT is read as if it held `text_as`. */
static void read_cells(struct record *record, struct span input, struct span contents,
                       enum content text_as)
{
    record->cells.length = record->count = 0;
    record->lines = 1;

    struct span rest = after_padding(record, without_bom(input));
    do {
        enum content content = record->count < contents.length
                                   ? (enum content)contents.bytes[record->count]
                                   : HOLDS_ANYTHING;
        if (!take_quoted(record, &rest))
            take_bare(record, &rest, content == HOLDS_TEXT ? text_as : content);
    } while (take_separator(record, &rest));

    record->has_end = rest.length > 0;
    span_take(&rest, "\r");
    record->is_final &= rest.length > 0;
    span_take(&rest, "\n");
    record->length = input.length - rest.length;
}

/* Whether a row fits its header as it was read, with the brackets of its free text as plain
 * characters. No bracket may close in an argument that did not open it. The row must then have the
 * header's width, or be shorter and have an argument that the brackets would have swallowed. */
static bool fits_header(const struct record *record, struct span contents)
{
    if (record->count > contents.length)
        return false;
    struct span cells = text_span(&record->cells);
    bool is_enclosed = false; /* some argument comes after a bracket that is still open */
    int depth = 0;
    for (size_t column = 0; column < record->count; column++) {
        struct span cell = cells_take(&cells);
        int before = depth;
        for (size_t i = 0; i < cell.length; i++)
            depth += depth_change(cell.bytes[i]);
        bool is_argument = contents.bytes[column] == HOLDS_ARGUMENT;
        if (is_argument && depth < before)
            return false;
        is_enclosed |= is_argument && before > 0;
    }
    return record->count == contents.length || is_enclosed;
}

void record_read_row(struct record *record, struct span input, char separator, struct span contents)
{
    record->separator = separator;
    record->is_final = true;
    record->has_bracket_in_text = false;
    read_cells(record, input, contents, HOLDS_TEXT);
    if (record->has_bracket_in_text && !fits_header(record, contents))
        read_cells(record, input, contents, HOLDS_ANYTHING);
}

void record_read(struct record *record, struct span input, char separator)
{
    record_read_row(record, input, separator, span_of(""));
}

/* Joins the cells with the separator, and leaves out the empty cells at their end. */
static void join_cells(struct text *joined, struct span cells, char separator)
{
    size_t length = joined->length;
    while (cells.length > 0) {
        struct span cell = cells_take(&cells);
        text_append(joined, cell.bytes, cell.length);
        length = cell.length ? joined->length : length;
        text_append(joined, &separator, 1);
    }
    joined->length = length;
}

void record_fit(struct text *fitted, const struct record *record, size_t width)
{
    struct span cells = text_span(&record->cells);
    if (record->count == width) {
        text_append(fitted, cells.bytes, cells.length);
        return;
    }
    for (size_t column = 1; column < width; column++)
        cells_add(fitted, cells_take(&cells));
    size_t start = cells_open(fitted);
    join_cells(fitted, cells, record->separator);
    cells_close(fitted, start);
}

void record_clear(struct record *record)
{
    text_clear(&record->cells);
    text_clear(&record->scratch);
    record->count = 0;
}
