/* A record is one row of a file, cut into cells. It is read as RFC 4180 says, but with any
 * separator and any line end.
 *
 * Three more rules serve files that are typed by hand. Spaces around a cell are dropped. A quote
 * that is not closed at the end of its cell is plain text. Brackets hold a cell together, so d{1,2}
 * and max(d6,d6) need no quotes. */
#ifndef NEW21_CLIENT_RECORDS_RECORD_H
#define NEW21_CLIENT_RECORDS_RECORD_H

#include "client/cells.h"

/* Zero-initialise it; release it with record_clear(). */
struct record {
    struct text cells;
    size_t count;
    char separator; /* a space stands for any run of spaces */
    size_t length;  /* the bytes of input that it takes, with its line end */
    size_t lines;
    bool has_end;  /* it ends with a line end */
    bool is_final; /* more input could not change it */

    bool has_bracket_in_text; /* a bracket in free text was read as a plain character */
    struct text scratch;
};

/* Reads the first record of the input. */
void record_read(struct record *record, struct span input, char separator);

/* What a header says that a column holds. */
enum content { HOLDS_ANYTHING, HOLDS_ARGUMENT, HOLDS_TEXT };

/* Reads the first record as a row under a header. `contents` has a byte for each of the header's
 * columns, which is an enum content. Brackets hold an argument together. In free text they do so
 * only if the row would not fit the header otherwise, so Ogre(big,17,10,a) may be four cells. */
void record_read_row(struct record *record, struct span input, char separator,
                     struct span contents);

/* Appends exactly `width` cells of the record to a list. If the record has too few, empty ones
 * follow. If it has too many, the last takes all the rest, with their separators. */
void record_fit(struct text *fitted, const struct record *record, size_t width);

/* Releases the record's memory, and leaves a valid record with no cells. */
void record_clear(struct record *record);

#endif
