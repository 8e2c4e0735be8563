/* Hints on slips in a command line, which the request alone does not show. Each function prints a
 * line on standard error if it finds its slip. */
#ifndef NEW21_CLIENT_HINTS_H
#define NEW21_CLIENT_HINTS_H

#include "client/template/template.h"

/* For a word that is no option, though it starts as one. */
void hint_at_option(const char *word);

/* These are for a request that has failed. The first looks for the name of a file in `typed`, the
 * words as they were given. The second looks for a $NAME, where there is no --for or --each. */
void hint_at_files(struct span typed);
void hint_at_placeholders(struct template template);

/* A shell reads 2d6>=7 as 2d6, and sends the output to a file named =7. */
void hint_at_redirection(void);

#endif
