/* One JSON object for each reply. */
#include "client/styles/numeral.h"
#include "client/styles/style.h"
#include "client/styles/utf8.h"
#include "query/number.h"

#include <inttypes.h>

/* Some readers take these two characters for line ends. */
enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

static void print_string(struct span text)
{
    putchar_unlocked('"');
    while (text.length > 0) {
        if (is_plain(text.bytes[0])) {
            putchar_unlocked(text.bytes[0]);
            text = span_after(text, 1);
            continue;
        }
        uint32_t c = utf8_take(&text);
        if (c == '"' || c == '\\' || c == '\n')
            printf("\\%c", c == '\n' ? 'n' : (char)c);
        else if (is_control(c) || c == LINE_SEPARATOR || c == PARAGRAPH_SEPARATOR)
            printf("\\u%04x", c);
        else
            utf8_print(c);
    }
    putchar_unlocked('"');
}

/* Above 2^53, a reader that has only doubles would take two labels for one. */
static bool is_too_long(struct span label)
{
    uint64_t number;
    span_take(&label, "-");
    return take_digits(&number, &label) && number > UINT64_C(1) << 53;
}

/* A number is printed as a string if a reader that has only doubles could round it. */
static void print_cell(const struct reply *reply, struct span cell, bool is_value)
{
    bool exact = is_value ? reply->is_answer && reply->form != FORM_DOUBLE : is_too_long(cell);
    struct numeral numeral;
    if (!exact && numeral_read(&numeral, cell) && numeral.bottom.length == 0)
        print_span(cell);
    else
        print_string(cell);
}

static void print_row(const struct reply *reply, struct span row)
{
    putchar_unlocked('[');
    for (size_t column = 0; row.length > 0; column++) {
        fputs_unlocked(column ? "," : "", stdout);
        print_cell(reply, span_split(&row, ' '), column == reply->label_count);
    }
    putchar_unlocked(']');
}

static void open_object(const struct reply *reply)
{
    putchar_unlocked('{');
    if (reply->number)
        printf("\"line\":%" PRIu64 ",", reply->number);
}

static void close_object(const struct reply *reply)
{
    struct span head = reply->head;
    switch (reply->kind) {
    case REPLY_VALUE:
        fputs_unlocked("\"value\":", stdout);
        print_cell(reply, head, true);
        break;
    case REPLY_ERROR:
        fputs_unlocked("\"error\":", stdout);
        print_string(span_split(&head, ' '));
        fputs_unlocked(",\"message\":", stdout);
        print_string(head);
        break;
    case REPLY_TEXT:
        fputs_unlocked("\"kind\":", stdout);
        print_string(head);
        fputs_unlocked(",\"text\":", stdout);
        print_string(reply->rows);
        break;
    case REPLY_TABLE:
        fputs_unlocked("\"columns\":", stdout);
        print_row(reply, head);
        fputs_unlocked(",\"rows\":[", stdout);
        for (struct span rows = reply->rows; rows.length > 0;
             fputs_unlocked(rows.length ? "," : "", stdout))
            print_row(reply, span_split(&rows, '\n'));
        putchar_unlocked(']');
        break;
    }
    if (reply->notes.length > 0) {
        fputs_unlocked(",\"note\":", stdout);
        print_string(reply->notes);
    }
    puts("}");
}

static void print_json(const struct reply *reply)
{
    open_object(reply);
    close_object(reply);
}

static void print_case(const struct reply *reply)
{
    open_object(reply);
    fputs_unlocked("\"cells\":{", stdout);
    struct span names = text_span(&reply->sheet->names);
    for (struct span cells = reply->cells; names.length > 0;) {
        print_string(cells_take(&names));
        putchar_unlocked(':');
        print_string(cells_take(&cells));
        if (names.length == 0)
            putchar_unlocked('}');
        putchar_unlocked(',');
    }
    close_object(reply);
}

const struct style json_style = {
    .print = print_json,
    .needs_question = true,
    .is_framed = true,
    .print_case = print_case,
};
