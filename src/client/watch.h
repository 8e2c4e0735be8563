/* A thread beside long work, which stops it at its time limit and shows progress on a terminal. */
#ifndef NEW21_CLIENT_WATCH_H
#define NEW21_CLIENT_WATCH_H

#include "base/work.h"

#include <uv.h>

/* Work that is priced below this is over before a watch could matter. */
#define UNWATCHED_SECONDS 0.05

struct watch {
    struct work *work;
    double estimate, limit; /* seconds */
    uv_thread_t thread;
    uv_mutex_t mutex;
    uv_cond_t wake;
    bool over;
};

void watch_start(struct watch *watch, struct work *work, double estimate, double limit);

/* Leaves no trace on the terminal. */
void watch_end(struct watch *watch);

#endif
