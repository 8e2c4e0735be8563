/* Tells a row of column names from a row of values. A name is that of an argument, or that of a
 * placeholder in the request. */
#ifndef NEW21_CLIENT_RECORDS_HEADER_H
#define NEW21_CLIENT_RECORDS_HEADER_H

#include "client/records/record.h"
#include "client/template/template.h"
#include "query/slots.h"

/* Returns the argument that a cell names, or NULL. Letter case and spacing do not matter, so Max
 * Pts names maxPts. */
const struct keyword *argument_named(struct span cell);

/* Whether the cell begins as a number or a die does. */
bool looks_like_value(struct span cell);

/* Whether some cell of the record looks like a value. */
bool has_value(const struct record *record);

/* Reads the first record of the input, and guesses its separator. Of the separators that split the
 * record, it takes the one that yields the most names. It takes spaces only if no other separator
 * splits the record. */
void record_guess(struct record *record, struct span input, const struct template *template);

/* Returns the separator that a spreadsheet's line such as sep=; declares, or 0 if the input begins
 * with any other line. */
char declared_separator(struct span input);

/* Whether the record has enough names to be a header. In prose, such as a comment, a name may
 * be there by chance, so most of the cells must be names. */
bool is_header(const struct record *record, bool is_prose, const struct template *template);

/* Whether a line that failed as a request is a header. */
bool line_is_header(struct span line);

#endif
