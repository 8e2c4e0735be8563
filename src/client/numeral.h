/* A number as a reply writes it, in any form: -0.5, 7.059e-779, 3/5, 0x3/0x5 or \frac{3}{5}. */
#ifndef NEW21_CLIENT_NUMERAL_H
#define NEW21_CLIENT_NUMERAL_H

#include "base/text.h"

/* The parts that it lacks are empty. */
struct numeral {
    bool negative, is_hex;
    struct span top, bottom; /* with any 0x */
    bool shrinks;            /* the exponent is negative */
    struct span exponent;    /* of ten, without sign or leading zeros */
};

/* False if the text is no number. The parts borrow it. */
bool numeral_read(struct numeral *numeral, struct span text);

#endif
