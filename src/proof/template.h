/* A text with tags, after the manner of Mustache. A name is looked up from the innermost item out.
 *
 *   @name@              its value
 *   @#name@...@/name@   once for each item of the list
 *   @^name@...@/name@   once if there is no such list
 *   @|text@             between items: the text, and then a space or, in a full line, a new line
 *   @>name@             what the text's first @#name@ encloses, for the present item alone
 *   @!comment@          nothing
 *
 * A section does not hold another of its name. A line of one tag that writes nothing is dropped. */
#ifndef NEW21_PROOF_TEMPLATE_H
#define NEW21_PROOF_TEMPLATE_H

#include "proof/facts.h"

typedef void value_writer(struct text *out, struct span value);

void fill_template(struct text *out, const char *template, const struct facts *facts,
                   value_writer *write_value);

#endif
