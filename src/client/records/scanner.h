/* Cuts a stream of bytes into records. It never stores much more than the longest record
 * allowed. */
#ifndef NEW21_CLIENT_RECORDS_SCANNER_H
#define NEW21_CLIENT_RECORDS_SCANNER_H

#include "client/records/record.h"
#include "client/template/template.h"

enum { MAX_ROW = 256 * 1024 };

/* Zero-initialise all but its template; release it with scanner_clear(). */
struct scanner {
    const struct template *template;

    /* The caller sets these as it learns more. */
    struct text held;     /* the input, to which it appends when scanner_next() finds no row */
    bool ended;           /* no more bytes will come */
    char separator;       /* the likely one, or 0 if the scanner must guess */
    bool has_header;      /* until then, a row that lacks the separator may have another */
    struct span contents; /* what the header's columns hold, as record_read_row() takes it */

    /* The latest row. */
    struct record record;
    struct span text;
    uint64_t number; /* of its first line */

    bool has_bom;     /* the stream began with a byte order mark */
    bool is_declared; /* a line such as sep=; named the separator */
    size_t taken;     /* the bytes of `held` that have been read as rows */
    uint64_t lines;   /* the lines that have been read so far */
    bool skipping;    /* it is inside a line that was too long */
};

/* The cells of a comment are those after its #. A row that is too long is ROW_CELLS, with no
 * cells. */
enum row_kind { ROW_NONE, ROW_CELLS, ROW_COMMENT };

/* Reads the next row, and passes over blank rows and lines such as sep=;. Returns ROW_NONE if the
 * bytes so far hold no more whole rows. */
enum row_kind scanner_next(struct scanner *scanner);

void scanner_clear(struct scanner *scanner);

#endif
