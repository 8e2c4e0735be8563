/* A progress bar for long work. It is drawn on standard error, and only if that is a terminal. */
#ifndef NEW21_CLIENT_PROGRESS_H
#define NEW21_CLIENT_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

enum { PROGRESS_MILLISECONDS = 100 }; /* between redraws */

/* Zero-initialise it. */
struct progress {
    bool drawn;
};

/* `states` is how many states of a chain the work has found. Unless it is 0, it is drawn in place
 * of the bar. */
void progress_draw(struct progress *progress, double elapsed, double priced_seconds, size_t states);

/* Removes the bar from the terminal, if it was drawn. */
void progress_erase(struct progress *progress);

#endif
