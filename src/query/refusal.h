/* The messages for the errors that come from the folders below `query`. */
#ifndef NEW21_QUERY_REFUSAL_H
#define NEW21_QUERY_REFUSAL_H

#include "base/error.h"

/* Gives an error the code and the message for its cause and facts, unless it is in words already.
 * Its cause must be neither STOPPED nor DEFERRED. */
void put_into_words(struct error *error);

#endif
