/* A backend answers the requests of new21. It is either this process or a connection to a
 * daemon. */
#ifndef NEW21_CLIENT_BACKEND_H
#define NEW21_CLIENT_BACKEND_H

#include "base/text.h"

struct backend {
    /* Asks one request. The reply goes to the display, at once or later. `number` is the number of
     * the line in a batch, or 0 outside a batch. */
    void (*ask)(struct backend *backend, struct span line, uint64_t number);
    /* Waits until every reply that is owed has been shown. */
    void (*catch_up)(struct backend *backend);
    void (*close)(struct backend *backend);
    bool ended; /* it takes no more requests, as after QUIT */
};

#endif
