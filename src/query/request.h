/* From a line to a request, each part of which is well formed. */
#ifndef NEW21_QUERY_REQUEST_H
#define NEW21_QUERY_REQUEST_H

#include "base/error.h"
#include "query/verbs.h"

struct request {
    enum command command;          /* It is COMMAND_ASK after EXACT, MAX or MIN. */
    const struct verb_entry *verb; /* The verb of the question, or else the command. */
    bool names_verb;               /* The question has its verb written out. */
    struct span topic;             /* The topic of HELP. It borrows the line. */
    struct game game;
    struct question question; /* It points to the game, so a request must not move. */
    struct form form;
    bool by_window; /* The request says method=window. */
    enum language language;
    struct span name;  /* The name of a PROOF. It borrows the line. */
    double timeout;    /* It is in seconds, or INFINITY. */
    bool from_browser; /* The line is an HTTP request. */
};

static inline bool request_is_question(const struct request *request)
{
    return request->command == COMMAND_ASK || request->command == COMMAND_PROOF;
}

/* The request must be cleared even after an error. */
bool request_parse(struct request *request, struct span line, struct error *error);

/* Does the same, and reads the written games that stand as dice. See inner_games.h. */
bool request_parse_with(struct request *request, struct span line, struct game_solver *solver,
                        struct error *error);

/* Reads only the command, the verb and the timeout, which is quick even on a long line. Returns
 * false if it meets an error. The request need not be cleared. */
bool request_skim(struct request *request, struct span line);

void request_clear(struct request *request);

#endif
