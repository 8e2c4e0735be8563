#include "client/styles/chart.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "client/styles/numeral.h"
#include "client/styles/style.h"

#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

enum { VALUE_WIDTH = 10, LEAST_BAR_WIDTH = 8 };
enum { OTHER_COLUMNS = 4 }; /* two spaces, the axis, and the last column of the screen */

/* A row is negligible if its value is below this share of the highest value. */
static const double NEGLIGIBLE = 1e-3;

struct bar {
    struct span first, last; /* the labels of its rows; `last` is empty unless it is merged */
    mpfr_t value;
    struct span tag;
};

struct chart {
    struct bar *bars;
    size_t count, capacity;
    size_t first, end, step;   /* every step-th bar from first up to end is shown */
    bool adds;                 /* a merged bar is the sum of its rows, and not their mean */
    mpfr_t lost;               /* the sum of the rows that are left out */
    mpfr_exp_t least_exponent; /* MPFR's own setting, which chart_free() restores */
};

struct chart *chart_new(void)
{
    struct chart *chart = allocate(1, sizeof *chart);
    chart->step = 1;
    chart->least_exponent = mpfr_get_emin();
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_init_set_ui(chart->lost, 0, MPFR_RNDN);
    return chart;
}

void chart_free(struct chart *chart)
{
    for (size_t i = 0; i < chart->count; i++)
        mpfr_clear(chart->bars[i].value);
    mpfr_clear(chart->lost);
    mpfr_set_emin(chart->least_exponent);
    free(chart->bars);
    free(chart);
}

void chart_add(struct chart *chart, struct span label, struct span value, struct span tag)
{
    chart->bars = make_room(chart->bars, chart->count, &chart->capacity, sizeof *chart->bars);
    struct bar *bar = &chart->bars[chart->count];
    chart->end = ++chart->count;
    *bar = (struct bar){.first = label, .tag = tag};
    mpfr_init2(bar->value, DBL_MANT_DIG);
    numeral_value(bar->value, value);
}

/* Returns the value that is farthest from 0, among the bars that are shown. */
static mpfr_srcptr largest(const struct chart *chart)
{
    mpfr_srcptr found = NULL;
    for (size_t i = chart->first; i < chart->end; i += chart->step)
        if (!found || mpfr_nan_p(found) || mpfr_cmpabs(chart->bars[i].value, found) > 0)
            found = chart->bars[i].value;
    return found;
}

/* Returns the bar's value divided by the size of `whole`, or 0 if that is not a number. */
static double share_of(const struct bar *bar, mpfr_srcptr whole)
{
    MPFR_DECL_INIT(share, DBL_MANT_DIG);
    mpfr_div(share, bar->value, whole, MPFR_RNDN);
    mpfr_setsign(share, share, mpfr_signbit(bar->value), MPFR_RNDN);
    return mpfr_nan_p(share) ? 0 : mpfr_get_d(share, MPFR_RNDN);
}

void chart_trim(struct chart *chart, size_t room)
{
    mpfr_srcptr highest = largest(chart);
    if (chart->count <= room || !mpfr_regular_p(highest))
        return;
    while (share_of(&chart->bars[chart->end - 1], highest) < NEGLIGIBLE)
        mpfr_add(chart->lost, chart->lost, chart->bars[--chart->end].value, MPFR_RNDN);
    while (share_of(&chart->bars[chart->first], highest) < NEGLIGIBLE)
        mpfr_add(chart->lost, chart->lost, chart->bars[chart->first++].value, MPFR_RNDN);
}

/* Merges `count` bars into the first. If their tags differ, its tag becomes "both". */
static void merge_bars(struct bar *bar, size_t count, bool add)
{
    for (const struct bar *next = bar + 1; next < bar + count; next++) {
        bar->last = next->first;
        mpfr_add(bar->value, bar->value, next->value, MPFR_RNDN);
        if (memcmp(bar->tag.bytes, next->tag.bytes, lesser(bar->tag.length, next->tag.length)) != 0)
            bar->tag = span_of("both");
    }
    mpfr_div_ui(bar->value, bar->value, add ? 1 : count, MPFR_RNDN);
}

void chart_merge(struct chart *chart, size_t room, bool add)
{
    chart->step = greater(divide_up(chart->end - chart->first, room), 1);
    chart->adds = add;
    for (size_t i = chart->first; i < chart->end; i += chart->step)
        merge_bars(&chart->bars[i], lesser(chart->step, chart->end - i), add);
}

/* The text is in UTF-8. */
static size_t count_characters(struct span text)
{
    size_t width = 0;
    for (size_t i = 0; i < text.length; i++)
        width += (text.bytes[i] & 0xc0) != 0x80;
    return width;
}

static size_t label_width(const struct bar *bar)
{
    return count_characters(bar->first) + (bar->last.length ? strlen("..") + bar->last.length : 0);
}

struct figures {
    char string[40];
};

static struct figures figures_of(mpfr_srcptr value, int count)
{
    struct figures figures = {""};
    if (!mpfr_nan_p(value))
        mpfr_snprintf(figures.string, sizeof figures.string, "%.*Rg", count, value);
    return figures;
}

struct geometry {
    size_t label, value, tag; /* the widths of these columns */
    mpfr_srcptr unit;
    double scale; /* the length of a bar whose value is `unit`, in characters */
    size_t axis;  /* the room for negative bars, to the left of the axis */
};

static struct geometry geometry_of(const struct chart *chart, size_t heading, size_t columns)
{
    struct geometry geometry = {heading, VALUE_WIDTH, .unit = largest(chart)};
    double least = 0;
    double most = 0;
    for (size_t i = chart->first; i < chart->end; i += chart->step) {
        const struct bar *bar = &chart->bars[i];
        geometry.label = greater(geometry.label, label_width(bar));
        geometry.value = greater(geometry.value, strlen(figures_of(bar->value, 4).string));
        geometry.tag = greater(geometry.tag, bar->tag.length + (bar->tag.length > 0));
        least = fmin(least, share_of(bar, geometry.unit));
        most = fmax(most, share_of(bar, geometry.unit));
    }
    size_t room = excess(columns, geometry.label + geometry.value + geometry.tag + OTHER_COLUMNS);
    geometry.scale = (double)greater(room, LEAST_BAR_WIDTH) / fmax(most - least, 1);
    geometry.axis = (size_t)lround(-least * geometry.scale);
    return geometry;
}

static void repeat(char c, size_t count)
{
    while (count-- > 0)
        putchar_unlocked(c);
}

static void print_bar(const struct bar *bar, const struct geometry *geometry)
{
    repeat(' ', geometry->label - label_width(bar));
    print_span(bar->first);
    if (bar->last.length)
        printf("..%.*s", (int)bar->last.length, bar->last.bytes);
    printf(" %-*s %-*.*s", (int)geometry->value, figures_of(bar->value, 4).string,
           (int)geometry->tag, (int)bar->tag.length, bar->tag.bytes);

    long length = lround(share_of(bar, geometry->unit) * geometry->scale);
    size_t left = length < 0 ? (size_t)-length : 0;
    repeat(' ', geometry->axis - left);
    repeat('#', left);
    putchar('|');
    repeat('#', length > 0 ? (size_t)length : 0);
    putchar('\n');
}

void chart_print(const struct chart *chart, struct span label_name, struct span value_name,
                 size_t columns)
{
    struct geometry geometry = geometry_of(chart, count_characters(label_name), columns);
    repeat(' ', geometry.label - count_characters(label_name));
    printf("%.*s %.*s\n", (int)label_name.length, label_name.bytes, (int)value_name.length,
           value_name.bytes);
    for (size_t i = chart->first; i < chart->end; i += chart->step)
        print_bar(&chart->bars[i], &geometry);

    size_t left_out = chart->count - (chart->end - chart->first);
    if (chart->step > 1)
        printf("(bars: the %s of up to %zu rows)\n", chart->adds ? "sum" : "mean", chart->step);
    if (left_out > 0)
        printf("(not shown: %zu rows, sum %s)\n", left_out, figures_of(chart->lost, 2).string);
}
