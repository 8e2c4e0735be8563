/* What all connections share. */
#ifndef NEW21_SERVER_SERVICE_H
#define NEW21_SERVER_SERVICE_H

#include "query/stats.h"
#include "server/jobs.h"

enum phase {
    PHASE_SERVING,
    PHASE_DRAINING, /* running jobs may finish; all other requests are refused */
    PHASE_ENDING    /* what is written may still be sent */
};

enum { READ_SIZE = 16 * 1024 };

struct service {
    uv_loop_t *loop;
    struct limits limits;
    uint64_t idle_timeout; /* milliseconds */
    unsigned max_clients, max_refused;
    enum phase phase;
    struct jobs jobs;

    struct link connections;
    unsigned clients, refused; /* open connections that are served, and that are only told so */
    uint64_t started, accepted, evicted;
    struct tally tally;
    /* Called when a connection has given up its descriptor. */
    void (*vacated)(struct service *service);

    /* One connection takes its turn at a time, so these serve them all. */
    struct work work;
    struct text replies;
    char incoming[READ_SIZE];
};

/* Whether one more client can be accepted, if only to be told that the server is full. */
static inline bool service_has_descriptor(const struct service *service)
{
    return service->clients < service->max_clients || service->refused < service->max_refused;
}

/* These two count an error, and add it to the service's replies. */
void service_add_fault(struct service *service, const struct fault *fault);
void service_add_busy(struct service *service, const char *why);

/* Adds the reply to STATS. */
void service_write_stats(struct text *out, const struct service *service);

#endif
