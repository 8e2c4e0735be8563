/* The table of verbs, which drives the parser, its messages, the tables' headings and HELP. */
#ifndef NEW21_QUERY_VERBS_H
#define NEW21_QUERY_VERBS_H

#include "base/text.h"
#include "game/question.h"
#include "proof/proof.h"

enum command {
    COMMAND_NONE, /* The line is blank. */
    COMMAND_ASK,
    COMMAND_EXACT,
    COMMAND_EXTREME,
    COMMAND_PROOF,
    COMMAND_PING,
    COMMAND_VERSION,
    COMMAND_HELP,
    COMMAND_STATS,
    COMMAND_QUIT
};

struct verb_entry {
    const char *name, *usage; /* The usage names the arguments as the manual does. */
    const char *summary, *example, *details;
    enum command command;

    /* These are for a verb that asks a question. */
    enum quantity quantity;
    const char *column; /* The name of the values' column in a table. */
    unsigned argument_count;
    enum argument arguments[2]; /* They stand in this order, before w. */

    /* These four go into the question as they are. of= and q may replace the first two. */
    enum subject subject;
    struct ratio level;
    bool above;
    enum cumulation cumulation;

    bool has_subject;       /* It takes of=. */
    bool has_reference;     /* It takes method=window. */
    bool has_second_player; /* It takes w2=, k2= and start2=. */
    bool takes_upto;
    bool takes_level;                                  /* It takes q before its other arguments. */
    bool in_percent;                                   /* Its q is a percentage even with no %. */
    enum { GAME_ONLY, ANY_THROW, A_COMPARISON } alone; /* Which die it takes with no k. */

    bool root;     /* The answer is the square root of the quantity. */
    bool is_whole; /* The answer is a whole number. */
    bool compares; /* It compares chances, so it has no residue. */
    bool advises;  /* A range of starts adds a column with the best move. */

    /* These are for any other command. */
    bool is_prefix;   /* It stands before a question's verb. */
    bool combines;    /* Two different prefixes that both combine may stand together. */
    bool takes_topic; /* One word may follow it. */
    enum extreme extreme;
};

static inline bool opens_question(const struct verb_entry *verb)
{
    return verb->command == COMMAND_ASK || verb->is_prefix;
}

/* The last entry has a NULL name. */
extern const struct verb_entry verb_table[];

/* The verb of a question that names none. */
extern const struct verb_entry *const default_verb;

/* The name may be any of the verb's spellings. Returns NULL if there is no such verb. */
const struct verb_entry *verb_named(struct span name);

/* The spelling of a verb of which this is a near miss. It is empty if there is none. */
struct span verb_near(struct span typed);

extern const char *const subject_names[SUBJECTS];

/* Sets the subject that has this spelling, or returns false. */
bool subject_named(enum subject *subject, struct span name);

#endif
