/* A batch is a stream of requests, from standard input or from a file. */
#ifndef NEW21_CLIENT_BATCH_H
#define NEW21_CLIENT_BATCH_H

#include "client/backend.h"
#include "client/display.h"

struct batch {
    struct backend *backend;
    struct display *display;
    int input;
    const char *name; /* of the input, for messages */
    bool ended;       /* the whole input has been read */
};

static inline bool batch_goes_on(const struct batch *batch)
{
    return !batch->backend->ended && !batch->display->write_error;
}

/* Appends the next bytes of the input to `bytes`. If it has to wait for them, it first shows every
 * reply that is owed. At the end of the input it appends nothing, sets `ended` and returns true one
 * last time. It returns false if the batch cannot go on, and reports a failure to read. */
bool batch_read(struct batch *batch, struct text *bytes);

/* Asks each line of the input as a request. */
void ask_lines(struct batch *batch);

#endif
