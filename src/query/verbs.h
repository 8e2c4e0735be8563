/* The table of verbs, which drives the parser, its messages, the tables' headings and HELP. */
#ifndef NEW21_QUERY_VERBS_H
#define NEW21_QUERY_VERBS_H

#include "base/text.h"
#include "game/question.h"
#include "proof/proof.h"

enum command {
    COMMAND_ASK,
    COMMAND_EXACT, /* these two stand before a question's verb */
    COMMAND_PROOF,
    COMMAND_PING,
    COMMAND_VERSION,
    COMMAND_HELP,
    COMMAND_STATS,
    COMMAND_QUIT,
    COMMAND_TOPIC, /* a word that only HELP knows */
    COMMAND_NONE   /* a blank line */
};

struct verb_entry {
    const char *name;
    const char *usage; /* the arguments, as the manual names them */
    enum command command;
    enum quantity quantity;
    enum argument arguments[2]; /* in order, before w */
    unsigned argument_count;
    bool root, has_subject, has_reference, advises;
    const char *no_residue;    /* why, if it has none */
    const struct event *event; /* for PROOF, if it has one */
    const char *column;
    const char *summary, *details, *example;
};

/* The last has a NULL name. */
extern const struct verb_entry verb_table[];

/* NULL if there is none. */
const struct verb_entry *verb_named(struct span name);

extern const char *const argument_names[ARGUMENTS];
extern const char *const subject_names[SUBJECTS];

/* The rows of HELP, about one verb or, with NULL, about all. */
void write_help(struct text *out, const struct verb_entry *topic);

#endif
