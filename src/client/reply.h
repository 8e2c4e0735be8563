/* A reply taken apart, and the styles that need more than its text. */
#ifndef NEW21_CLIENT_REPLY_H
#define NEW21_CLIENT_REPLY_H

#include "base/text.h"
#include "game/question.h"

#include <stdio.h>

enum reply_kind { REPLY_VALUE, REPLY_TABLE, REPLY_TEXT, REPLY_ERROR };

struct reply {
    enum reply_kind kind;
    struct span head; /* the value, the columns' names, the text's kind, or the code and message */
    struct span rows; /* each with its line end */
    bool is_answer;   /* to a question, and then: */
    enum form form;
    bool is_law; /* a table whose rows add up to 1 */
};

void print_json(const struct reply *reply, uint64_t number);

/* For a table of answers that are no residues. */
void print_plot(const struct reply *reply);

static inline void print_span(struct span span)
{
    fwrite(span.bytes, 1, span.length, stdout);
}

#endif
