/* Finds the line of a file to which an error in a written game points. */
#ifndef NEW21_CLIENT_TEMPLATE_LOCATE_H
#define NEW21_CLIENT_TEMPLATE_LOCATE_H

#include "client/template/template.h"

/* If the reply is an error at some character of a game that came from a file, appends the same
 * error with the line and the file in that place. Otherwise appends nothing. `line` is the request
 * that was asked, which the template gave for these cells. */
void locate_in_file(struct text *out, struct span reply, struct span line,
                    const struct template *template, struct span cells);

#endif
