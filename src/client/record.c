#include "client/record.h"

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

/* A no-break space is padding too, but has two bytes. */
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
        record->is_sure &= rest.length > 0;
        if (piece.length == left)
            return false;
        if (!span_take(&rest, "\""))
            break;
    }
    if (record->separator != ' ')
        rest = after_padding(record, rest);
    if (rest.length > 0 && !ends_cell(record, rest.bytes[0])) {
        record->is_sure &= rest.length > 1; /* one byte may be half of a no-break space */
        return false;
    }
    add_cell(record, text_span(cell));
    record->lines += count_line_ends(text_span(cell));
    *input = rest;
    return true;
}

/* The place of the bracket that closes the one at `open`; or `open`, if the line has none. */
static size_t closing_bracket(struct span text, size_t open)
{
    size_t depth = 0;
    for (size_t i = open; i < text.length && !is_line_end(text.bytes[i]); i++) {
        depth += text.bytes[i] == '{' || text.bytes[i] == '(';
        if ((text.bytes[i] == '}' || text.bytes[i] == ')') && --depth == 0)
            return i;
    }
    return open;
}

static void take_bare(struct record *record, struct span *input)
{
    const char *bytes = input->bytes;
    size_t i = 0;
    for (; i < input->length && !ends_cell(record, bytes[i]); i++)
        if ((bytes[i] == '{' || bytes[i] == '(') && i > 0 && isalpha((unsigned char)bytes[i - 1]))
            i = closing_bracket(*input, i);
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

void record_read(struct record *record, struct span input, char separator)
{
    record->cells.length = record->count = 0;
    record->separator = separator;
    record->lines = 1;
    record->is_sure = true;

    struct span rest = after_padding(record, without_bom(input));
    do {
        if (!take_quoted(record, &rest))
            take_bare(record, &rest);
    } while (take_separator(record, &rest));

    record->has_end = rest.length > 0;
    span_take(&rest, "\r");
    record->is_sure &= rest.length > 0;
    span_take(&rest, "\n");
    record->length = input.length - rest.length;
}

void record_clear(struct record *record)
{
    text_clear(&record->cells);
    text_clear(&record->scratch);
    record->count = 0;
}
