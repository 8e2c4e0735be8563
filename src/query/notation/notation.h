/* Dice notation: 10, d10, 2d6+1, 4d6kh3, d6!, (d20+5>=15)*(d8+4), d{0:35%,d8+4:65%}. */
#ifndef NEW21_QUERY_NOTATION_NOTATION_H
#define NEW21_QUERY_NOTATION_NOTATION_H

#include "base/fault.h"
#include "base/text.h"
#include "game/die.h"

/* Fills an empty die, which is to be cleared even after a fault. */
bool parse_die(struct die *die, struct span text, struct fault *fault);

/* The same, where the outcome is asked for and not whether it holds. There d6!>4 is refused, as it
 * may be meant as in other tools. */
bool parse_thrown_die(struct die *die, struct span text, struct fault *fault);

/* As that, with the limits of a game on what can be seen of its faces without working it out. */
bool parse_game_die(struct die *die, struct span text, struct fault *fault);

/* Whether the word is meant as dice rather than as a number. */
bool looks_like_dice(struct span text);

#endif
