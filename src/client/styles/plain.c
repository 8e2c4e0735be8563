/* Replies as the daemon sends them, with or without their framing. */
#include "client/styles/style.h"
#include "client/styles/utf8.h"

static void print_plain(const struct reply *reply)
{
    if (reply->kind != REPLY_TEXT) {
        print_span(reply->head);
        putchar('\n');
    }
    print_span(reply->rows);
}

static void print_plain_case(const struct reply *reply)
{
    print_span(reply_in_brief(reply));
    putchar_unlocked('\n');
}

static void print_row(struct span cells, size_t first_answer)
{
    (void)first_answer;
    struct text line = {0};
    while (cells.length > 0) {
        struct span cell = cells_take(&cells);
        append_on_one_line(&line, cell.length > 0 ? cell : span_of("-"));
        text_puts(&line, cells.length > 0 ? " " : "\n");
    }
    print_span(text_span(&line));
    text_clear(&line);
}

static void print_heading(const struct sheet *sheet, struct span cells, size_t first_answer)
{
    (void)sheet;
    print_row(cells, first_answer);
}

const struct style plain_style = {
    .print = print_plain,
    .print_case = print_plain_case,
    .print_heading = print_heading,
    .print_row = print_row,
    .objection = object_to_text,
};

static void print_raw(const struct reply *reply)
{
    print_span(reply->text);
}

const struct style raw_style = {
    .print = print_raw,
    .is_framed = true,
    .is_verbatim = true,
    .print_case = print_raw,
};
