/* Requests from a stream. */
#ifndef NEW21_CLIENT_BATCH_H
#define NEW21_CLIENT_BATCH_H

#include "client/display.h"
#include "client/oracle.h"

struct batch {
    struct oracle *oracle;
    struct display *display;
    int input;
    const char *name; /* of the input */
    bool ended;       /* the input is all read */
};

static inline bool batch_goes_on(const struct batch *batch)
{
    return !batch->oracle->ended && !batch->display->write_error;
}

/* Adds the next bytes of the input, and shows all replies before it waits for them. Its last
 * success adds none and sets `ended`. A failure to read is reported, and fails the display. */
bool batch_read(struct batch *batch, struct text *bytes);

/* Asks each line of the input. */
void ask_lines(struct batch *batch);

#endif
