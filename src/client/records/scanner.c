#include "client/records/scanner.h"

#include "base/integer.h"
#include "client/records/header.h"
#include "query/words.h"

/* A comment needs a space after its #, since a cell may be #1 or #N/A. */
static bool take_comment_mark(struct span *input)
{
    struct span rest = without_bom(*input);
    if (!span_take(&rest, "#"))
        return false;
    while (span_take(&rest, "#"))
        continue;
    if (rest.length > 0 && !is_one_of(rest.bytes[0], " \r\n") && !span_take(&rest, NO_BREAK_SPACE))
        return false;
    *input = rest;
    return true;
}

/* Markdown's fence, which comes along with a pasted table, counts as blank. */
static bool is_blank(const struct record *record)
{
    struct span cells = text_span(&record->cells);
    struct span cell = cells_take(&cells);
    if (span_take(&cell, "```"))
        return true;
    while (cell.length == 0 && cells.length > 0)
        cell = cells_take(&cells);
    return cell.length == 0;
}

/* Only a header can overrule a declared separator: after sep=; the row 1,5 is one cell. */
static void guess_separator(struct scanner *scanner, struct span input)
{
    struct record *record = &scanner->record;
    record_guess(record, input, scanner->template);
    if (scanner->is_declared && !is_header(record, false, scanner->template))
        record_read(record, input, scanner->separator);
}

/* Reads the first row of the input. Returns false if more bytes must come before the row is
 * known. */
static bool read_row(struct scanner *scanner, struct span input)
{
    struct record *record = &scanner->record;
    struct span seen = {input.bytes, lesser(input.length, MAX_ROW)};
    if (scanner->separator)
        record_read_row(record, seen, scanner->separator, scanner->contents);
    if (!scanner->separator || (record->count == 1 && !scanner->has_header))
        guess_separator(scanner, seen);
    bool is_full = seen.length < input.length;
    if (!record->is_final && !is_full && !scanner->ended)
        return false;

    scanner->text = (struct span){input.bytes, record->length};
    scanner->taken = (size_t)(input.bytes - scanner->held.bytes) + record->length;
    scanner->skipping = is_full && !record->has_end;
    scanner->number = scanner->lines + 1;
    scanner->lines += record->lines - scanner->skipping;
    return true;
}

enum row_kind scanner_next(struct scanner *scanner)
{
    while (scanner->taken < scanner->held.length) {
        struct span input = span_after(text_span(&scanner->held), scanner->taken);
        if (scanner->lines == 0 && without_bom(input).length < input.length)
            scanner->has_bom = true;
        bool is_skipped = scanner->skipping;
        bool is_comment = take_comment_mark(&input);
        if (!read_row(scanner, input))
            break;
        if (is_skipped)
            continue;
        if (is_comment)
            return ROW_COMMENT;
        char declared = declared_separator(scanner->text);
        if (declared) {
            scanner->separator = declared;
            scanner->is_declared = true;
            continue;
        }
        if (scanner->skipping)
            record_clear(&scanner->record);
        if (scanner->skipping || !is_blank(&scanner->record))
            return ROW_CELLS;
    }
    text_drop(&scanner->held, scanner->taken);
    scanner->taken = 0;
    return ROW_NONE;
}

void scanner_clear(struct scanner *scanner)
{
    text_clear(&scanner->held);
    record_clear(&scanner->record);
}
