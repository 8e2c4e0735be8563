#ifndef NEW21_CLIENT_REMOTE_H
#define NEW21_CLIENT_REMOTE_H

#include "client/display.h"
#include "client/oracle.h"

/* Asks a daemon. Borrows both. NULL if there is none, which it has reported. */
struct oracle *remote_open(const char *address, struct display *display);

#endif
