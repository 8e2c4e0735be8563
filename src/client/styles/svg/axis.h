/* An axis of a picture, with ticks at round numbers. Places on it are whole numbers of some small
 * unit, so that the ticks are exact, and a short axis far from 0 loses no precision. */
#ifndef NEW21_CLIENT_STYLES_SVG_AXIS_H
#define NEW21_CLIENT_STYLES_SVG_AXIS_H

#include "client/styles/svg/figure.h"

enum { MOST_TICKS = 32 };

/* On a logarithmic axis, each power of ten takes this many units. */
enum { DECADE = 10000 };

struct axis {
    int128 low, high;
    long exponent; /* on a linear axis, the unit is 10^exponent */
    struct tick {
        int128 place;
        char label[48];
    } ticks[MOST_TICKS];
    size_t count;
};

/* How far along the axis a place is, from 0 to 1. */
static inline double share_along(const struct axis *axis, int128 place)
{
    return (double)(place - axis->low) / (double)(axis->high - axis->low);
}

/* Returns the width of the widest label of the ticks, in pixels. */
double widest_label(const struct axis *axis);

/* Sets the ticks of a horizontal axis that is `length` pixels long. They are at least `least` units
 * apart, and far enough for their labels to fit. */
void tick_across(struct axis *axis, int128 least, double length);

/* Each sets the ticks of a vertical axis, and moves its ends outward to ticks. The first is for a
 * linear axis, and the second for a logarithmic one. */
void tick_upward(struct axis *axis);
void tick_decades(struct axis *axis);

#endif
