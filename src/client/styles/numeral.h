/* A number as a reply writes it, in any form: -0.5, 7.059e-779, 3/5, 0x3/0x5 or \frac{3}{5}. */
#ifndef NEW21_CLIENT_STYLES_NUMERAL_H
#define NEW21_CLIENT_STYLES_NUMERAL_H

#include "base/text.h"

#include <mpfr.h>

/* The parts that a number lacks are empty. */
struct numeral {
    bool negative, is_hex;
    struct span top, bottom; /* each includes its 0x, if it has one */
    bool has_negative_exponent;
    struct span exponent; /* of ten, without sign or leading zeros */
};

/* Splits a number into its parts, which borrow the text. Returns false if the text is not a
 * number. */
bool numeral_read(struct numeral *numeral, struct span text);

/* Sets the value to about that of the number, or to NaN if the text is not a number. */
void numeral_value(mpfr_t value, struct span text);

#endif
