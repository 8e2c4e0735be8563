#include "client/styles/svg/layout.h"

#include "client/styles/svg/lettering.h"

#include <math.h>

/* The unit of a linear axis is this many powers of ten below the largest value. */
enum { HEIGHT_DIGITS = 9 };

enum { WIDEST_BAR = 56, NARROWEST_BAR_IN_A_GROUP = 3, LONGEST_SLANT = 150 };
static const double BARS_SHARE = 0.8; /* of the distance from one x to the next */
static const double THINNEST_BAR = 1.5;

/* The horizontal axis goes on past the last spot by its length divided by PADDING_PARTS. A
 * logarithmic axis starts below the lowest bar by its length divided by LOWEST_BAR_PARTS. */
enum { PADDING_PARTS = 64, LOWEST_BAR_PARTS = 50 };

/* Values count as level if they differ by less than the largest one divided by this. */
enum { LEVEL_PARTS = 100000 };

/* A law with more than MOST_UNTRIMMED rows loses its tails, as far as their chances are
 * NEGLIGIBLE_DECADES powers of ten below the highest. Their bars would be under a pixel high. */
enum { MOST_UNTRIMMED = 100, NEGLIGIBLE_DECADES = 3 };

bool has_height(const struct figure *figure, const struct spot *spot)
{
    return figure->is_log ? spot->fraction > 0 : !isnan(spot->fraction);
}

/* The logarithm of the value's size, to the base 10. */
static double decades_of(const struct spot *spot)
{
    return log10(fabs(spot->fraction)) + (double)spot->exponent * log10(2);
}

int128 height_of(const struct layout *layout, const struct spot *spot)
{
    if (layout->figure->is_log)
        return (int128)round(DECADE * decades_of(spot));
    return llround(
        copysign(pow(10, decades_of(spot) - (double)layout->y.exponent), spot->fraction));
}

static int128 common_factor(int128 a, int128 b)
{
    return b == 0 ? (a < 0 ? -a : a) : common_factor(b, a % b);
}

/* What the spots of a figure cover, apart from the tails that are left out. */
struct extent {
    bool has_spots, has_heights;
    int128 first, last; /* the least and the greatest x */
    int128 stride;      /* any two values of x differ by a multiple of it */
    double decades;     /* of the value that is farthest from 0 */
};

/* Widens the extent to cover one more series. */
static void cover(struct extent *extent, struct layout *layout, const struct series *series)
{
    const struct figure *figure = layout->figure;
    double decades = -INFINITY;
    for (size_t i = 0; i < series->count; i++) {
        const struct spot *spot = &series->spots[i];
        layout->nonpositive += figure->is_log && spot->fraction <= 0;
        extent->has_heights |= has_height(figure, spot);
        decades = fmax(decades, decades_of(spot));
    }
    extent->decades = fmax(extent->decades, decades);

    bool may_trim = figure->is_law && !figure->is_log && series->count > MOST_UNTRIMMED;
    for (size_t i = 0; i < series->count; i++) {
        int128 x = series->spots[i].x;
        if (may_trim && decades_of(&series->spots[i]) < decades - NEGLIGIBLE_DECADES)
            continue;
        if (!extent->has_spots)
            extent->first = extent->last = x;
        extent->has_spots = true;
        extent->stride = common_factor(x - extent->first, extent->stride);
        extent->first = x < extent->first ? x : extent->first;
        extent->last = x > extent->last ? x : extent->last;
    }
}

/* Sets the vertical axis to run from the least height to the greatest. */
static void span_heights(struct layout *layout, const struct extent *extent)
{
    const struct figure *figure = layout->figure;
    struct axis *y = &layout->y;
    y->exponent = (isfinite(extent->decades) ? (long)floor(extent->decades) : 0) - HEIGHT_DIGITS;
    y->low = (int128)1 << 100;
    y->high = -y->low;
    for (const struct series *series = figure->series;
         series < figure->series + figure->names.count; series++) {
        for (size_t i = 0; i < series->count; i++) {
            const struct spot *spot = &series->spots[i];
            if (!has_height(figure, spot))
                continue;
            int128 height = height_of(layout, spot);
            y->low = height < y->low ? height : y->low;
            y->high = height > y->high ? height : y->high;
            layout->is_trimmed |= spot->x < extent->first || spot->x > extent->last;
        }
    }
}

/* A linear axis includes 0. The exception is for lines that would fill only half of such an axis or
 * less, and that are not level. If every value is 0, the axis runs from 0 to 1. */
static void tick_heights(struct layout *layout)
{
    const struct figure *figure = layout->figure;
    struct axis *y = &layout->y;
    if (figure->is_log) {
        if (figure->wants_bars)
            y->low -= (y->high - y->low + DECADE) / LOWEST_BAR_PARTS;
        tick_decades(y);
        return;
    }
    int128 spread = y->high - y->low, largest = y->high > -y->low ? y->high : -y->low;
    if (figure->wants_bars || 2 * spread > largest || LEVEL_PARTS * spread <= largest) {
        y->low = y->low < 0 ? y->low : 0;
        y->high = y->high > 0 ? y->high : largest == 0 ? llround(pow(10, HEIGHT_DIGITS)) : 0;
    }
    tick_upward(y);
}

/* Labels that do not fit side by side are slanted, and thinned out if they still do not fit. */
static void fit_categories(struct layout *layout)
{
    const struct string_set *categories = &layout->figure->categories;
    double widest = widest_of(categories);
    if ((widest + SMALL_TYPE) * categories->count > layout->right - layout->left) {
        layout->slanted = fmin(widest, LONGEST_SLANT);
        layout->left = fmax(layout->left, layout->slanted * cos(SLANT_DEGREES * M_PI / 180));
    }
    layout->category_step =
        (size_t)ceil(LINE * (double)categories->count / (layout->right - layout->left));
}

/* Several series stand side by side as bars only if those are wide enough to tell apart.
 * Otherwise the width is 0, and the series are lines. */
static double bar_width(const struct layout *layout, int128 stride)
{
    double count = layout->figure->names.count;
    double slot = page_x(layout, layout->x.low + stride) - layout->left;
    double width = fmin(BARS_SHARE * slot / count, WIDEST_BAR);
    if (width >= NARROWEST_BAR_IN_A_GROUP)
        return width;
    return count > 1 ? 0 : fmax(slot, THINNEST_BAR);
}

bool lay_out(struct layout *layout, const struct figure *figure)
{
    *layout = (struct layout){figure, .right = PAGE_WIDTH - 2 * MARGIN};
    struct extent extent = {.decades = -INFINITY};
    for (size_t i = 0; i < figure->names.count; i++)
        cover(&extent, layout, &figure->series[i]);
    if (!extent.has_heights)
        return false;
    span_heights(layout, &extent);
    tick_heights(layout);
    layout->y_labels = ceil(widest_label(&layout->y)) + 1.5 * LINE;
    layout->left = MARGIN + layout->y_labels;

    int128 stride = extent.stride > 0 ? extent.stride : DECIMAL_ONE;
    int128 padding = (extent.last - extent.first) / PADDING_PARTS;
    if (padding < stride / 2 + 1 && (figure->wants_bars || padding == 0))
        padding = stride / 2 + 1;
    layout->x =
        (struct axis){extent.first - padding, extent.last + padding, .exponent = -DECIMAL_PLACES};
    bool is_whole = extent.first % DECIMAL_ONE == 0 && stride % DECIMAL_ONE == 0;
    if (figure->categories.count > 0)
        fit_categories(layout);
    else
        tick_across(&layout->x, is_whole ? DECIMAL_ONE : 1, layout->right - layout->left);
    layout->bar = figure->wants_bars ? bar_width(layout, stride) : 0;
    return true;
}
