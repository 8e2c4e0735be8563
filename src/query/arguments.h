/* A question's arguments: matching words to them, and reading their values. */
#ifndef NEW21_QUERY_ARGUMENTS_H
#define NEW21_QUERY_ARGUMENTS_H

#include "query/request.h"
#include "query/words.h"

/* The name of each argument, from 0 on, and then NULL. */
const char *argument_word(size_t index);

/* Fills the question of a request whose command and verb are set, from the words after `first`.
 * `exact` tells that EXACT stood before the verb. */
bool parse_arguments(struct request *request, const struct words *words, size_t first, bool exact,
                     struct fault *fault);

#endif
