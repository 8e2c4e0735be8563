/* Asks the cases of --each and --for, and has their replies shown in a sheet. A case is a row of
 * the file together with a point of the grid. Without a file, there is one row with no cells. */
#ifndef NEW21_CLIENT_CASES_H
#define NEW21_CLIENT_CASES_H

#include "client/batch.h"
#include "client/grid.h"
#include "client/records/record.h"

/* It borrows its first four fields, and the rest start at 0. Release it with cases_clear(). */
struct cases {
    struct batch *batch;
    struct template *template;
    struct grid *grid;
    const char *pivot; /* the name that --pivot gives, or NULL */

    struct sheet sheet;
    struct text cells, line; /* of the latest case */
};

/* Sets up the sheet for a file of `width` columns, or for no file if that is 0. `names` has the
 * cells of the file's header, if there is one. Fails unless each placeholder, and the name that
 * --pivot gives, names exactly one column of the file or one --for. */
bool cases_set_columns(struct cases *cases, struct span names, size_t width, struct error *error);

/* Asks a row at each point of the grid, with these words after the request. If `refusal` is not
 * NULL, nothing is asked, and that error is shown at each point. `number` is the row's line in the
 * file, or 0. */
void cases_ask(struct cases *cases, const struct record *row, struct span words,
               const struct error *refusal, uint64_t number);

/* Sets `line` to the request at the grid's first point, with these words after it, so that a row
 * can be tried before the columns are known. Returns false if some placeholder is no name of the
 * grid. */
bool cases_write_sample(struct cases *cases, struct span words);

void cases_clear(struct cases *cases);

#endif
