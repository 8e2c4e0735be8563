/* One client's requests. Cheap ones are answered at once and the others on workers, side by side,
 * and the replies are delivered in the order asked. */
#ifndef NEW21_SCHEDULE_PIPELINE_H
#define NEW21_SCHEDULE_PIPELINE_H

#include "schedule/scheduler.h"

struct delivery {
    struct text *reply; /* which may be taken; empty for STATS, whose rows the owner knows */
    struct span line;
    uint64_t number;
};

struct pipeline {
    struct scheduler *scheduler;
    void (*deliver)(struct pipeline *pipeline, struct delivery delivery);
    /* Called from the loop when there may be something for pipeline_deliver_next(). */
    void (*ready)(struct pipeline *pipeline);

    struct link jobs;
    size_t bytes; /* that they hold */
    unsigned unfinished;
    bool paused;
    bool ended; /* by a request, after which no other may be asked */
};

/* It must not move. Set `deliver` and `ready` afterwards. */
void pipeline_init(struct pipeline *pipeline, struct scheduler *scheduler);

/* Drops the requests that are left, and stops their work. */
void pipeline_clear(struct pipeline *pipeline);

/* Whether to ask more now: with fewer than `bytes` held, and too few jobs for the workers. */
bool pipeline_has_room(const struct pipeline *pipeline, size_t bytes);

/* The reply, unless the line is blank, may be delivered before this returns. */
void pipeline_ask(struct pipeline *pipeline, struct span line, uint64_t number);

/* Adds a request that is not to be answered. */
void pipeline_refuse(struct pipeline *pipeline, const struct fault *fault);

/* Fails the jobs that wait and, with JOB_RUNNING, those that run too. */
void pipeline_fail(struct pipeline *pipeline, enum job_state up_to, const struct fault *fault);

/* False if the next reply is not there yet. */
bool pipeline_deliver_next(struct pipeline *pipeline);

/* While the client is behind with reading, none of its jobs is due and none starts. */
void pipeline_pause(struct pipeline *pipeline, bool paused);

/* The job whose reply is next, or NULL. */
struct job *pipeline_first(const struct pipeline *pipeline);

/* For the scheduler: replaces a job's reply, and leaves the text empty. */
void pipeline_store(struct job *job, struct text *reply);

#endif
