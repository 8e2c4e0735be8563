/* Tables in GitHub's Markdown. */
#include "base/integer.h"
#include "client/styles/style.h"
#include "client/styles/utf8.h"

/* Puts a backslash before each character that Markdown would read as markup. The dot of www. and
 * the colon of :/ get one too, or an address would become a link, in which backslashes show. */
static void print_text(struct span text)
{
    for (struct span before = {text.bytes, 0}; text.length > 0;) {
        struct span tail = span_after(before, excess(before.length, strlen("www")));
        uint32_t c = utf8_take(&text);
        bool opens_link =
            c == '.' ? span_is(tail, "www") : c == ':' && text.length > 0 && text.bytes[0] == '/';
        if (opens_link || (c < 0x80 && is_one_of((char)c, "\\`*_[]<|&~$")))
            putchar_unlocked('\\');
        utf8_print(is_control(c) ? ' ' : c);
        before.length = (size_t)(text.bytes - before.bytes);
    }
}

static void print_cell(struct span cell)
{
    fputs_unlocked("| ", stdout);
    print_text(cell);
    putchar_unlocked(' ');
}

static void print_row(struct span cells, size_t first_answer)
{
    (void)first_answer;
    while (cells.length > 0)
        print_cell(cells_take(&cells));
    puts("|");
}

static void print_table_row(struct span row)
{
    while (row.length > 0)
        print_cell(span_split(&row, ' '));
    puts("|");
}

/* A text goes between fences, which no line of a proof or of HELP can close. */
static void print_markdown(const struct reply *reply)
{
    if (reply->kind == REPLY_VALUE) {
        print_text(reply->head);
        putchar('\n');
    } else if (reply->kind == REPLY_TABLE) {
        print_table_row(reply->head);
        for (struct span names = reply->head; span_split(&names, ' ').length > 0;)
            fputs("| --: ", stdout);
        puts("|");
        for (struct span rows = reply->rows; rows.length > 0;)
            print_table_row(span_split(&rows, '\n'));
    } else {
        puts("```");
        print_span(reply->rows);
        puts("```");
    }
}

static void print_heading(const struct sheet *sheet, struct span cells, size_t first_answer)
{
    (void)sheet;
    print_row(cells, first_answer);
    for (size_t column = 0; cells.length > 0; cells_take(&cells))
        fputs(column++ < first_answer ? "| --- " : "| --: ", stdout);
    puts("|");
}

const struct style markdown_style = {
    .print = print_markdown,
    .open_sheet = open_sheet_as_table,
    .print_case = print_case_as_row,
    .print_heading = print_heading,
    .print_row = print_row,
    .objection = object_to_text,
};
