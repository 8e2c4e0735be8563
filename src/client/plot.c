/* A table as a bar chart that fits the terminal. */
#include "base/alloc.h"
#include "base/integer.h"
#include "client/style.h"

#include <gmp.h>
#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { VALUE_WIDTH = 10, OTHER_LINES = 4 };

/* Where a law has too many rows, those at its ends below this share of the highest are left out. */
static const double NEGLIGIBLE = 1e-3;

/* One row, or several in one. */
struct bar {
    struct span first, last; /* labels */
    double value;
    struct span note;
};

struct chart {
    struct bar *bars;
    size_t count, capacity;
};

static double value_of(struct span cell)
{
    struct text copy = {0};
    span_take(&cell, "\\frac{");
    for (size_t i = 0; i < cell.length; i++)
        if (cell.bytes[i] != '}')
            text_append(&copy, cell.bytes[i] == '{' ? "/" : &cell.bytes[i], 1);
    text_append(&copy, "", 1);

    mpq_t fraction;
    mpq_init(fraction);
    bool is_fraction =
        mpq_set_str(fraction, copy.bytes, 10) == 0 && mpz_sgn(mpq_denref(fraction)) > 0;
    double value = is_fraction ? mpq_get_d(fraction) : strtod(copy.bytes, NULL);
    mpq_clear(fraction);
    text_clear(&copy);
    return value;
}

static struct chart read_chart(struct span rows)
{
    struct chart chart = {0};
    while (rows.length > 0) {
        struct span row = span_split(&rows, '\n');
        struct span label = span_split(&row, ' ');
        double value = value_of(span_split(&row, ' '));
        chart.bars = make_room(chart.bars, chart.count, &chart.capacity, sizeof *chart.bars);
        chart.bars[chart.count++] = (struct bar){label, label, value, row};
    }
    return chart;
}

static double highest(const struct chart *chart)
{
    double value = 0;
    for (size_t i = 0; i < chart->count; i++)
        value = fmax(value, chart->bars[i].value);
    return value;
}

/* Returns the chance that was left out. */
static double trim_tails(struct chart *chart)
{
    double least = NEGLIGIBLE * highest(chart);
    double lost = 0;
    size_t first = 0;
    while (chart->bars[chart->count - 1].value < least)
        lost += chart->bars[--chart->count].value;
    while (chart->bars[first].value < least)
        lost += chart->bars[first++].value;
    chart->count -= first;
    memmove(chart->bars, chart->bars + first, chart->count * sizeof *chart->bars);
    return lost;
}

static void merge_rows(struct chart *chart, size_t group, bool add)
{
    size_t count = 0;
    for (size_t first = 0; first < chart->count; first += group) {
        size_t end = lesser(first + group, chart->count);
        struct bar bar = chart->bars[first];
        for (size_t i = first + 1; i < end; i++) {
            const struct bar *next = &chart->bars[i];
            bar.last = next->last;
            bar.value += next->value;
            if (bar.note.length && memcmp(bar.note.bytes, next->note.bytes,
                                          lesser(bar.note.length, next->note.length)) != 0)
                bar.note = span_of("both");
        }
        bar.value /= add ? 1 : (double)(end - first);
        chart->bars[count++] = bar;
    }
    chart->count = count;
}

/* The environment's size, else the terminal's, else the fallback. */
static size_t size_of(const char *variable, unsigned terminal, size_t fallback)
{
    const char *setting = getenv(variable);
    long size = setting ? strtol(setting, NULL, 10) : 0;
    return size > 0 ? (size_t)size : terminal ? terminal : fallback;
}

static int format_label(char *label, size_t size, const struct bar *bar)
{
    bool one = bar->first.bytes == bar->last.bytes;
    return snprintf(label, size, "%.*s%s%.*s", (int)bar->first.length, bar->first.bytes,
                    one ? "" : "..", one ? 0 : (int)bar->last.length, bar->last.bytes);
}

static void draw(const struct chart *chart, struct span names, size_t columns)
{
    struct span label_name = span_split(&names, ' ');
    size_t label_width = label_name.length;
    size_t note_width = 0;
    for (size_t i = 0; i < chart->count; i++) {
        label_width = greater(label_width, (size_t)format_label(NULL, 0, &chart->bars[i]));
        note_width =
            greater(note_width, chart->bars[i].note.length ? chart->bars[i].note.length + 1 : 0);
    }
    printf("%*.*s %.*s\n", (int)label_width, (int)label_name.length, label_name.bytes,
           (int)names.length, names.bytes);

    double scale =
        (double)excess(columns, label_width + VALUE_WIDTH + note_width + 4) / highest(chart);
    for (size_t i = 0; i < chart->count; i++) {
        const struct bar *bar = &chart->bars[i];
        char label[48];
        format_label(label, sizeof label, bar);
        printf("%*s %-*.4g %.*s%s|", (int)label_width, label, VALUE_WIDTH, bar->value,
               (int)bar->note.length, bar->note.bytes, bar->note.length ? " " : "");
        for (long length = isfinite(scale) ? lround(bar->value * scale) : 0; length > 0; length--)
            putchar('#');
        putchar('\n');
    }
}

static void print_plot(const struct reply *reply)
{
    if (reply->kind != REPLY_TABLE || !reply->is_answer || reply->form == FORM_RESIDUE) {
        plain_style.print(reply);
        return;
    }
    struct winsize terminal = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal);
    size_t room = greater(excess(size_of("LINES", terminal.ws_row, SIZE_MAX), OTHER_LINES), 1);

    struct chart chart = read_chart(reply->rows);
    size_t rows = chart.count;
    double lost = reply->is_law && rows > room ? trim_tails(&chart) : 0;
    size_t left_out = rows - chart.count;
    size_t group = greater(divide_up(chart.count, room), 1);
    merge_rows(&chart, group, reply->is_law);

    draw(&chart, reply->head, size_of("COLUMNS", terminal.ws_col, 80));
    if (group > 1)
        printf("(bars: the %s of up to %zu rows)\n", reply->is_law ? "sum" : "mean", group);
    if (left_out > 0)
        printf("(not shown: %zu rows, sum %.2g)\n", left_out, lost);
    free(chart.bars);
}

const struct style plot_style = {.print = print_plot, .needs_question = true};
