#include "client/rows.h"

#include "base/integer.h"
#include "client/header.h"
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

/* False if that takes more bytes. */
static bool read_row(struct rows *rows, struct span input)
{
    struct record *record = &rows->record;
    struct span seen = {input.bytes, lesser(input.length, MAX_ROW)};
    if (rows->separator)
        record_read(record, seen, rows->separator);
    if (!rows->separator || (record->count == 1 && !rows->is_certain))
        record_guess(record, seen);
    bool is_full = seen.length < input.length;
    if (!record->is_sure && !is_full && !rows->ended)
        return false;

    rows->text = (struct span){input.bytes, record->length};
    rows->taken = (size_t)(input.bytes - rows->held.bytes) + record->length;
    rows->skipping = is_full && !record->has_end;
    rows->number = rows->lines + 1;
    rows->lines += record->lines - rows->skipping;
    return true;
}

enum row_kind rows_next(struct rows *rows)
{
    while (rows->taken < rows->held.length) {
        struct span input = span_after(text_span(&rows->held), rows->taken);
        bool is_skipped = rows->skipping;
        bool is_comment = take_comment_mark(&input);
        if (!read_row(rows, input))
            break;
        if (is_skipped)
            continue;
        if (is_comment)
            return ROW_COMMENT;
        if (rows->skipping)
            record_clear(&rows->record);
        if (rows->skipping || !is_blank(&rows->record))
            return ROW_CELLS;
    }
    text_drop(&rows->held, rows->taken);
    rows->taken = 0;
    return ROW_NONE;
}

void rows_clear(struct rows *rows)
{
    text_clear(&rows->held);
    record_clear(&rows->record);
}
