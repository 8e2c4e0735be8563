/* Shows replies on standard output, and errors on standard error. */
#ifndef NEW21_CLIENT_DISPLAY_H
#define NEW21_CLIENT_DISPLAY_H

#include "client/style.h"

struct display {
    const struct style *style;
    bool failed;     /* some request had no answer */
    int write_error; /* the errno of the first failure to write, or 0 */
};

/* `text` is a whole reply, as the protocol has it, and answers `line`. `number` is the line's in a
 * batch, or 0. */
void display_reply(struct display *display, struct span text, struct span line, uint64_t number);

void display_failure(struct display *display, struct span message, uint64_t number);

/* Before any wait, so that an interruption loses nothing. False after a write error. */
bool display_flush(struct display *display);

#endif
