#ifndef NEW21_CLIENT_REMOTE_H
#define NEW21_CLIENT_REMOTE_H

#include "client/display.h"
#include "client/oracle.h"

/* Asks the daemon at this address. Borrows the display. NULL if there is none, which it has
 * reported. */
struct oracle *remote_open(const char *text, struct display *display);

#endif
