/* Cuts a stream of bytes into lines, without ever storing much more than one may hold. */
#ifndef NEW21_QUERY_LINES_H
#define NEW21_QUERY_LINES_H

#include "base/text.h"

enum { MAX_LINE = 16 * 1024 };

/* Zero-initialise it; release it with lines_clear(). It holds no memory while it holds no bytes. */
struct lines {
    struct text held;
    size_t taken;    /* bytes that were handed out */
    size_t searched; /* bytes after those that are known to hold no line end */
    bool skipping;   /* the rest of a line that was too long */
    bool ended;      /* set it when no more bytes will come */
};

void lines_clear(struct lines *lines);
void lines_feed(struct lines *lines, const char *bytes, size_t count);

/* The next line without its end, or false if there is none yet. A line that is too long comes once,
 * as its first MAX_LINE + 1 bytes. The span holds until the next call on `lines`. */
bool lines_next(struct lines *lines, struct span *line);

#endif
