/* The daemon's life: start, serve, stop. */
#ifndef NEW21_SERVER_SERVER_H
#define NEW21_SERVER_SERVER_H

#include "solve/solve.h"

struct settings {
    const char **addresses; /* may be none */
    size_t address_count;
    unsigned workers, max_clients;
    double idle_timeout, memory_budget;
    struct limits limits;
};

/* Serves until SIGTERM or SIGINT. False if it could not start, which it has logged. */
bool server_run(const struct settings *settings);

#endif
