#ifndef NEW21_QUERY_HELP_H
#define NEW21_QUERY_HELP_H

#include "query/verbs.h"

/* The rows of HELP, about one verb or, with NULL, about all. */
void write_help(struct text *out, const struct verb_entry *topic);

#endif
