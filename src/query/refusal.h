#ifndef NEW21_QUERY_REFUSAL_H
#define NEW21_QUERY_REFUSAL_H

#include "base/fault.h"
#include "solve/solve.h"

/* Puts a setback into words. False if it is no refusal: the work was stopped or deferred. */
bool refusal_of(struct fault *fault, const struct setback *setback);

#endif
