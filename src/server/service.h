/* The state that all connections share. */
#ifndef NEW21_SERVER_SERVICE_H
#define NEW21_SERVER_SERVICE_H

#include "schedule/scheduler.h"

enum phase {
    PHASE_SERVING,
    PHASE_DRAINING, /* Running jobs may finish, and all other requests are refused. */
    PHASE_ENDING    /* All jobs are stopped. Finished replies may still be sent. */
};

enum { READ_SIZE = 16 * 1024 };

struct service {
    uv_loop_t *loop;
    uint64_t idle_timeout; /* milliseconds */
    unsigned max_clients, max_refused;
    enum phase phase;
    struct scheduler scheduler;

    struct link connections;
    /* How many open connections are being served, and how many are only being told that the server
     * is full. */
    unsigned clients, refused;
    size_t unserved; /* the bytes of unserved requests, here and in the kernel */
    uint64_t started, accepted, evicted;
    /* A connection calls this when it has closed its descriptor. */
    void (*vacated)(struct service *service);

    /* Only one connection takes its turn at a time, so all of them use these two buffers. */
    struct text replies;
    char incoming[READ_SIZE];
};

/* Whether one more client can be accepted, if only to be told that the server is full. */
static inline bool service_has_descriptor(const struct service *service)
{
    return service->clients < service->max_clients || service->refused < service->max_refused;
}

/* Appends the reply for a STATS request to `out`. */
void service_write_stats(struct text *out, const struct service *service);

#endif
