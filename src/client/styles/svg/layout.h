/* Where the parts of a figure go on the page. All lengths are in pixels. */
#ifndef NEW21_CLIENT_STYLES_SVG_LAYOUT_H
#define NEW21_CLIENT_STYLES_SVG_LAYOUT_H

#include "client/styles/svg/axis.h"

enum { PAGE_WIDTH = 720, MARGIN = 16, LINE = 18, PLOT_TOP = 52, PLOT_BOTTOM = 352 };
enum { SLANT_DEGREES = 40 };

struct layout {
    const struct figure *figure;
    struct axis x, y;
    double left, right; /* of the plot */
    double y_labels;    /* the room to its left for the labels and the name of the vertical axis */
    double bar;         /* the width of a bar, or 0 if the series are lines */

    size_t category_step; /* of this many categories in a row, only one has a label */
    double slanted;       /* the room for such a label if it is slanted, and else 0 */

    bool is_trimmed;    /* the tails of a law are left out */
    size_t nonpositive; /* how many values a logarithmic axis has no place for */
};

/* Returns false if no spot has a height. */
bool lay_out(struct layout *layout, const struct figure *figure);

/* Whether the spot has a place on the vertical axis, and that place. */
bool has_height(const struct figure *figure, const struct spot *spot);
int128 height_of(const struct layout *layout, const struct spot *spot);

static inline double page_x(const struct layout *layout, int128 x)
{
    return layout->left + (layout->right - layout->left) * share_along(&layout->x, x);
}

static inline double page_y(const struct layout *layout, int128 height)
{
    return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * share_along(&layout->y, height);
}

/* The height on the page from which bars rise: that of 0, if the axis has it. */
static inline double floor_of(const struct layout *layout)
{
    bool has_zero = !layout->figure->is_log && layout->y.low <= 0 && layout->y.high >= 0;
    return has_zero ? page_y(layout, 0) : PLOT_BOTTOM;
}

#endif
