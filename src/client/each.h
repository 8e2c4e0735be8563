/* The option --each. It reads a file of cases, where a case is a row whose cells complete a
 * request. Above the cases the file may have a title, which is skipped, and then a header, which
 * names the columns. */
#ifndef NEW21_CLIENT_EACH_H
#define NEW21_CLIENT_EACH_H

#include "client/cases.h"

/* Asks the request once for each case in the batch's input, and shows a row of output for each. The
 * request must have no comment, which would hide the cells. */
void ask_each(struct cases *cases);

#endif
