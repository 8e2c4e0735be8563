#ifndef NEW21_CLIENT_BATCH_H
#define NEW21_CLIENT_BATCH_H

#include "client/display.h"
#include "client/oracle.h"

/* Asks each line, and shows all replies before it waits for more input. False if reading failed. */
bool ask_standard_input(struct oracle *oracle, struct display *display);

#endif
