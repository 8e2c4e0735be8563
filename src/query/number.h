/* Numbers as people write them: whole ones as 1000000, 1_000_000, 1e6 or 10^6; chances; seconds. */
#ifndef NEW21_QUERY_NUMBER_H
#define NEW21_QUERY_NUMBER_H

#include "base/fault.h"
#include "base/integer.h"
#include "base/text.h"

struct bounds {
    const char *name; /* for messages */
    uint64_t least, most;
    const char *in_words;
    bool sum; /* allows 1e9+7 and 2^61-1 */
};

bool parse_number(uint64_t *number, struct span text, const struct bounds *bounds,
                  struct fault *fault);

/* From -10^18 to 10^18. */
bool parse_signed(int64_t *number, struct span text, const char *name, struct fault *fault);

/* Whether the text is a range low..high. If not, it is both of its own ends. */
bool split_range(struct span *low, struct span *high, struct span text);

/* A time of 0.001 to 10^9 seconds, which may have a fraction or an exponent. */
bool read_seconds(double *seconds, struct span text);

/* Takes plain digits from the front of `text`; false if there are none. A number past 2^64 - 1
 * reads as that. */
bool take_digits(uint64_t *number, struct span *text);

#define MAX_DENOMINATOR UINT64_C(1000000000000000000)

/* Takes a whole number, or a chance written 0.35, 35% or 1/3, from the front of `text`. A part that
 * does not fit reads as 2^64 - 1; otherwise the ratio is in lowest terms, or over 0. */
enum ratio_kind { RATIO_NONE, RATIO_WHOLE, RATIO_CHANCE };
enum ratio_kind take_ratio(struct ratio *ratio, struct span *text);

/* Fails if the text starts with a 0 and then another digit. */
bool check_leading_zero(struct span text, struct fault *fault);

#endif
