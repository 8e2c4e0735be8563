#include "client/sheet.h"

static bool is_taken(const struct sheet *sheet, struct span name)
{
    for (struct span names = text_span(&sheet->names); names.length > 0;)
        if (cells_are_equal(cells_take(&names), name))
            return true;
    return span_is(name, "answer") || span_is(name, "error");
}

void sheet_name_columns(struct sheet *sheet, struct span wanted, size_t width)
{
    struct text *name = &sheet->scratch;
    sheet->width = width;
    for (size_t column = 1; column <= width; column++) {
        struct span cell = cells_take(&wanted);
        name->length = 0;
        text_append(name, cell.bytes, cell.length);
        while (name->length == 0 || is_taken(sheet, text_span(name)))
            text_printf(name, "%s_%zu", name->length ? "" : "column", column);
        cells_add(&sheet->names, text_span(name));
    }
}

void sheet_clear(struct sheet *sheet)
{
    text_clear(&sheet->names);
    text_clear(&sheet->stored);
    text_clear(&sheet->waiting);
    text_clear(&sheet->scratch);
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

void fit_to_width(struct text *fitted, const struct record *row, size_t width)
{
    struct span cells = text_span(&row->cells);
    if (row->count == width) {
        text_append(fitted, cells.bytes, cells.length);
        return;
    }
    for (size_t column = 1; column < width; column++)
        cells_add(fitted, cells_take(&cells));
    size_t start = cells_open(fitted);
    join_cells(fitted, cells, row->separator);
    cells_close(fitted, start);
}

void sheet_push(struct sheet *sheet, struct span cells)
{
    if (sheet->taken >= sheet_backlog(sheet)) {
        text_drop(&sheet->waiting, sheet->taken);
        sheet->taken = 0;
    }
    cells_add(&sheet->waiting, cells);
}

struct span sheet_pop(struct sheet *sheet)
{
    struct span rest = span_after(text_span(&sheet->waiting), sheet->taken);
    struct span cells = cells_take(&rest);
    sheet->taken = sheet->waiting.length - rest.length;
    return cells;
}

struct text *sheet_heading(struct sheet *sheet)
{
    sheet->scratch.length = 0;
    text_append(&sheet->scratch, sheet->names.bytes, sheet->names.length);
    cells_add(&sheet->scratch, span_of("answer"));
    return &sheet->scratch;
}

struct span sheet_join(struct sheet *sheet, struct span rows)
{
    sheet->scratch.length = 0;
    text_reserve(&sheet->scratch, rows.length);
    while (rows.length > 0) {
        struct span row = span_split(&rows, '\n');
        text_append(&sheet->scratch, row.bytes, row.length);
        text_puts(&sheet->scratch, rows.length ? "; " : "");
    }
    return text_span(&sheet->scratch);
}
