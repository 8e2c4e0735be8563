/* A sheet is the output of --each or --for. It has a heading, and for each case a row with the
 * case's cells and its reply. A case waits here until its reply comes. */
#ifndef NEW21_CLIENT_SHEET_H
#define NEW21_CLIENT_SHEET_H

#include "client/record.h"

/* Zero-initialise it; release it with sheet_clear(). */
struct sheet {
    struct text names; /* a cell for each column; no two are alike, and none is answer or error */
    size_t width;
    size_t file_width;  /* so many columns come from the file, and the rest from --for */
    bool has_bom;       /* the input began with a byte order mark */
    struct text stored; /* for a style that prints only at the end */
    struct span title;  /* for a picture */
    bool is_log;        /* a picture has a logarithmic axis */

    bool has_pivot;
    size_t pivot;        /* the column that --pivot names */
    size_t pivot_period; /* its values come round after so many cases, or 0 if that is not known */

    struct text waiting; /* the rows that have no reply yet, each packed as one cell */
    size_t taken;        /* the bytes of `waiting` that have been popped */
    struct text scratch;
};

/* Gives each of `width` columns a name of its own. `wanted` has the cells of the header, and is
 * empty if there is no header. */
void sheet_name_columns(struct sheet *sheet, struct span wanted, size_t width);

void sheet_clear(struct sheet *sheet);

/* Appends `width` cells of a row to a list. If the row has too many, the last takes all the rest.
 */
void fit_to_width(struct text *fitted, const struct record *row, size_t width);

/* Stores the cells of a case until its reply comes. */
void sheet_push(struct sheet *sheet, struct span cells);

/* Removes the oldest row and returns its cells, which are valid until the next push. */
struct span sheet_pop(struct sheet *sheet);

/* Returns the names and then the cell "answer", which are valid until the next call on the sheet.
 */
struct text *sheet_heading(struct sheet *sheet);

/* Joins the rows of a table on one line, which is valid until the next call on the sheet. */
struct span sheet_join(struct sheet *sheet, struct span rows);

static inline size_t sheet_backlog(const struct sheet *sheet)
{
    return sheet->waiting.length - sheet->taken;
}

#endif
