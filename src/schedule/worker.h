/* A thread that answers one line at a time. It is driven from a loop, which it wakes. */
#ifndef NEW21_SCHEDULE_WORKER_H
#define NEW21_SCHEDULE_WORKER_H

#include "query/respond.h"

#include <uv.h>

enum worker_state {
    WORKER_IDLE,
    WORKER_BUSY,
    WORKER_ASKING, /* for a higher allowance: see worker_answer() */
    WORKER_DONE    /* the loop takes the reply, and makes it idle */
};

struct worker {
    /* While it is busy these are its thread's, but for the work's flag. */
    struct exchange exchange; /* first, so that an allowance is its worker */
    struct text line, reply;
    enum response response;
    struct work work;
    double asked_at;

    _Atomic enum worker_state state;
    bool granted;
    pthread_t thread;
    uv_sem_t go;
    uv_async_t *wake;

    /* The scheduler's. */
    struct job *job; /* NULL once that has been given up */
    size_t reserved;
    bool is_short;
};

/* Starts the thread of a zeroed worker, which then must not move. 0, or an errno. */
int worker_init(struct worker *worker, uv_async_t *wake, const struct limits *limits,
                atomic_int *spare_threads);

/* Stops any work, and waits for the thread to end. */
void worker_clear(struct worker *worker);

/* To an idle worker. */
void worker_begin(struct worker *worker, struct span line, struct price allowance);

/* To one that asks. Refused, it ends with RESPONSE_DEFERRED. */
void worker_answer(struct worker *worker, bool granted);

static inline double seconds_since_boot(void)
{
    return (double)uv_hrtime() * 1e-9;
}

#endif
