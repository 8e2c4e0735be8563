/* Dice notation: 10, d10, 2d6+1, d4+d8, d{1..9,10:4}. */
#ifndef NEW21_QUERY_NOTATION_H
#define NEW21_QUERY_NOTATION_H

#include "base/fault.h"
#include "base/text.h"
#include "game/die.h"

/* Fills an empty die, which is to be cleared even after a fault. */
bool parse_die(struct die *die, struct span text, struct fault *fault);

/* Whether the word is meant as dice rather than as a number. */
bool looks_like_dice(struct span text);

#endif
