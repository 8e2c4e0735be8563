#include "client/each.h"

#include "base/integer.h"
#include "client/records/columns.h"
#include "client/records/scanner.h"
#include "query/check.h"
#include "query/respond.h"
#include "query/words.h"

struct each {
    struct cases *cases;
    struct batch *batch;
    struct template *template;
    struct scanner scanner;
    struct columns columns;
    struct text words;      /* what the latest row adds to the request */
    uint64_t title, header; /* the line numbers where these begin, or 0 for none */
    /* The title, if it is one row and has a value in it. If no header follows, that row was no
     * title but a case with a mistake, and it is asked so that its error shows. */
    struct record possible_case;
    enum { ABOVE_CASES, AMONG_CASES, GIVEN_UP } stage;
};

/* Gives up on the file, because we could go on only by guessing which column is which. */
static void stop(struct each *each, uint64_t number, const char *why)
{
    each->batch->backend->catch_up(each->batch->backend);
    display_failure(each->batch->display, number, "%s", why);
    each->stage = GIVEN_UP;
}

static bool write_words(struct each *each, const struct record *row, struct error *error)
{
    each->words.length = 0;
    if (row->count == 0)
        return FAIL(error, ERROR_LIMIT,
                    "the row is longer than the limit of %d bytes, and was skipped", MAX_ROW);
    if (!columns_write(&each->columns, row, &each->words, error))
        return false;
    /* A blank line would get no reply, and every row needs one. */
    if (each->words.length == 0 && each->template->count == 0 &&
        line_is_blank(each->template->text))
        return FAIL(error, ERROR_SYNTAX, "the row has no argument, and there is no request");
    return true;
}

static void ask_row(struct each *each, const struct record *row, uint64_t number)
{
    struct error error;
    bool is_good = write_words(each, row, &error);
    cases_ask(each->cases, row, text_span(&each->words), is_good ? NULL : &error, number);
}

/* Reports a skipped title and each column that names no argument, since either may be a mistake. */
static void tell_what_is_unused(const struct each *each)
{
    struct display *display = each->batch->display;
    if (each->title)
        display_remark(display, each->header, "this is the header, so all above it is skipped");
    struct span names = text_span(&each->columns.names);
    for (size_t i = 0; i < each->columns.count; i++) {
        struct span name = cells_take(&names);
        if (!is_used(&each->columns.at[i]) && name.length > 0)
            display_remark(display, each->header,
                           "the column %s names no argument, so it is no part of the requests",
                           QUOTE(name));
    }
}

static bool check_title(const struct each *each, struct error *error)
{
    if (!each->title || each->header || each->possible_case.count > 0)
        return true;
    return FAIL(error, ERROR_SYNTAX,
                "no column is named after an argument: rename the columns, as in n,k,w, or write "
                "${NAME} in the request where the column NAME belongs; if this line is a title, "
                "remove it");
}

static void begin_cases(struct each *each)
{
    struct error error;
    size_t widest = greater(greater(each->possible_case.count, each->scanner.record.count), 1);
    if (!cases_set_columns(each->cases, text_span(&each->columns.names),
                           each->header ? each->columns.count : widest, &error) ||
        !check_title(each, &error)) {
        stop(each, each->header ? each->header : each->title, error.message);
        return;
    }
    tell_what_is_unused(each);
    each->cases->sheet.has_bom = each->scanner.has_bom;
    display_open_sheet(each->batch->display, &each->cases->sheet);
    each->stage = AMONG_CASES;
    if (each->title && !each->header)
        ask_row(each, &each->possible_case, each->title);
}

/* Tells a case from a title, for a row that has no header above it. */
static bool may_be_case(struct each *each)
{
    struct span cells = text_span(&each->scanner.record.cells);
    struct request request;
    struct error error;
    if (cells.length == 0 || looks_like_value(cells_take(&cells)))
        return true;
    if (!write_words(each, &each->scanner.record, &error) ||
        !cases_write_sample(each->cases, text_span(&each->words)))
        return false;
    bool parsed = request_parse(&request, text_span(&each->cases->line), &error) &&
                  check_request(&request, &error);
    request_clear(&request);
    return parsed;
}

/* Makes the latest row the header. If an earlier row passed for the header, that row becomes a part
 * of the title. */
static void take_header(struct each *each)
{
    columns_set(&each->columns, &each->scanner.record, each->template);
    each->title = each->title ? each->title : each->header;
    each->header = each->scanner.number;
    each->scanner.separator = each->scanner.record.separator;
    each->scanner.has_header = true;
    each->scanner.contents = text_span(&each->columns.contents);
}

static void take_title(struct each *each)
{
    struct scanner *scanner = &each->scanner;
    record_clear(&each->possible_case);
    if (each->title)
        return;
    each->title = scanner->number;
    if (has_value(&scanner->record))
        record_read(&each->possible_case, scanner->text, scanner->record.separator);
}

static void take_row_above_cases(struct each *each)
{
    const struct scanner *scanner = &each->scanner;
    if (!each->header && memchr(scanner->text.bytes, '\0', scanner->text.length))
        stop(each, scanner->number,
             "this is no plain text: save the file as CSV in UTF-8, not as UTF-16 or a workbook");
    else if (each->header
                 ? columns_compare(&each->columns, &scanner->record, each->template) != NO_HEADER
                 : is_header(&scanner->record, false, each->template))
        take_header(each);
    else if (each->header || may_be_case(each))
        begin_cases(each);
    else
        take_title(each);
}

static void take_comment(struct each *each)
{
    if (each->stage == ABOVE_CASES && !each->header &&
        is_header(&each->scanner.record, true, each->template))
        take_header(each);
}

static void take_row_among_cases(struct each *each)
{
    struct scanner *scanner = &each->scanner;
    if (scanner->record.count > 1)
        scanner->separator = scanner->record.separator;
    enum likeness likeness = columns_compare(&each->columns, &scanner->record, each->template);
    if (likeness == NO_HEADER)
        ask_row(each, &scanner->record, scanner->number);
    else if (likeness == OTHER_HEADER)
        stop(each, scanner->number,
             "this header does not fit the rows above it: remove them, or give each table a file "
             "of its own");
}

static void take_rows(struct each *each)
{
    each->scanner.ended = each->batch->ended;
    while (each->stage != GIVEN_UP && batch_goes_on(each->batch)) {
        enum row_kind kind = scanner_next(&each->scanner);
        if (kind == ROW_NONE)
            return;
        if (kind == ROW_COMMENT) {
            take_comment(each);
            continue;
        }
        if (each->stage == ABOVE_CASES)
            take_row_above_cases(each);
        if (each->stage == AMONG_CASES)
            take_row_among_cases(each);
    }
}

void ask_each(struct cases *cases)
{
    struct batch *batch = cases->batch;
    struct each each = {cases, batch, cases->template, .scanner.template = cases->template};
    while (each.stage != GIVEN_UP && batch_read(batch, &each.scanner.held))
        take_rows(&each);
    if (batch->ended && each.stage == ABOVE_CASES) {
        if (each.header || each.title)
            begin_cases(&each);
        else
            display_failure(batch->display, 0, "%s has no rows", batch->name);
    }
    text_clear(&each.words);
    scanner_clear(&each.scanner);
    record_clear(&each.possible_case);
    columns_clear(&each.columns);
}
