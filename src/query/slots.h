/* Which word of a request is which argument. */
#ifndef NEW21_QUERY_SLOTS_H
#define NEW21_QUERY_SLOTS_H

#include "query/verbs.h"
#include "query/words.h"

/* The numeric arguments come first, under their own numbers. */
enum slot {
    SLOT_W = ARGUMENTS,
    SLOT_OF,
    SLOT_DIGITS,
    SLOT_SIG,
    SLOT_MOD,
    SLOT_AS,
    SLOT_METHOD,
    SLOT_UPTO,
    SLOT_Q,
    SLOT_W2,
    SLOT_FINISH,
    SLOT_JUMP,
    SLOT_STOP,
    SLOT_FLOOR,
    SLOT_RUIN,
    SLOT_ACE,
    SLOT_SOFT,
    SLOTS
};

/* The word for each slot, or NULL. */
struct slots {
    const struct word *at[SLOTS];
    bool one_throw;
};

/* Fills empty slots with the words from `first` on. There is then one for all that the verb needs.
 */
bool place_words(struct slots *slots, const struct verb_entry *verb, const struct words *words,
                 size_t first, struct fault *fault);

/* The name of each argument, from 0 on, and then NULL. */
const char *argument_word(size_t index);

#endif
