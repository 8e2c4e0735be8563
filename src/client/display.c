#include "client/display.h"

#include "base/integer.h"
#include "client/records/header.h"
#include "client/template/locate.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>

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
static const char *objection_to(const struct style *style, const struct reply *reply,
                                struct span line)
{
    if (reply->kind != REPLY_ERROR)
        return style->objection ? style->objection(reply) : NULL;
    if (reply->sheet || !reply->number || style->is_verbatim)
        return NULL;
    if (declared_separator(line))
        return "ERR syntax this line names the separator of a CSV file: use new21 --each FILE "
               "REQUEST";
    if (line_is_header(line))
        return "ERR syntax this is a header row: to match columns to arguments by name, use new21 "
               "--each FILE REQUEST";
    return NULL;
}

enum { SHOWN_BYTES = 48 }; /* of a value of --for, in a remark */

/* Appends the values of --for that the reply's case has, as in "ac=12 dmg=d8: ". */
static void write_point(struct text *out, const struct reply *reply)
{
    const struct sheet *sheet = reply->sheet;
    for (size_t i = sheet->file_width; i < sheet->width; i++) {
        struct span name = cells_at(text_span(&sheet->names), i);
        struct span value = cells_at(reply->cells, i);
        text_printf(out, "%.*s=%.*s%s ", (int)name.length, name.bytes,
                    (int)lesser(value.length, SHOWN_BYTES), value.bytes,
                    i + 1 < sheet->width ? "" : ":");
    }
}

/* Reports an error or a note. A case is named by its line in the file and its point in the grid. */
static void remark_on(struct display *display, const struct reply *reply, const char *kind,
                      struct span text)
{
    struct text start = {0};
    if (reply->sheet)
        write_point(&start, reply);
    text_puts(&start, kind);
    display_remark(display, reply->number, "%.*s %.*s", (int)start.length, start.bytes,
                   (int)text.length, text.bytes);
    text_clear(&start);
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
    struct reply reply = {.number = number, .sheet = display->sheet};
    reply.cells = reply.sheet ? sheet_pop(reply.sheet) : span_of("");
    struct text located = {0};
    if (!style->is_verbatim)
        locate_in_file(&located, text, line, display->template, reply.cells);
    reply_read(&reply, located.length > 0 ? text_span(&located) : text);
    if (style->needs_question)
        reply_recall_question(&reply, line);
    const char *objection = objection_to(style, &reply, line);
    if (objection)
        reply_read(&reply, span_of(objection));

    display->failed |= reply.kind == REPLY_ERROR;
    if (reply.kind == REPLY_ERROR && !style->is_verbatim)
        remark_on(display, &reply, "ERR", reply.head);
    if (!style->is_verbatim)
        reply.notes = notes_on(&display->notes, line, &reply);
    if (reply.sheet)
        style->print_case(&reply);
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
    if (display->style->open_sheet)
        display->style->open_sheet(sheet);
}

void display_close_sheet(struct display *display)
{
    const struct style *style = display->style;
    const char *failure =
        display->sheet && style->close_sheet ? style->close_sheet(display->sheet) : NULL;
    if (failure)
        display_failure(display, 0, "%s", failure);
    display->sheet = NULL;
}
