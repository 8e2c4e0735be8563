/* Prints a figure as SVG. The picture has its own background, so it can be read on any page. Its
 * attributes give the light colours, which a style sheet changes for a viewer that prefers dark. */
#include "base/alloc.h"
#include "client/styles/svg/layout.h"
#include "client/styles/svg/lettering.h"

#include <math.h>
#include <stdio.h>

static const char DARK[] = "@media (prefers-color-scheme: dark) { "
                           ".new21 { fill: #e6edf3 } "
                           ".new21 .paper { fill: #0d1117 } "
                           ".new21 .rules { stroke: #2a313c } }";

enum { MOST_DOTTED = 50 }; /* a line with more spots has no dots */
enum { FEW_SERIES = 8 };   /* with more series, strips are wider and lines have no dots */
enum { KEY_WIDTH = 18 };   /* of a colour in the legend, with the space after it */

/* Each listed colour has a contrast of at least 3 to both backgrounds. If the list is too short,
 * the series take their colours in order from a ring of hues, so that neighbours look alike. */
static unsigned colour_of(size_t series, size_t count)
{
    static const unsigned colours[] = {0x2f7ed8, 0xe06c1b, 0x1f9e6e, 0xd6408a,
                                       0x8f66d9, 0xa88a00, 0x1aa0bd, 0x7d8590};
    if (count <= COUNT_OF(colours))
        return colours[series];
    unsigned colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        double turns = 0.62 - 0.8 * (double)series / (double)count - channel / 3.0;
        colour = colour << 8 | (unsigned)lround((channel == 1 ? 115 : 130) +
                                                (channel == 1 ? 50 : 100) * cos(2 * M_PI * turns));
    }
    return colour;
}

static void print_label(double x, double y, const char *anchor, int degrees, struct span text,
                        double room)
{
    if (degrees)
        printf("<text transform=\"translate(%.1f %.1f) rotate(%d)\"", x, y, -degrees);
    else
        printf("<text x=\"%.1f\" y=\"%.1f\"", x, y);
    printf(" text-anchor=\"%s\">", anchor);
    print_lettering(text, SMALL_TYPE, room);
    puts("</text>");
}

static void print_axes(const struct layout *layout)
{
    const struct axis *x = &layout->x, *y = &layout->y;
    fputs("<path class=\"rules\" stroke=\"#dfe3e8\" d=\"", stdout);
    for (size_t i = 0; i < y->count; i++)
        printf("M%.1f %.1fH%.1f", layout->left, page_y(layout, y->ticks[i].place), layout->right);
    printf("\"/>\n<path stroke=\"#7d8590\" d=\"M%.1f %.1fH%.1f", layout->left, floor_of(layout),
           layout->right);
    for (size_t i = 0; i < x->count; i++)
        printf("M%.1f %dv5", page_x(layout, x->ticks[i].place), PLOT_BOTTOM);
    puts("\"/>");

    for (size_t i = 0; i < y->count; i++)
        print_label(layout->left - 6, page_y(layout, y->ticks[i].place) + 4, "end", 0,
                    span_of(y->ticks[i].label), INFINITY);
    for (size_t i = 0; i < x->count; i++) {
        struct span label = span_of(x->ticks[i].label);
        double half = width_of(label, SMALL_TYPE) / 2;
        double middle = fmin(fmax(page_x(layout, x->ticks[i].place), half), PAGE_WIDTH - half);
        print_label(middle, PLOT_BOTTOM + LINE, "middle", 0, label, INFINITY);
    }
    const struct string_set *categories = &layout->figure->categories;
    bool is_slanted = layout->slanted > 0;
    for (size_t i = 0; i < categories->count; i += layout->category_step)
        print_label(page_x(layout, DECIMAL_ONE * i) + (is_slanted ? 4 : 0), PLOT_BOTTOM + LINE,
                    is_slanted ? "end" : "middle", is_slanted ? SLANT_DEGREES : 0,
                    string_at(categories, (uint32_t)i), is_slanted ? layout->slanted : INFINITY);
}

/* The spots of a series that fall into one narrow strip of the page. Only the highest and the
 * lowest of them are drawn, so a million spots make a small file that still shows every spike. */
struct strip {
    bool is_empty; /* none of them has a height */
    struct corner {
        double x, y;
    } top, bottom;
};

/* Takes the strip that begins with the spot `next`, and moves `next` past it. */
static struct strip take_strip(const struct layout *layout, const struct series *series,
                               size_t *next)
{
    double width = (double)divide_up(layout->figure->names.count, FEW_SERIES);
    double end = width * (floor(page_x(layout, series->spots[*next].x) / width) + 1);
    struct strip strip = {.is_empty = true};
    for (; *next < series->count; ++*next) {
        const struct spot *spot = &series->spots[*next];
        struct corner corner = {.x = page_x(layout, spot->x)};
        if (corner.x >= end)
            break;
        if (!has_height(layout->figure, spot) || corner.x < layout->left ||
            corner.x > layout->right)
            continue;
        corner.y = page_y(layout, height_of(layout, spot));
        strip.top = strip.is_empty || corner.y < strip.top.y ? corner : strip.top;
        strip.bottom = strip.is_empty || corner.y > strip.bottom.y ? corner : strip.bottom;
        strip.is_empty = false;
    }
    return strip;
}

static void print_bars(const struct layout *layout, const struct series *series, double shift)
{
    double base = floor_of(layout);
    printf("<path stroke-width=\"%.1f\" d=\"", layout->bar);
    for (size_t next = 0; next < series->count;) {
        struct strip strip = take_strip(layout, series, &next);
        if (!strip.is_empty)
            printf("M%.1f %.1fV%.1f", (strip.top.x + strip.bottom.x) / 2 + shift,
                   fmax(strip.bottom.y, base), fmin(strip.top.y, base));
    }
    puts("\"/>");
}

/* A line breaks where it has no height. Each piece starts with a step of no length, which the round
 * cap shows as a dot. So a thick line that breaks everywhere is a row of dots. */
static void print_line(const struct layout *layout, const struct series *series, bool is_dots)
{
    printf("<path stroke-width=\"%d\" stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"",
           is_dots ? 6 : 2);
    bool is_broken = true;
    for (size_t next = 0; next < series->count;) {
        struct strip strip = take_strip(layout, series, &next);
        bool falls = strip.top.x < strip.bottom.x;
        struct corner first = falls ? strip.top : strip.bottom,
                      last = falls ? strip.bottom : strip.top;
        if (!strip.is_empty)
            printf(is_broken ? "M%.1f %.1fh0" : "L%.1f %.1f", first.x, first.y);
        if (!strip.is_empty && last.y != first.y)
            printf(is_dots ? "M%.1f %.1fh0" : "L%.1f %.1f", last.x, last.y);
        is_broken = is_dots || strip.is_empty;
    }
    puts("\"/>");
}

static void print_series(const struct layout *layout, size_t number)
{
    const struct series *series = &layout->figure->series[number];
    size_t count = layout->figure->names.count;
    printf("<g class=\"series\" fill=\"none\" stroke=\"#%06x\">\n", colour_of(number, count));
    if (layout->bar > 0)
        print_bars(layout, series, layout->bar * ((double)number - (double)(count - 1) / 2));
    else
        print_line(layout, series, false);
    if (layout->bar == 0 && series->count <= (count <= FEW_SERIES ? MOST_DOTTED : 1))
        print_line(layout, series, true);
    puts("</g>");
}

struct legend {
    size_t columns, rows;
    double column_width;
};

static struct legend legend_of(const struct layout *layout)
{
    const struct string_set *names = &layout->figure->names;
    double room = layout->right - layout->left, widest = widest_of(names);
    struct legend legend = {.column_width = fmin(KEY_WIDTH + widest + MARGIN, room)};
    legend.columns = (size_t)(room / legend.column_width);
    legend.rows = widest > 0 ? divide_up(names->count, legend.columns) : 0;
    return legend;
}

static void print_legend(const struct layout *layout, struct legend legend, double top)
{
    const struct string_set *names = &layout->figure->names;
    for (uint32_t i = 0; legend.rows > 0 && i < names->count; i++) {
        size_t row = i / legend.columns, column = i % legend.columns;
        double x = layout->left + legend.column_width * (double)column,
               y = top + LINE * (double)(row + 1);
        printf("<rect x=\"%.1f\" y=\"%.1f\" width=\"12\" height=\"12\" fill=\"#%06x\"/>\n", x,
               y - 10, colour_of(i, names->count));
        print_label(x + KEY_WIDTH, y, "start", 0, string_at(names, i),
                    legend.column_width - KEY_WIDTH);
    }
}

static void write_omissions(struct text *out, const struct layout *layout)
{
    size_t errors = layout->figure->error_count;
    const char *joint = "Not shown: ";
    if (errors > 0)
        text_printf(out, "%s%zu case%s with no answer", joint, errors, errors > 1 ? "s" : "");
    joint = errors > 0 ? ", and " : joint;
    if (layout->nonpositive > 0)
        text_printf(out, "%s%zu value%s of 0 or less", joint, layout->nonpositive,
                    layout->nonpositive > 1 ? "s" : "");
    if (layout->is_trimmed)
        text_printf(out, "%sthe tails, where each chance is below 0.1%% of the highest", joint);
}

static void print_top(const struct figure *figure, double height)
{
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"new21\" role=\"img\" "
           "width=\"%d\" height=\"%.0f\" viewBox=\"0 0 %d %.0f\" "
           "font-family=\"sans-serif\" font-size=\"%d\" fill=\"#1f2328\">\n<title>",
           PAGE_WIDTH, height, PAGE_WIDTH, height, SMALL_TYPE);
    print_lettering(figure->title, TITLE_TYPE, INFINITY);
    printf("</title>\n<style>%s</style>\n"
           "<rect class=\"paper\" width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
           "<text x=\"%d\" y=\"%d\" font-size=\"%d\">",
           DARK, MARGIN, MARGIN + TITLE_TYPE, TITLE_TYPE);
    print_lettering(figure->title, TITLE_TYPE, PAGE_WIDTH - 2 * MARGIN);
    puts("</text>");
}

bool figure_draw(const struct figure *figure)
{
    struct layout layout;
    if (!lay_out(&layout, figure))
        return false;
    struct text omissions = {0};
    write_omissions(&omissions, &layout);
    struct legend legend = legend_of(&layout);
    double name_line = PLOT_BOTTOM + 2.2 * LINE + layout.slanted * sin(SLANT_DEGREES * M_PI / 180);
    double last_line = name_line + LINE * (double)(legend.rows + (omissions.length > 0)) + 4;

    print_top(figure, last_line + MARGIN);
    print_axes(&layout);
    print_label(layout.left - layout.y_labels + SMALL_TYPE, (PLOT_TOP + PLOT_BOTTOM) / 2.0,
                "middle", 90, figure->y_name, PLOT_BOTTOM - PLOT_TOP);
    print_label((layout.left + layout.right) / 2, name_line, "middle", 0,
                text_span(&figure->x_name), layout.right - layout.left);
    for (size_t i = 0; i < figure->names.count; i++)
        print_series(&layout, i);
    print_legend(&layout, legend, name_line + 4);
    if (omissions.length > 0)
        print_label(layout.left, last_line, "start", 0, text_span(&omissions), INFINITY);
    puts("</svg>");
    text_clear(&omissions);
    return true;
}
