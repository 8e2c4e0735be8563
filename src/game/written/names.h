/* Finds out how a program uses its names: which may hold a fraction, and which are counters. */
#ifndef NEW21_GAME_WRITTEN_NAMES_H
#define NEW21_GAME_WRITTEN_NAMES_H

#include "game/written/program.h"

/* A counter is changed only by += and -=, and is read only as a term of the outcomes. It has the
 * same whole `factor` in all of them, which is 0 if it is never read. So each change to a counter
 * can be added to the outcome at once, as a gain, and no state needs to hold the counter. A gain
 * must be whole, so any fractional part of a counter stays in its cell. */
struct name_use {
    bool may_be_fraction;
    bool is_counter;
    int64_t factor;
};

/* Fills a zeroed array that has an element for each name. Without `gains_on_the_way`, only a name
 * that is never read is a counter. Returns false after it has set the meter's error. */
bool analyse_names(struct name_use *uses, const struct program *program, bool gains_on_the_way,
                   struct meter *meter);

/* Whether the value of an expression may be a fraction. */
bool may_be_fraction(const struct node *node, const struct name_use *uses);

#endif
