/* Exact decimals of up to 18 places. They stand where a double could not tell two totals apart: for
 * the values of a range in --for, and for the labels of a table's rows. */
#ifndef NEW21_CLIENT_DECIMAL_H
#define NEW21_CLIENT_DECIMAL_H

#include "base/integer.h"
#include "base/text.h"

/* A decimal is held as a whole number, which is its value times 10^DECIMAL_PLACES. */
enum { DECIMAL_PLACES = 18 };
#define DECIMAL_ONE ((int128)1000000000000000000)

/* Reads a whole number or a chance as a request spells it, with any sign. Returns false if the text
 * is no such number, has too many places, or is not between -10^18 and 10^18. */
bool decimal_read(int128 *decimal, struct span text);

/* Returns the label of a row as a decimal. A label may be above 10^18, as a total may. A fraction
 * is rounded toward 0, and a word counts as 0. */
int128 decimal_of_label(struct span label);

/* Appends `number` times 10^`exponent` in full, with no zeros at the end of its places. */
void write_scaled(struct text *out, int128 number, long exponent);

#endif
