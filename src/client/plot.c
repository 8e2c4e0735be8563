/* Tables as bar charts. */
#include "base/integer.h"
#include "client/chart.h"
#include "client/style.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { OTHER_LINES = 4 };

/* The environment's size, else the terminal's, else the fallback. */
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

static bool has_heights(const struct reply *reply)
{
    return reply->is_answer && reply->form != FORM_RESIDUE;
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

const struct style plot_style = {.print = print_plot, .needs_question = true};
