/* A clue is something that one pass over a line can find without parsing it, such as a slash. To
 * parse each request again for its notes would slow a batch down, so a line is parsed only if it
 * has all the clues of some kind of note. A clue may be found where it means nothing, but it must
 * never be missed. */
#ifndef NEW21_CLIENT_CLUES_H
#define NEW21_CLIENT_CLUES_H

#include "base/text.h"

enum clue {
    DIE = 1 << 0,
    RELATION = 1 << 1,
    REROLL = 1 << 2,
    KEEP = 1 << 3,
    EXPLOSION = 1 << 4,
    SLASH = 1 << 5,
    WEIGHT_OR_SEMICOLON = 1 << 6, /* in a list */
    EXPONENT = 1 << 7,
    MAX_OR_MIN = 1 << 8,
    LOSS = 1 << 9,
    CUMULATION = 1 << 10,
    NO_LONE_PROB = 1 << 11 /* the line is not just PROB and one word */
};

/* Returns the clues that the line has, or 0 if they are all common ones. DIE, REROLL, KEEP,
 * EXPLOSION and NO_LONE_PROB are common, and each kind of note must need some other clue. */
unsigned clues_in(struct span line);

#endif
