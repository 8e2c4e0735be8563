/* A bar chart that fits the terminal. Values may be negative, or far outside a double's range. */
#ifndef NEW21_CLIENT_STYLES_CHART_H
#define NEW21_CLIENT_STYLES_CHART_H

#include "base/text.h"

struct chart;

struct chart *chart_new(void);
void chart_free(struct chart *chart);

/* Adds a row. The tag is a word to print beside its value, such as BEAT's advice. The chart borrows
 * the label and the tag. A value that is not a number gets no bar. */
void chart_add(struct chart *chart, struct span label, struct span value, struct span tag);

/* If there are more than `room` rows, leaves out the negligible ones at both ends. The values must
 * be chances. */
void chart_trim(struct chart *chart, size_t room);

/* Merges neighbouring rows so that there are at most `room` bars. A merged bar shows the sum of its
 * rows if `add` is true, and otherwise their mean. */
void chart_merge(struct chart *chart, size_t room, bool add);

void chart_print(const struct chart *chart, struct span label_name, struct span value_name,
                 size_t columns);

#endif
