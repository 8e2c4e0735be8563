/* Shows replies on standard output, and errors on standard error. */
#ifndef NEW21_CLIENT_DISPLAY_H
#define NEW21_CLIENT_DISPLAY_H

#include "client/notes.h"
#include "client/styles/style.h"
#include "client/template/template.h"

struct display {
    const struct style *style;
    struct sheet *sheet; /* NULL unless a sheet is open */
    struct notes notes;
    const struct template *template; /* of the requests, which is empty in a plain batch */
    bool failed;                     /* some request had no answer */
    int write_error;                 /* the errno of the first failure to write, or 0 */
};

/* Shows a reply. `text` is the whole reply as the protocol has it, and `line` is the request that
 * it answers. `number` is the number of that line in a batch, or 0 outside a batch. */
void display_reply(struct display *display, struct span text, struct span line, uint64_t number);

/* Between these two calls, each reply is shown together with the oldest case that waits in the
 * sheet. The display borrows the sheet. */
void display_open_sheet(struct display *display, struct sheet *sheet);
void display_close_sheet(struct display *display);

/* Prints a line on standard error. It names the line of the input unless `number` is 0. */
void display_remark(struct display *display, uint64_t number, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Prints a remark, and makes the program's exit status a failure. */
#define display_failure(display, ...)                                                              \
    ((display)->failed = true, display_remark(display, __VA_ARGS__))

/* Writes out all that has been shown. Call it before any wait, so that an interruption loses no
 * reply. Returns false once a write has failed. */
bool display_flush(struct display *display);

#endif
