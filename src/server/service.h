/* What all connections share. */
#ifndef NEW21_SERVER_SERVICE_H
#define NEW21_SERVER_SERVICE_H

#include "schedule/scheduler.h"

enum phase {
    PHASE_SERVING,
    PHASE_DRAINING, /* running jobs may finish; all other requests are refused */
    PHASE_ENDING    /* what is written may still be sent */
};

enum { READ_SIZE = 16 * 1024 };

struct service {
    uv_loop_t *loop;
    uint64_t idle_timeout; /* milliseconds */
    unsigned max_clients, max_refused;
    enum phase phase;
    struct scheduler scheduler;

    struct link connections;
    unsigned clients, refused; /* open connections that are served, and that are only told so */
    size_t unread;             /* bytes of their requests, here and in the kernel */
    uint64_t started, accepted, evicted;
    /* Called when a connection has given up its descriptor. */
    void (*vacated)(struct service *service);

    /* One connection takes its turn at a time, so these serve them all. */
    struct text replies;
    char incoming[READ_SIZE];
};

/* Whether one more client can be accepted, if only to be told that the server is full. */
static inline bool service_has_descriptor(const struct service *service)
{
    return service->clients < service->max_clients || service->refused < service->max_refused;
}

/* Adds the reply to STATS. */
void service_write_stats(struct text *out, const struct service *service);

#endif
