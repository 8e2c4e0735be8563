/* Whoever answers the command line's requests: this process or a daemon. */
#ifndef NEW21_CLIENT_ORACLE_H
#define NEW21_CLIENT_ORACLE_H

#include "base/text.h"

struct oracle {
    /* Shows the reply, now or by the next catch_up(). `number` is the line's in a batch, or 0. */
    void (*ask)(struct oracle *oracle, struct span line, uint64_t number);
    void (*catch_up)(struct oracle *oracle);
    void (*close)(struct oracle *oracle);
    bool ended; /* takes no more requests */
};

#endif
