/* A template is a text with tags, after the manner of Mustache. The name in a tag is looked up in
 * the facts of the innermost item first, and then in those of the items around it. The tags write:
 *
 *   @name@              the fact's value, which goes through `write_number` if it is a number
 *   @#name@...@/name@   the enclosed text, once for each item of the list
 *   @^name@...@/name@   the enclosed text, once, if there is no such list
 *   @|text@             unless the item is the last: the text, and a space or a line break
 *   @>name@             the text of the first @#name@ section, filled from this item alone
 *   @!comment@          nothing
 *
 * A section may not hold another section of the same name. If a line has only the tag of a section
 * or a comment, the whole line is dropped. */
#ifndef NEW21_PROOF_TEMPLATE_H
#define NEW21_PROOF_TEMPLATE_H

#include "proof/facts.h"

typedef void number_writer(struct text *out, struct span digits);

void fill_template(struct text *out, const char *template, const struct facts *facts,
                   number_writer *write_number);

#endif
