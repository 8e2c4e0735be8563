#include "client/numeral.h"
#include "client/style.h"
#include "query/number.h"

#include <inttypes.h>

static void print_string(struct span text)
{
    putchar('"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte == '"' || byte == '\\' || byte == '\n')
            printf("\\%c", byte == '\n' ? 'n' : byte);
        else if (byte < ' ' || byte > '~')
            printf("\\u%04x", byte);
        else
            putchar_unlocked(byte);
    }
    putchar('"');
}

/* Above 2^53, a reader that has only doubles would take two labels for one. */
static bool is_too_long(struct span label)
{
    uint64_t number;
    span_take(&label, "-");
    return take_digits(&number, &label) && number > UINT64_C(1) << 53;
}

/* What a reader's own doubles would round is a string. */
static void print_cell(const struct reply *reply, struct span cell, bool is_value)
{
    bool exact = is_value ? reply->is_answer && reply->form != FORM_DOUBLE : is_too_long(cell);
    struct numeral numeral;
    if (!exact && numeral_read(&numeral, cell))
        print_span(cell);
    else
        print_string(cell);
}

static void print_row(const struct reply *reply, struct span row)
{
    putchar('[');
    for (size_t column = 0; row.length > 0; column++) {
        fputs(column ? "," : "", stdout);
        print_cell(reply, span_split(&row, ' '), column == 1);
    }
    putchar(']');
}

static void print_json(const struct reply *reply)
{
    struct span head = reply->head;
    putchar('{');
    if (reply->number)
        printf("\"line\":%" PRIu64 ",", reply->number);

    switch (reply->kind) {
    case REPLY_VALUE:
        fputs("\"value\":", stdout);
        print_cell(reply, head, true);
        break;
    case REPLY_ERROR:
        fputs("\"error\":", stdout);
        print_string(span_split(&head, ' '));
        fputs(",\"message\":", stdout);
        print_string(head);
        break;
    case REPLY_TEXT:
        fputs("\"kind\":", stdout);
        print_string(head);
        fputs(",\"text\":", stdout);
        print_string(reply->rows);
        break;
    case REPLY_TABLE:
        fputs("\"columns\":", stdout);
        print_row(reply, head);
        fputs(",\"rows\":[", stdout);
        for (struct span rows = reply->rows; rows.length > 0; fputs(rows.length ? "," : "", stdout))
            print_row(reply, span_split(&rows, '\n'));
        putchar(']');
        break;
    }
    puts("}");
}

const struct style json_style = {.print = print_json, .needs_question = true, .is_framed = true};
