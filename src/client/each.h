/* --each: a file of cases, whose rows complete one request. */
#ifndef NEW21_CLIENT_EACH_H
#define NEW21_CLIENT_EACH_H

#include "client/batch.h"

/* Shows a row of output for each case in the input. The request has no comment. */
void ask_each(struct batch *batch, struct span request);

#endif
