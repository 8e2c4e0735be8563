/* Asks the cases of --each and --for, and has their replies shown in a sheet. A case is a row of
 * the file together with a point of the grid. Without a file, there is one row with no cells. */
#ifndef NEW21_CLIENT_CASES_H
#define NEW21_CLIENT_CASES_H

#include "client/batch.h"
#include "client/grid.h"
#include "client/record.h"

/* It borrows the first four, and the rest start as zeros. Release it with cases_clear(). */
struct cases {
    struct batch *batch;
    struct template *template;
    struct grid *grid;
    const char *pivot; /* the name that --pivot gives, or NULL */

    struct sheet sheet;
    struct text cells, line; /* of the latest case */
};

/* Takes the file's columns: `width` of them, of which the first have these names. Fails unless
 * each placeholder, and the pivot, then has just one column. */
bool cases_set_columns(struct cases *cases, struct span names, size_t width, struct error *error);

/* Asks a row at each point of the grid, with these words after the request. If there is a
 * `refusal`, that is each reply. `number` is the row's line in the file, or 0. */
void cases_ask(struct cases *cases, const struct record *row, struct span words,
               const struct error *refusal, uint64_t number);

/* Sets the line to the request at the grid's first point, with these words after it. This is for
 * before cases_set_columns(). Returns false if the grid does not fill every placeholder. */
bool cases_write_sample(struct cases *cases, struct span words);

void cases_clear(struct cases *cases);

#endif
