#include "client/styles/sheet.h"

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
    text_clear(&sheet->row);
    text_clear(&sheet->scratch);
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
