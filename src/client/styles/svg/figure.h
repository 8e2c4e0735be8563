/* A figure is what --svg draws: some series of numbers, and the words around them. */
#ifndef NEW21_CLIENT_STYLES_SVG_FIGURE_H
#define NEW21_CLIENT_STYLES_SVG_FIGURE_H

#include "base/string_set.h"
#include "client/decimal.h"

enum { MOST_SERIES = 64 };

/* One value of a series. The value is fraction * 2^exponent, which may be far outside a double's
 * range. The fraction is NAN for a case that had no answer. */
struct spot {
    int128 x; /* a decimal */
    double fraction;
    long exponent;
};

struct series {
    struct spot *spots; /* in rising order of x */
    size_t count, capacity;
};

struct figure {
    struct span title, y_name;
    struct text x_name;
    struct string_set categories; /* words along the x axis; if there are any, x is an index here */
    struct string_set names;      /* of the series */
    struct series series[MOST_SERIES];
    bool is_log;
    bool is_law;     /* its negligible tails may be left out */
    bool wants_bars; /* a line would suggest values between the spots */
    size_t error_count;
};

/* Prints the figure as an SVG document. Prints nothing and returns false if no value has a place on
 * the vertical axis. */
bool figure_draw(const struct figure *figure);

#endif
