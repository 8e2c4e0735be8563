/* One row of a file, cut into cells: as RFC 4180 has it, with any separator and any line end.
 *
 * Files that are typed by hand differ in three ways. Spaces around a cell are dropped. A quote that
 * is not closed at the end of a cell is text. And d{1,2} or max(d6,d6) is one cell without quotes.
 */
#ifndef NEW21_CLIENT_RECORD_H
#define NEW21_CLIENT_RECORD_H

#include "client/cells.h"

/* Zero-initialise it; release it with record_clear(). */
struct record {
    struct text cells;
    size_t count;
    char separator; /* a space stands for any run of them */
    size_t length;  /* of the input that it takes, with its line end */
    size_t lines;
    bool has_end; /* a line end */
    bool is_sure; /* more input could not change it */

    struct text scratch;
};

/* Reads the first record of the input. */
void record_read(struct record *record, struct span input, char separator);

/* Leaves one with no cells. */
void record_clear(struct record *record);

#endif
