/* Decides which word of a request is which argument. Each argument has a slot for its word. */
#ifndef NEW21_QUERY_SLOTS_H
#define NEW21_QUERY_SLOTS_H

#include "query/verbs.h"
#include "query/words.h"

/* The slots below SLOT_W are those of `enum argument`. The rules run from SLOT_FINISH to
 * SLOT_SOFT. */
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
    SLOT_TIMEOUT, /* This stays empty, as request.c takes the word out beforehand. */
    SLOTS
};

/* A keyword is a name that may stand before an =. */
struct keyword {
    const char *name;
    unsigned slot;
    bool is_required; /* Without it, a request fails or asks something else. */
    bool needs_name;  /* Its value alone would mean something else: over=12 is k=13. */
    bool is_list;     /* Its value has braces, which a shell may have expanded. */
};

/* The first keyword for a slot is that slot's usual name. The last entry has a NULL name. */
extern const struct keyword keyword_table[];

/* Returns NULL if there is no such keyword. */
const struct keyword *keyword_named(struct span name);

/* The usual name of a slot, or of a numeric argument. */
const char *slot_name(unsigned slot);

/* The word for each slot, or NULL. */
struct slots {
    const struct word *at[SLOTS];
    bool one_throw; /* The die stands alone, with no k. */
};

/* Fills empty slots with the words from `first` on. Fails if the verb then lacks an argument. */
bool place_words(struct slots *slots, const struct verb_entry *verb, const struct words *words,
                 size_t first, struct error *error);

#endif
