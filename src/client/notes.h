/* Notes on requests that have an answer, but that may have been meant in another way. A note says
 * how the request was read, and what to type for the other meaning. */
#ifndef NEW21_CLIENT_NOTES_H
#define NEW21_CLIENT_NOTES_H

#include "client/styles/reply.h"

/* Zero-initialise it, and release it with notes_clear(). */
struct notes {
    unsigned given; /* a bit for each kind of note that has been given */
    struct text text;
};

/* Returns the notes on a request line and its reply, with a line feed between any two. Each kind
 * of note is given only once. The text is valid until the next call. */
struct span notes_on(struct notes *notes, struct span line, const struct reply *reply);

void notes_clear(struct notes *notes);

#endif
