#include "client/display.h"

#include "client/header.h"
#include "client/locate.h"
#include "query/check.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>

/* The values are in the last column, or in the last but one if BEAT's advice follows them. */
static size_t count_labels(struct span names)
{
    size_t count = 0;
    span_take_last(&names, " action");
    for (size_t i = 0; i < names.length; i++)
        count += names.bytes[i] == ' ';
    return count;
}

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
        reply.label_count = count_labels(reply.head);
    } else {
        span_take(&reply.head, "OK ");
    }
    return reply;
}

/* Only the request tells whether 1 is a double, a fraction or a residue. */
static void recall_question(struct reply *reply, struct span line)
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

static void check_for_write_error(struct display *display)
{
    if (!display->write_error && ferror_unlocked(stdout))
        display->write_error = errno;
}

bool display_flush(struct display *display)
{
    fflush(stdout);
    check_for_write_error(display);
    return !display->write_error;
}

void display_remark(struct display *display, uint64_t number, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    display_flush(display);
    if (number)
        fprintf(stderr, "new21: line %" PRIu64 ": %s\n", number, message);
    else
        fprintf(stderr, "new21: %s\n", message);
}

/* Returns the error to show in place of this reply, or NULL if the reply is shown as it is. */
static const char *objection_to(const struct display *display, const struct reply *reply,
                                struct span line)
{
    const struct style *style = display->style;
    if (reply->kind != REPLY_ERROR) {
        const char *objection = style->objection ? style->objection(reply) : NULL;
        return objection || !display->pivot ? objection : pivot_objection(display->pivot, reply);
    }
    if (reply->is_case || !reply->number || style->is_verbatim)
        return NULL;
    if (declared_separator(line))
        return "ERR syntax this line names the separator of a CSV file: use new21 --each FILE "
               "REQUEST";
    if (line_is_header(line))
        return "ERR syntax this is a header row: to match columns to arguments by name, use new21 "
               "--each FILE REQUEST";
    return NULL;
}

static struct span first_line(struct span text)
{
    return span_split(&text, '\n');
}

static void print_in_sheet(const struct display *display, struct reply *reply)
{
    if (display->pivot) {
        pivot_add(display->pivot, reply);
        return;
    }
    reply->brief = reply->kind == REPLY_TABLE   ? sheet_join(display->sheet, reply->rows)
                   : reply->kind == REPLY_ERROR ? first_line(reply->text)
                                                : reply->head;
    display->style->print_case(display->sheet, reply);
}

enum { SHOWN_BYTES = 48 }; /* of a value of --for, in a remark */

/* Reports an error or a note. A case is named by its line in the file and its point in the grid. */
static void remark_on(struct display *display, const struct reply *reply, const char *kind,
                      struct span text)
{
    struct text point = {0};
    const struct sheet *sheet = display->sheet;
    for (size_t i = sheet ? sheet->file_width : 0; sheet && i < sheet->width; i++) {
        struct span name = cells_at(text_span(&sheet->names), i), value = cells_at(reply->cells, i);
        text_printf(&point, "%.*s=%.*s%s ", (int)name.length, name.bytes,
                    (int)lesser(value.length, SHOWN_BYTES), value.bytes,
                    i + 1 < sheet->width ? "" : ":");
    }
    text_puts(&point, kind);
    display_remark(display, reply->number, "%.*s %.*s", (int)point.length, point.bytes,
                   (int)text.length, text.bytes);
    text_clear(&point);
}

static void print_alone(const struct style *style, const struct reply *reply)
{
    if (reply->kind != REPLY_ERROR || style->is_framed)
        style->print(reply);
    if (reply->number && reply->kind == REPLY_TABLE && !style->is_framed)
        putchar('\n');
}

void display_reply(struct display *display, struct span text, struct span line, uint64_t number)
{
    const struct style *style = display->style;
    struct text located = {0};
    struct span cells = display->sheet ? sheet_pop(display->sheet) : span_of("");
    if (!style->is_verbatim)
        locate_in_file(&located, text, line, display->template, cells);
    struct reply reply = take_apart(located.length > 0 ? text_span(&located) : text, number);
    reply.is_case = display->sheet;
    reply.cells = cells;
    if (style->needs_question)
        recall_question(&reply, line);
    const char *objection = objection_to(display, &reply, line);
    if (objection) {
        reply = take_apart(span_of(objection), number);
        reply.cells = cells;
    }

    display->failed |= reply.kind == REPLY_ERROR;
    if (reply.kind == REPLY_ERROR && !style->is_verbatim)
        remark_on(display, &reply, "ERR", reply.head);
    if (!style->is_verbatim)
        reply.notes = notes_on(&display->notes, line, &reply);
    if (display->sheet)
        print_in_sheet(display, &reply);
    else
        print_alone(style, &reply);
    check_for_write_error(display);
    for (struct span notes = reply.notes; notes.length > 0;)
        remark_on(display, &reply, "note:", span_split(&notes, '\n'));
    text_clear(&located);
}

void display_open_sheet(struct display *display, struct sheet *sheet)
{
    display->sheet = sheet;
    if (sheet->has_pivot && display->style->print_row)
        display->pivot = pivot_open(sheet, display->style);
    else if (display->style->open_sheet)
        display->style->open_sheet(sheet);
}

void display_close_sheet(struct display *display)
{
    if (display->pivot)
        pivot_close(display->pivot);
    display->pivot = NULL;
    const struct style *style = display->style;
    const char *failure =
        display->sheet && style->close_sheet ? style->close_sheet(display->sheet) : NULL;
    if (failure)
        display_failure(display, 0, "%s", failure);
    display->sheet = NULL;
}
