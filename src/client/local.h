#ifndef NEW21_CLIENT_LOCAL_H
#define NEW21_CLIENT_LOCAL_H

#include "client/display.h"
#include "client/oracle.h"
#include "solve/solve.h"

/* Solves in this process. Borrows both. */
struct oracle *local_open(const struct limits *limits, struct display *display);

#endif
