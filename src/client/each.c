#include "client/each.h"

#include "client/columns.h"
#include "client/rows.h"
#include "query/request.h"
#include "query/respond.h"
#include "query/words.h"

/* The bytes of rows that may wait for their replies. */
enum { MOST_BACKLOG = 4 << 20 };

struct each {
    struct batch *batch;
    struct rows rows;
    struct columns columns;
    struct sheet sheet;
    struct text line; /* the request, and after it the words of a row */
    size_t request_length;
    uint64_t title, header; /* the numbers of these lines, or 0 */
    enum { ABOVE_CASES, AMONG_CASES, GIVEN_UP } stage;
};

static void catch_up(const struct each *each)
{
    each->batch->oracle->catch_up(each->batch->oracle);
}

/* Where to go on would be to guess which column is which. */
static void stop(struct each *each, uint64_t number, const char *why)
{
    catch_up(each);
    display_failure(each->batch->display, number, "%s", why);
    each->stage = GIVEN_UP;
}

static bool write_request(struct each *each, enum row_kind kind, struct fault *fault)
{
    each->line.length = each->request_length;
    if (kind == ROW_TOO_LONG)
        return FAIL(fault, FAULT_LIMIT,
                    "the row is longer than the limit of %d bytes, and was skipped", MAX_ROW);
    return columns_write(&each->columns, &each->rows.record, &each->line, fault);
}

static void refuse_row(struct each *each, const struct fault *fault)
{
    struct text reply = {0};
    write_fault(&reply, fault);
    catch_up(each);
    if (batch_goes_on(each->batch))
        display_reply(each->batch->display, text_span(&reply), span_of(""), each->rows.number);
    text_clear(&reply);
}

static void ask_row(struct each *each, enum row_kind kind)
{
    struct oracle *oracle = each->batch->oracle;
    struct fault fault;
    sheet_push(&each->sheet, &each->rows.record);
    if (write_request(each, kind, &fault))
        oracle->ask(oracle, text_span(&each->line), each->rows.number);
    else
        refuse_row(each, &fault);
    if (sheet_backlog(&each->sheet) > MOST_BACKLOG)
        catch_up(each);
}

/* It may be a slip of the pen. */
static void tell_what_is_unused(const struct each *each)
{
    struct display *display = each->batch->display;
    if (each->title)
        display_remark(display, each->header, "this is the header, so all above it is skipped");
    struct span names = text_span(&each->columns.names);
    for (size_t i = 0; i < each->columns.count; i++) {
        struct span name = cells_take(&names);
        if (!each->columns.parameters[i] && name.length > 0)
            display_remark(display, each->header,
                           "the column %s names no argument, so it is no part of the requests",
                           QUOTE(name));
    }
}

static void begin_cases(struct each *each)
{
    if (each->title && !each->header) {
        stop(each, each->title,
             "this is neither a case nor a header: name the columns after the arguments, as in "
             "n,k,w, or remove the line");
        return;
    }
    tell_what_is_unused(each);
    sheet_label(&each->sheet, text_span(&each->columns.names),
                each->header ? each->columns.count : each->rows.record.count);
    display_open_sheet(each->batch->display, &each->sheet);
    each->stage = AMONG_CASES;
}

/* Of a row with no header above it: a title is no case. */
static bool may_be_case(struct each *each, enum row_kind kind)
{
    struct span cells = text_span(&each->rows.record.cells);
    struct request request;
    struct fault fault;
    if (kind == ROW_TOO_LONG || looks_like_value(cells_take(&cells)))
        return true;
    if (!write_request(each, kind, &fault))
        return false;
    bool parsed = request_parse(&request, text_span(&each->line), &fault);
    request_clear(&request);
    return parsed;
}

/* An earlier one was then a part of the title. */
static void take_header(struct each *each)
{
    columns_set(&each->columns, &each->rows.record);
    each->title = each->title ? each->title : each->header;
    each->header = each->rows.number;
    each->rows.separator = each->rows.record.separator;
    each->rows.is_certain = true;
}

static void take_row_above_cases(struct each *each, enum row_kind kind)
{
    const struct rows *rows = &each->rows;
    if (!each->header && memchr(rows->text.bytes, '\0', rows->text.length))
        stop(each, rows->number,
             "this is no plain text: save the file as CSV in UTF-8, not as UTF-16 or a workbook");
    else if (each->header ? kind != ROW_COMMENT &&
                                columns_compare(&each->columns, &rows->record) != NO_HEADER
                          : is_header(&rows->record, kind == ROW_COMMENT))
        take_header(each);
    else if (kind != ROW_COMMENT && (each->header || may_be_case(each, kind)))
        begin_cases(each);
    else if (kind != ROW_COMMENT && !each->title)
        each->title = rows->number;
}

static void take_row_among_cases(struct each *each, enum row_kind kind)
{
    struct rows *rows = &each->rows;
    if (rows->record.count > 1)
        rows->separator = rows->record.separator;
    enum likeness likeness = columns_compare(&each->columns, &rows->record);
    if (likeness == NO_HEADER)
        ask_row(each, kind);
    else if (likeness == OTHER_HEADER)
        stop(each, rows->number,
             "this header does not fit the rows above it: remove them, or give each table a file "
             "of its own");
}

static void take_rows(struct each *each)
{
    each->rows.ended = each->batch->ended;
    while (each->stage != GIVEN_UP && batch_goes_on(each->batch)) {
        enum row_kind kind = rows_next(&each->rows);
        if (kind == ROW_NONE)
            return;
        if (each->stage == ABOVE_CASES)
            take_row_above_cases(each, kind);
        if (each->stage == AMONG_CASES && kind != ROW_COMMENT)
            take_row_among_cases(each, kind);
    }
}

void ask_each(struct batch *batch, struct span request)
{
    struct each each = {.batch = batch, .request_length = request.length};
    text_append(&each.line, request.bytes, request.length);
    while (each.stage != GIVEN_UP && batch_read(batch, &each.rows.held))
        take_rows(&each);
    if (batch->ended && each.stage == ABOVE_CASES) {
        if (each.header || each.title)
            begin_cases(&each);
        else
            display_failure(batch->display, 0, "%s has no rows", batch->name);
    }
    catch_up(&each);
    display_close_sheet(batch->display);

    text_clear(&each.line);
    rows_clear(&each.rows);
    columns_clear(&each.columns);
    sheet_clear(&each.sheet);
}
