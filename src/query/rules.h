/* The rules of a board, as they are written, and what they do not go with. */
#ifndef NEW21_QUERY_RULES_H
#define NEW21_QUERY_RULES_H

#include "query/request.h"
#include "query/slots.h"

/* For a question whose numbers and dice are read. It tells whether that is played on a board. */
bool parse_rules(struct question *question, const struct slots *slots, struct fault *fault);

/* For a whole request on a board. */
bool check_rules(const struct request *request, struct fault *fault);

#endif
