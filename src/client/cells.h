/* A list of cells, packed into one text. Each cell is stored as its length and then its bytes, so
 * it may hold any bytes. */
#ifndef NEW21_CLIENT_CELLS_H
#define NEW21_CLIENT_CELLS_H

#include "base/text.h"

static inline void cells_add(struct text *cells, struct span cell)
{
    text_append(cells, (const char *)&cell.length, sizeof cell.length);
    text_append(cells, cell.bytes, cell.length);
}

/* What is appended to the list between these two calls is one cell. cells_close() takes the number
 * that cells_open() has returned. */
static inline size_t cells_open(struct text *cells)
{
    cells_add(cells, span_of(""));
    return cells->length;
}

static inline void cells_close(struct text *cells, size_t start)
{
    size_t length = cells->length - start;
    memcpy(cells->bytes + start - sizeof length, &length, sizeof length);
}

/* Removes and returns the first cell of the list. An empty list yields an empty cell. */
static inline struct span cells_take(struct span *cells)
{
    struct span cell = {"", 0};
    if (cells->length == 0)
        return cell;
    memcpy(&cell.length, cells->bytes, sizeof cell.length);
    cell.bytes = cells->bytes + sizeof cell.length;
    *cells = span_after(*cells, sizeof cell.length + cell.length);
    return cell;
}

static inline struct span cells_at(struct span cells, size_t index)
{
    while (index-- > 0)
        cells_take(&cells);
    return cells_take(&cells);
}

static inline bool cells_are_equal(struct span a, struct span b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool is_digits(struct span cell)
{
    for (size_t i = 0; i < cell.length; i++)
        if (!is_digit(cell.bytes[i]))
            return false;
    return true;
}

#endif
