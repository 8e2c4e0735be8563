#ifndef NEW21_CLIENT_LOCAL_H
#define NEW21_CLIENT_LOCAL_H

#include "client/backend.h"
#include "client/display.h"
#include "solve/solve.h"

/* Opens a backend that solves requests in this process, on all processors. It borrows the display.
 * If it cannot start, it reports why and returns NULL. */
struct backend *local_open(const struct limits *limits, double budget, struct display *display);

#endif
