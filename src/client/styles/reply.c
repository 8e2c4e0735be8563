#include "client/styles/reply.h"

#include "query/check.h"

/* The values are in the last column, or in the last but one if BEAT's advice follows them. */
static size_t count_labels(struct span names)
{
    size_t count = 0;
    span_take_last(&names, " action");
    for (size_t i = 0; i < names.length; i++)
        count += names.bytes[i] == ' ';
    return count;
}

void reply_read(struct reply *reply, struct span text)
{
    reply->text = text;
    reply->head = span_split(&text, '\n');
    reply->rows = (struct span){text.bytes, 0};
    reply->label_count = 0;
    if (span_take(&reply->head, "ERR ")) {
        reply->kind = REPLY_ERROR;
    } else if (span_take(&reply->head, "BEGIN ")) {
        reply->kind = memchr(reply->head.bytes, ' ', reply->head.length) ? REPLY_TABLE : REPLY_TEXT;
        reply->rows.length = text.length - strlen("END\n");
        reply->label_count = count_labels(reply->head);
    } else {
        reply->kind = REPLY_VALUE;
        span_take(&reply->head, "OK ");
    }
}

void reply_recall_question(struct reply *reply, struct span line)
{
    struct request request;
    struct error error;
    reply->is_answer = request_parse(&request, line, &error) && check_request(&request, &error) &&
                       request.command == COMMAND_ASK;
    reply->form = request.form.kind;
    reply->is_law = request.question.quantity == LAW && request.question.cumulation == EXACTLY;
    reply->is_extreme = request.question.extreme != EVERY_ROW;
    reply->quantity = reply->is_answer ? request.verb->column : "";
    request_clear(&request);
}

static struct span join_rows(struct text *joined, struct span rows)
{
    joined->length = 0;
    text_reserve(joined, rows.length);
    while (rows.length > 0) {
        struct span row = span_split(&rows, '\n');
        text_append(joined, row.bytes, row.length);
        text_puts(joined, rows.length ? "; " : "");
    }
    return text_span(joined);
}

struct span reply_in_brief(const struct reply *reply)
{
    struct span text = reply->text;
    if (reply->kind == REPLY_ERROR)
        return span_split(&text, '\n');
    return reply->kind == REPLY_TABLE ? join_rows(&reply->sheet->scratch, reply->rows)
                                      : reply->head;
}
