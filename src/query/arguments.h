/* Reads the values of a question's arguments. */
#ifndef NEW21_QUERY_ARGUMENTS_H
#define NEW21_QUERY_ARGUMENTS_H

#include "query/request.h"
#include "query/words.h"

/* Fills the game, the question and the form of a request whose command and verb are set, from the
 * words from `first` on. If the request has the word EXACT, its form is a fraction already. */
bool parse_arguments(struct request *request, const struct words *words, size_t first,
                     struct error *error);

#endif
