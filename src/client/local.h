#ifndef NEW21_CLIENT_LOCAL_H
#define NEW21_CLIENT_LOCAL_H

#include "client/display.h"
#include "client/oracle.h"
#include "solve/solve.h"

/* Solves in this process, on all processors. Borrows the display. NULL if it cannot, which it has
 * reported. */
struct oracle *local_open(const struct limits *limits, double budget, struct display *display);

#endif
