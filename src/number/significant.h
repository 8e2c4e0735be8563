/* Decimals with a number of significant digits, at any exponent. */
#ifndef NEW21_NUMBER_SIGNIFICANT_H
#define NEW21_NUMBER_SIGNIFICANT_H

#include "number/format.h"
#include "number/value.h"

/* Sets a number of `digits` digits, whose first stands for 10^exponent; or 0 for an exact 0. It is
 * the value or its square root, rounded to nearest with ties to even. Returns whether the whole
 * interval rounds alike. If its ends round to neighbours, it gives the even one. */
bool round_to_significant(mpz_t number, int64_t *exponent, const struct value *value,
                          uint64_t digits, bool root);

/* As %.*e does, but for 0, which stands alone. */
void write_significant(struct text *out, const mpz_t number, int64_t exponent, uint64_t digits,
                       struct printer *printer);

#endif
