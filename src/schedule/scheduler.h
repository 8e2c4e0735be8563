/* The scheduler shares the workers and the memory budget between pipelines, by the rules under
 * "Sharing" in new21d(8). Only the event loop's thread may call these functions. scheduler.c tracks
 * the jobs' states and clocks, and dispatch.c decides which jobs run. */
#ifndef NEW21_SCHEDULE_SCHEDULER_H
#define NEW21_SCHEDULE_SCHEDULER_H

#include "query/stats.h"
#include "schedule/job.h"
#include "schedule/worker.h"

struct scheduler {
    struct limits limits;
    unsigned width; /* how many long jobs may run; short jobs have one more worker */
    struct worker *workers;
    unsigned threads;         /* how many workers' threads have been started */
    atomic_int spare_threads; /* how many more threads the running jobs may borrow */

    struct link due_long, due_short, early; /* the queues of jobs that wait */
    /* Jobs that are done but not due. If a due job needs the memory, their replies are thrown away
     * and made again later. */
    struct link stored;
    unsigned running, waiting;
    uint64_t tickets; /* the latest that was given to a job */

    size_t budget;
    size_t reserved;     /* the sum of the running jobs' prices in bytes */
    size_t buffers;      /* the other bytes in use, as told to scheduler_account() */
    size_t stored_bytes; /* the part of `buffers` that the stored replies hold */
    size_t shortage;     /* by how much `buffers` must shrink before a due job can start */

    bool changed; /* A job or the buffers have changed since the last dispatch(). */
    double next_deadline;
    uv_async_t wake;
    uv_prepare_t before_sleep;
    uv_timer_t deadline;

    struct tally tally;
    struct work at_once; /* the work of the requests that the loop answers itself */
    struct text scratch; /* the reply to the latest of those */
};

/* The scheduler must not move afterwards. Its handles hold the loop open only while there are
 * jobs. */
void scheduler_init(struct scheduler *scheduler, uv_loop_t *loop, const struct limits *limits,
                    unsigned width, size_t budget);

/* Starts workers' threads until there are `count`, or as many as the scheduler can use. Returns 0
 * or an errno. */
int scheduler_hire(struct scheduler *scheduler, unsigned count);

/* Ends the workers. No pipeline may have a job. The scheduler's memory must stay valid until the
 * loop has closed its handles. */
void scheduler_clear(struct scheduler *scheduler);

/* Tells the scheduler that a buffer, which counts against the budget, has changed its size. */
void scheduler_account(struct scheduler *scheduler, size_t before, size_t after);

/* Recalls early jobs for as long as the budget is exceeded. Then returns the bytes by which the due
 * jobs and the buffers still exceed it. */
size_t scheduler_overdraft(struct scheduler *scheduler);

/* The rest is for pipeline.c and dispatch.c. */

/* Changes a job's state and rank, and updates the queues, the counts and the job's clock to
 * match. */
void job_set(struct job *job, enum job_state state, enum job_rank rank);

/* The seconds that count against the job's time limit in its present state. */
double job_clock(const struct job *job);

/* Ends an unfinished job with this error as its reply. */
void job_fail(struct job *job, const struct error *error);

/* Takes the worker or the stored reply from a job that is not due. The job waits again, and will
 * start from the beginning. */
void job_recall(struct job *job);

/* Takes the job out of the scheduler, and tells its worker to stop. */
void job_withdraw(struct job *job);

/* Whether a job of this price may use the worker and the memory that are set aside for short
 * jobs. */
bool is_short(const struct scheduler *scheduler, struct price price);

/* Answers the workers that ask for a higher allowance, and starts every waiting job that may
 * run. */
void dispatch(struct scheduler *scheduler);

#endif
