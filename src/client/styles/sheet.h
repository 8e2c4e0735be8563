/* A sheet is the output of --each or --for. It has a heading, and for each case a row with the
 * case's cells and its reply. A case waits here until its reply comes. */
#ifndef NEW21_CLIENT_STYLES_SHEET_H
#define NEW21_CLIENT_STYLES_SHEET_H

#include "client/cells.h"

/* Zero-initialise it; release it with sheet_clear(). */
struct sheet {
    const struct style *style; /* that the options have chosen */
    struct text names; /* a cell for each column; no two are alike, and none is answer or error */
    size_t width;
    size_t file_width; /* how many of the columns come from the file; the rest come from --for */
    bool has_bom;      /* the input began with a byte order mark */

    /* These are for a picture. */
    struct text stored; /* all the cases so far, in a form of the style's own */
    struct span title;
    bool is_log; /* the vertical axis is logarithmic */

    /* These are for --pivot. */
    bool has_pivot;
    size_t pivot_column;
    size_t pivot_period; /* its values repeat after this many cases, or 0 if that is not known */
    struct pivot *pivot; /* pivot_style owns it while the sheet is open */

    struct text waiting; /* the cases that have no reply yet, each packed as one cell */
    size_t taken;        /* the bytes of `waiting` that have been popped */
    struct text row;     /* the cells that are about to be printed */
    struct text scratch; /* any function that is given the sheet may overwrite it */
};

/* Gives each of `width` columns a name of its own. `wanted` has the cells of the header, and is
 * empty if there is no header. */
void sheet_name_columns(struct sheet *sheet, struct span wanted, size_t width);

void sheet_clear(struct sheet *sheet);

/* Stores the cells of a case until its reply comes. */
void sheet_push(struct sheet *sheet, struct span cells);

/* Removes the oldest case and returns its cells, which are valid until the next push. */
struct span sheet_pop(struct sheet *sheet);

/* Sets the scratch to the names of the columns and then the cell "answer", and returns it. */
struct text *sheet_heading(struct sheet *sheet);

/* The bytes that the waiting cases hold. */
static inline size_t sheet_backlog(const struct sheet *sheet)
{
    return sheet->waiting.length - sheet->taken;
}

#endif
