#include "client/styles/style.h"

const char *object_to_text(const struct reply *reply)
{
    return reply->sheet && reply->kind == REPLY_TEXT
               ? "ERR range a text does not fit in a row: use --json or --raw"
               : NULL;
}

void open_sheet_as_table(struct sheet *sheet)
{
    sheet->style->print_heading(sheet, text_span(sheet_heading(sheet)), sheet->width);
}

void print_case_as_row(const struct reply *reply)
{
    struct sheet *sheet = reply->sheet;
    sheet->row.length = 0;
    text_append(&sheet->row, reply->cells.bytes, reply->cells.length);
    cells_add(&sheet->row, reply_in_brief(reply));
    sheet->style->print_row(text_span(&sheet->row), sheet->width);
}
