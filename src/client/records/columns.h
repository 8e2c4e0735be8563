/* Which argument each column of a file holds, and how a row becomes the words of a request. */
#ifndef NEW21_CLIENT_RECORDS_COLUMNS_H
#define NEW21_CLIENT_RECORDS_COLUMNS_H

#include "base/error.h"
#include "client/records/header.h"

struct column_role {
    /* A column has at most one of these two. With neither, it is only copied to the output. */
    const struct keyword *argument;
    const struct placeholder *placeholder; /* the first that has its name */
    /* If the columns hold all the arguments that the verb takes in order, this is the column's
     * place in that order, from 1. Otherwise it is 0. */
    size_t place;
};

static inline bool is_used(const struct column_role *column)
{
    return column->argument || column->placeholder;
}

/* A zeroed value describes a file with no header. Release it with columns_clear(). */
struct columns {
    struct text names;    /* the header's cells */
    struct text contents; /* an enum content for each column, as record_read_row() takes them */
    struct column_role *at;
    size_t count;
};

void columns_set(struct columns *columns, const struct record *header,
                 const struct template *template);
void columns_clear(struct columns *columns);

enum likeness { NO_HEADER, SAME_HEADER, OTHER_HEADER };

/* Tells whether a record below the header is itself a header, as it is where two files were joined,
 * and whether it names the same arguments. */
enum likeness columns_compare(const struct columns *columns, const struct record *record,
                              const struct template *template);

/* Appends to the line one word for each cell of the row that holds an argument, and checks the
 * cells that fill placeholders. */
bool columns_write(const struct columns *columns, const struct record *row, struct text *line,
                   struct error *error);

#endif
