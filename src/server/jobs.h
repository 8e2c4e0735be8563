/* Requests that are too costly for the loop, and the memory budget that they share with the
 * connections' buffers. Everything here is called on the loop's thread. */
#ifndef NEW21_SERVER_JOBS_H
#define NEW21_SERVER_JOBS_H

#include "base/list.h"
#include "query/respond.h"

#include <uv.h>

/* Long jobs may fill the workers. Short ones have one more thread and a share of the memory that
 * long ones cannot take, so they never wait for a long one. */
enum lane { LANE_LONG, LANE_SHORT, LANES };

struct job {
    struct link link; /* while it waits */
    struct jobs *jobs;
    void *owner; /* NULL once abandoned */
    enum lane lane;
    bool running;
    uint64_t since; /* the loop's time when it began to wait, or to run */
    size_t reserved;
    double time_limit;

    /* While the job runs these belong to its worker, but for the work's flag. */
    struct text line, reply;
    struct exchange exchange;
    enum response response;
    struct work work;
    uv_work_t request;
};

struct jobs {
    uv_loop_t *loop;
    const struct limits *limits;
    unsigned workers;
    size_t budget, used;
    struct link queues[LANES];
    unsigned waiting, running[LANES];
    atomic_int spare_threads;
    /* Gets a job with its reply, which it may take. The job is freed afterwards. */
    void (*finished)(struct job *job);
};

/* Once in a process, before anything else uses libuv's threads. */
void jobs_init(struct jobs *jobs, uv_loop_t *loop, const struct limits *limits, unsigned workers,
               size_t budget, void (*finished)(struct job *job));

/* Queues a line that respond() deferred at this price. The pointer holds until the job has been
 * passed to `finished` or abandoned. */
struct job *job_submit(struct jobs *jobs, void *owner, struct span line, struct price price);

/* Stops the job as soon as may be. Its owner hears no more of it. */
void job_abandon(struct job *job);

/* A buffer outside the jobs has gone from one size to another. */
void jobs_account(struct jobs *jobs, size_t before, size_t after);

static inline unsigned jobs_running(const struct jobs *jobs)
{
    return jobs->running[LANE_LONG] + jobs->running[LANE_SHORT];
}

#endif
