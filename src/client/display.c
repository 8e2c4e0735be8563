#include "client/display.h"

#include "client/reply.h"
#include "query/request.h"

#include <errno.h>
#include <inttypes.h>

static struct reply take_apart(struct span text)
{
    struct reply reply = {.head = span_split(&text, '\n'), .rows = {text.bytes, 0}};
    if (span_take(&reply.head, "ERR ")) {
        reply.kind = REPLY_ERROR;
    } else if (span_take(&reply.head, "BEGIN ")) {
        reply.kind = memchr(reply.head.bytes, ' ', reply.head.length) ? REPLY_TABLE : REPLY_TEXT;
        reply.rows.length = text.length - strlen("END\n");
    } else {
        span_take(&reply.head, "OK ");
    }
    return reply;
}

/* Only the request tells whether 1 is a double, a fraction or a residue. */
static void recall_question(struct reply *reply, struct span line)
{
    struct request request;
    struct fault fault;
    if (line.length > 0 && line.bytes[line.length - 1] == '\r')
        line.length--;
    reply->is_answer = request_parse(&request, line, &fault) && request.command == COMMAND_ASK;
    reply->form = request.question.form;
    reply->is_law = request.question.quantity == LAW;
    request_clear(&request);
}

static void print_plain(const struct reply *reply)
{
    if (reply->kind != REPLY_TEXT) {
        print_span(reply->head);
        putchar('\n');
    }
    print_span(reply->rows);
}

static void print_with_commas(struct span cells)
{
    for (size_t i = 0; i < cells.length; i++)
        putchar_unlocked(cells.bytes[i] == ' ' ? ',' : cells.bytes[i]);
}

/* No cell holds a comma or a quote, but a text's lines may. */
static void print_csv(const struct reply *reply)
{
    if (reply->kind == REPLY_VALUE) {
        print_plain(reply);
    } else if (reply->kind == REPLY_TABLE) {
        print_with_commas(reply->head);
        putchar('\n');
        print_with_commas(reply->rows);
    } else {
        for (struct span rows = reply->rows; rows.length > 0;) {
            struct span row = span_split(&rows, '\n');
            putchar('"');
            for (size_t i = 0; i < row.length; i++)
                printf(row.bytes[i] == '"' ? "\"%c" : "%c", row.bytes[i]);
            puts("\"");
        }
    }
}

static void note_write_error(struct display *display)
{
    if (!display->write_error && ferror_unlocked(stdout))
        display->write_error = errno;
}

bool display_flush(struct display *display)
{
    fflush(stdout);
    note_write_error(display);
    return !display->write_error;
}

void display_failure(struct display *display, struct span message, uint64_t number)
{
    display->failed = true;
    display_flush(display);
    if (number)
        fprintf(stderr, "new21: line %" PRIu64 ": %.*s\n", number, (int)message.length,
                message.bytes);
    else
        fprintf(stderr, "new21: %.*s\n", (int)message.length, message.bytes);
}

static void print_reply(struct display *display, struct span text, struct span line,
                        uint64_t number)
{
    struct reply reply = take_apart(text);
    enum style style = display->style;
    if (style == STYLE_RAW) {
        display->failed |= reply.kind == REPLY_ERROR;
        print_span(text);
        return;
    }
    if (style == STYLE_JSON || style == STYLE_PLOT)
        recall_question(&reply, line);

    if (reply.kind == REPLY_ERROR)
        display_failure(display, span_split(&text, '\n'), number);
    if (style == STYLE_JSON)
        print_json(&reply, number);
    else if (reply.kind == REPLY_ERROR)
        return;
    else if (style == STYLE_CSV)
        print_csv(&reply);
    else if (style == STYLE_PLOT && reply.kind == REPLY_TABLE && reply.is_answer &&
             reply.form != FORM_RESIDUE)
        print_plot(&reply);
    else
        print_plain(&reply);

    if (number && reply.kind == REPLY_TABLE && style != STYLE_JSON)
        putchar('\n');
}

void display_reply(struct display *display, struct span text, struct span line, uint64_t number)
{
    print_reply(display, text, line, number);
    note_write_error(display);
}
