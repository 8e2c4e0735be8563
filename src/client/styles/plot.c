/* Tables as bar charts. */
#include "base/integer.h"
#include "client/styles/chart.h"
#include "client/styles/style.h"
#include "client/styles/utf8.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { OTHER_LINES = 4 }; /* the heading, two lines below the bars and the prompt */

/* Returns the size that the environment variable gives, or else the terminal's, or else the
 * fallback. */
static size_t size_of(const char *variable, unsigned terminal, size_t fallback)
{
    const char *setting = getenv(variable);
    long size = setting ? strtol(setting, NULL, 10) : 0;
    return size > 0 ? (size_t)size : terminal ? terminal : fallback;
}

struct screen {
    size_t lines, columns;
};

static struct screen measure_screen(void)
{
    struct winsize terminal = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal);
    return (struct screen){size_of("LINES", terminal.ws_row, SIZE_MAX),
                           size_of("COLUMNS", terminal.ws_col, 80)};
}

static void print_plot(const struct reply *reply)
{
    if (reply->kind != REPLY_TABLE || !has_heights(reply)) {
        plain_style.print(reply);
        return;
    }
    struct chart *chart = chart_new();
    for (struct span rows = reply->rows; rows.length > 0;) {
        struct span row = span_split(&rows, '\n');
        struct span label = span_split(&row, ' ');
        struct span value = span_split(&row, ' ');
        chart_add(chart, label, value, row);
    }

    struct screen screen = measure_screen();
    size_t room = greater(excess(screen.lines, OTHER_LINES), 1);
    if (reply->is_law)
        chart_trim(chart, room);
    chart_merge(chart, room, reply->is_law);
    struct span names = reply->head;
    struct span label_name = span_split(&names, ' ');
    chart_print(chart, label_name, names, screen.columns);
    chart_free(chart);
}

static const char *object_to_plot(const struct reply *reply)
{
    if (reply->label_count > 1)
        return "ERR range a table of positions has no bars: leave out --plot";
    return !reply->sheet || (reply->kind == REPLY_VALUE && has_heights(reply))
               ? NULL
               : "ERR range a table, a text or a residue has no bar: leave out --plot, or draw "
                 "tables with --svg";
}

/* Joins the cells on one line, in the sheet's scratch. */
static struct span label_of(struct sheet *sheet, struct span cells)
{
    struct text *label = &sheet->scratch;
    for (label->length = 0; cells.length > 0; text_puts(label, cells.length ? " " : ""))
        append_on_one_line(label, cells_take(&cells));
    return text_span(label);
}

/* Nothing is printed before the last case, because the scale depends on all the values. */
static void store_case(const struct reply *reply)
{
    struct sheet *sheet = reply->sheet;
    cells_add(&sheet->stored, label_of(sheet, reply->cells));
    cells_add(&sheet->stored, reply_in_brief(reply));
}

static const char *plot_sheet(struct sheet *sheet)
{
    struct chart *chart = chart_new();
    for (struct span stored = text_span(&sheet->stored); stored.length > 0;) {
        struct span label = cells_take(&stored);
        struct span value = cells_take(&stored);
        struct span tag = value;
        chart_add(chart, label, value, span_of(span_take(&tag, "ERR") ? "ERR" : ""));
    }
    chart_print(chart, label_of(sheet, text_span(&sheet->names)), span_of("answer"),
                measure_screen().columns);
    chart_free(chart);
    return NULL;
}

const struct style plot_style = {
    .print = print_plot,
    .needs_question = true,
    .is_picture = true,
    .print_case = store_case,
    .close_sheet = plot_sheet,
    .objection = object_to_plot,
};
