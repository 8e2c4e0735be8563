/* Text in a picture. It is set in whatever sans-serif font the viewer has. */
#ifndef NEW21_CLIENT_STYLES_SVG_LETTERING_H
#define NEW21_CLIENT_STYLES_SVG_LETTERING_H

#include "base/string_set.h"

enum { SMALL_TYPE = 12, TITLE_TYPE = 15 }; /* pixels */

/* Returns about how many pixels the text takes in a wide font. */
double width_of(struct span text, double size);

/* Returns the width of the widest of these texts in SMALL_TYPE. */
double widest_of(const struct string_set *texts);

/* Prints any bytes so that XML reads them as text. If they would take more than `room` pixels, an
 * ellipsis stands for their end. */
void print_lettering(struct span text, double size, double room);

#endif
