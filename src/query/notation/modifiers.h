/* The modifiers after the die of a pool: rerolls, explosions, bounds, keeps or drops, and cs. */
#ifndef NEW21_QUERY_NOTATION_MODIFIERS_H
#define NEW21_QUERY_NOTATION_MODIFIERS_H

#include "query/notation/reader.h"

/* How an explosion was written. Other tools agree that !! adds the throws up into one die, and that
 * x makes each throw a die of its own. They read ! in either way. */
enum spelling { NO_EXPLOSION, ONE_BANG, TWO_BANGS, LETTER_X };

/* The reroll and the explosion are models for expression_new(). The operation of one is NULL if the
 * pool has no such modifier. */
struct modifiers {
    struct expression reroll, explosion;
    enum spelling spelling;
    struct scoring scoring; /* from min, max and cs */
    bool has_keep, keeps_lowest;
    uint64_t count, kept;
};

/* Fills the modifiers, which come as zeros but for their count, for a die with these faces. A
 * combination that has no single meaning is an error. */
bool read_modifiers(struct reader *reader, struct modifiers *modifiers, struct range faces);

/* pool.c: reads a die and its modifiers in the same way, and returns what one die comes to. */
struct expression *read_modified_die(struct reader *reader, struct modifiers *modifiers);

#endif
