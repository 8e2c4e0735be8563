/* Comma-separated values. */
#include "client/styles/numeral.h"
#include "client/styles/style.h"

#include <limits.h>

static void print_with_commas(struct span cells)
{
    for (size_t i = 0; i < cells.length; i++)
        putchar_unlocked(cells.bytes[i] == ' ' ? ',' : cells.bytes[i]);
}

static void print_quoted(const char *prefix, struct span text)
{
    printf("\"%s", prefix);
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '"')
            putchar_unlocked('"');
        putchar_unlocked(text.bytes[i]);
    }
    putchar_unlocked('"');
}

/* The cells of a table never hold a comma or a quote, so only the lines of a text are quoted. */
static void print_csv(const struct reply *reply)
{
    if (reply->kind == REPLY_VALUE) {
        plain_style.print(reply);
    } else if (reply->kind == REPLY_TABLE) {
        print_with_commas(reply->head);
        putchar('\n');
        print_with_commas(reply->rows);
    } else {
        for (struct span rows = reply->rows; rows.length > 0; putchar('\n'))
            print_quoted("", span_split(&rows, '\n'));
    }
}

/* Whether a spreadsheet would run the cell as a formula. */
static bool is_formula(struct span cell)
{
    static const bool opens_formula[UCHAR_MAX + 1] = {
        ['='] = true,  ['+'] = true,  ['-'] = true, ['@'] = true,
        ['\t'] = true, ['\r'] = true, ['\n'] = true};
    struct numeral numeral;
    return cell.length > 0 && opens_formula[(unsigned char)cell.bytes[0]] &&
           !numeral_read(&numeral, cell);
}

/* Semicolons and tabs are quoted too, because a spreadsheet may split a row at them. */
static bool needs_quotes(struct span cell)
{
    static const bool special[UCHAR_MAX + 1] = {
        [','] = true, [';'] = true, ['\t'] = true, ['"'] = true, ['\r'] = true, ['\n'] = true};
    bool found = false;
    for (size_t i = 0; i < cell.length; i++)
        found |= special[(unsigned char)cell.bytes[i]];
    return found;
}

static void print_cell(struct span cell)
{
    if (is_formula(cell))
        print_quoted("'", cell);
    else if (needs_quotes(cell))
        print_quoted("", cell);
    else
        for (size_t i = 0; i < cell.length; i++) /* cells are too short for fwrite() to pay */
            putchar_unlocked(cell.bytes[i]);
}

static void print_row(struct span cells, size_t first_answer)
{
    (void)first_answer;
    for (; cells.length > 0; putchar_unlocked(cells.length > 0 ? ',' : '\n'))
        print_cell(cells_take(&cells));
}

/* Without the byte order mark that it saved, a spreadsheet would not read the cells as UTF-8. */
static void print_heading(const struct sheet *sheet, struct span cells, size_t first_answer)
{
    if (sheet->has_bom)
        fputs("\xef\xbb\xbf", stdout);
    print_row(cells, first_answer);
}

static void open_sheet(struct sheet *sheet)
{
    struct text *heading = sheet_heading(sheet);
    cells_add(heading, span_of("error"));
    print_heading(sheet, text_span(heading), sheet->width);
}

/* The last two columns are the answer and the error, and one of them is empty. A single value needs
 * no quotes. */
static void print_case(const struct reply *reply)
{
    for (struct span cells = reply->cells; cells.length > 0; putchar_unlocked(','))
        print_cell(cells_take(&cells));
    if (reply->kind == REPLY_ERROR)
        putchar_unlocked(',');
    if (reply->kind == REPLY_VALUE)
        print_span(reply->head);
    else
        print_cell(reply_in_brief(reply));
    if (reply->kind != REPLY_ERROR)
        putchar_unlocked(',');
    putchar_unlocked('\n');
}

const struct style csv_style = {
    .print = print_csv,
    .open_sheet = open_sheet,
    .print_case = print_case,
    .print_heading = print_heading,
    .print_row = print_row,
    .objection = object_to_text,
};
