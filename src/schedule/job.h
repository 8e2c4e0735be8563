/* A request that is in line: it waits, runs on a worker, or holds its reply until its turn. */
#ifndef NEW21_SCHEDULE_JOB_H
#define NEW21_SCHEDULE_JOB_H

#include "base/list.h"
#include "query/respond.h"

enum job_state { JOB_WAITING, JOB_RUNNING, JOB_DONE };

enum job_rank {
    RANK_DUE,   /* its client waits for this reply next */
    RANK_EARLY, /* it may use what no due job wants, and gives that back */
    RANK_PAUSED /* its client is behind with reading: as an early job, but it does not start */
};

struct job {
    struct link link;  /* in the scheduler's list for its state and rank, or in none */
    struct link place; /* in its pipeline */
    struct pipeline *pipeline;
    enum job_state state;
    enum job_rank rank;
    struct worker *worker; /* while it runs */
    uint64_t ticket;       /* its place in line, taken anew when it becomes due */

    struct text line;
    uint64_t number; /* the client's own */
    struct price price;
    double time_limit;
    double seconds[JOB_DONE]; /* waited while due, and run, up to `since` */
    double since;

    enum response response; /* once it is done */
    enum fault_code code;
    struct text reply;
    bool repeatable; /* a worker made the reply, and could again */
};

#endif
