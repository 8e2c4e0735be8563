#ifndef NEW21_CLIENT_REMOTE_H
#define NEW21_CLIENT_REMOTE_H

#include "client/backend.h"
#include "client/display.h"

/* Opens a backend that asks the daemon at this address. It borrows the display. If it cannot
 * connect, it reports why and returns NULL. */
struct backend *remote_open(const char *text, struct display *display);

#endif
