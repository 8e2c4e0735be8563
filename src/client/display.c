#include "client/display.h"

#include "query/request.h"

#include <errno.h>
#include <inttypes.h>

static struct reply take_apart(struct span text, uint64_t number)
{
    struct reply reply = {.number = number, .text = text};
    reply.head = span_split(&text, '\n');
    reply.rows = (struct span){text.bytes, 0};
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

void display_reply(struct display *display, struct span text, struct span line, uint64_t number)
{
    const struct style *style = display->style;
    struct reply reply = take_apart(text, number);
    if (style->needs_question)
        recall_question(&reply, line);

    display->failed |= reply.kind == REPLY_ERROR;
    if (reply.kind == REPLY_ERROR && !style->is_verbatim)
        display_failure(display, span_split(&text, '\n'), number);
    if (reply.kind != REPLY_ERROR || style->is_framed)
        style->print(&reply);
    if (number && reply.kind == REPLY_TABLE && !style->is_framed)
        putchar('\n');
    note_write_error(display);
}
