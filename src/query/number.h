/* Whole numbers as people write them: 1000000, 1_000_000, 1e6 and 10^6. */
#ifndef NEW21_QUERY_NUMBER_H
#define NEW21_QUERY_NUMBER_H

#include "base/fault.h"
#include "base/text.h"

struct bounds {
    const char *name; /* for messages */
    uint64_t least, most;
    const char *in_words;
    bool sum; /* allows 1e9+7 and 2^61-1 */
};

bool parse_number(uint64_t *number, struct span text, const struct bounds *bounds,
                  struct fault *fault);

/* A time of 0.001 to 10^9 seconds, which may have a fraction or an exponent. */
bool read_seconds(double *seconds, struct span text);

/* Takes plain digits from the front of `text`; false if there are none. A number past 2^64 - 1
 * reads as that. */
bool take_digits(uint64_t *number, struct span *text);

/* Fails if the text starts with a 0 and then another digit. */
bool check_leading_zero(struct span text, struct fault *fault);

#endif
