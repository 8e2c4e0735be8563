/* A grid is what the options --for give: some names, each with its values. Its points are all the
 * combinations of those values. A grid with no names has one point. */
#ifndef NEW21_CLIENT_GRID_H
#define NEW21_CLIENT_GRID_H

#include "base/error.h"
#include "client/decimal.h"

/* One item of a list of values: a word, or a range of decimals. */
struct item {
    struct span word; /* empty in a range */
    int128 first, last, step;
    bool is_percent;
};

/* One --for. */
struct dimension {
    struct span name;
    struct item *items;
    size_t count, capacity;
    double size; /* how many values it has */

    size_t item;  /* the one that the current point is in */
    int128 value; /* at the current point, if that item is a range */
};

/* Zero-initialise it, and release it with grid_clear(). */
struct grid {
    struct dimension *at;
    size_t count, capacity;
    size_t fastest; /* the dimension that varies fastest, which is the last unless it is changed */
};

/* Adds a dimension that is written NAME=VALUES. The grid borrows the text. */
bool grid_add(struct grid *grid, struct span text, struct error *error);
void grid_clear(struct grid *grid);

/* Returns NULL if there is no such dimension. */
const struct dimension *dimension_named(const struct grid *grid, struct span name);

/* How many points it has. */
double grid_size(const struct grid *grid);

/* Appends the current point to a list of cells, one for each dimension. */
void grid_point(const struct grid *grid, struct text *cells);

/* Moves to the next point. After the last, it goes back to the first and returns false. */
bool grid_step(struct grid *grid);

#endif
