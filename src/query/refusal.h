#ifndef NEW21_QUERY_REFUSAL_H
#define NEW21_QUERY_REFUSAL_H

#include "base/fault.h"
#include "solve/solve.h"

/* The words for a setback that is neither STOPPED nor DEFERRED. */
struct fault refusal_of(const struct setback *setback);

/* What follows "the die". */
const char *flaw_in_words(enum flaw flaw);

#endif
