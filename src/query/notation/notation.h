/* Dice notation: 10, d10, 2d6+1, 4d6kh3, d6!, (d20+5>=15)*(d8+4), d{0:35%,d8+4:65%}. */
#ifndef NEW21_QUERY_NOTATION_NOTATION_H
#define NEW21_QUERY_NOTATION_NOTATION_H

#include "base/fault.h"
#include "base/text.h"
#include "game/die.h"

/* Fills an empty die, which is to be cleared even after a fault. */
bool parse_die(struct die *die, struct span text, struct fault *fault);

/* What can be seen of its faces without working it out, for a die that is to be played with. */
bool check_game_die(const struct die *die, struct span text, struct fault *fault);

/* Whether the word is meant as dice rather than as a number. */
bool looks_like_dice(struct span text);

#endif
