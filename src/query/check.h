/* What must hold between the parts of a request, each of which is well formed on its own. */
#ifndef NEW21_QUERY_CHECK_H
#define NEW21_QUERY_CHECK_H

#include "query/request.h"

/* Checks all that can be checked without working out a die. A request that is no question always
 * passes. */
bool check_request(const struct request *request, struct error *error);

#endif
