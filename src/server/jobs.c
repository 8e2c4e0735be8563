#include "server/jobs.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const double SHORT_SECONDS = 0.025;

enum {
    SHORT_SHARE = 16,     /* short jobs alone may use the last 1/16 of the budget */
    LARGE_BLOCK = 4 << 20 /* bytes that are worth giving back to the system */
};

/* Left alone, glibc keeps in each thread's arena what that thread's largest job has freed. */
static void keep_little_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
#endif
}

static void give_back_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void jobs_init(struct jobs *jobs, uv_loop_t *loop, const struct limits *limits, unsigned workers,
               size_t budget, void (*finished)(struct job *job))
{
    *jobs = (struct jobs){
        .loop = loop, .limits = limits, .workers = workers, .budget = budget, .finished = finished};
    for (enum lane lane = 0; lane < LANES; lane++)
        list_init(&jobs->queues[lane]);
    atomic_init(&jobs->spare_threads, (int)workers);

    /* Never more jobs are handed to libuv than it has threads, so none waits out of sight. */
    char threads[16];
    snprintf(threads, sizeof threads, "%u", workers + 1);
    setenv("UV_THREADPOOL_SIZE", threads, 1);
    keep_little_memory();
}

static void job_free(struct job *job)
{
    text_clear(&job->line);
    text_clear(&job->reply);
    free(job);
}

static void enqueue(struct job *job, struct price price)
{
    struct jobs *jobs = job->jobs;
    bool is_short =
        price.seconds <= SHORT_SECONDS && price.bytes <= (double)jobs->budget / (2 * SHORT_SHARE);
    job->lane = is_short ? LANE_SHORT : LANE_LONG;
    job->reserved = (size_t)ceil(price.bytes);
    job->exchange.allowance = (struct price){is_short ? SHORT_SECONDS : INFINITY, price.bytes};
    job->running = false;
    job->since = uv_now(jobs->loop);
    list_append(&jobs->queues[job->lane], &job->link);
    jobs->waiting++;
}

static void run_on_worker(uv_work_t *request)
{
    struct job *job = request->data;
    job->response = respond(&job->exchange, text_span(&job->line));
    if (job->reply.length == 0)
        text_clear(&job->reply);
    if (job->reserved > 4 * (size_t)LARGE_BLOCK)
        give_back_memory();
}

static void dispatch(struct jobs *jobs);

static void back_on_loop(uv_work_t *request, int status)
{
    (void)status;
    struct job *job = request->data;
    struct jobs *jobs = job->jobs;
    jobs->running[job->lane]--;
    jobs->used -= job->reserved;
    atomic_fetch_add(&jobs->spare_threads, 1);

    if (job->owner && job->response == RESPONSE_DEFERRED) {
        enqueue(job, job->exchange.allowance);
    } else {
        if (job->owner)
            jobs->finished(job);
        job_free(job);
    }
    dispatch(jobs);
}

static bool may_start(const struct jobs *jobs, const struct job *job)
{
    bool is_long = job->lane == LANE_LONG;
    size_t budget = jobs->budget - (is_long ? jobs->budget / SHORT_SHARE : 0);
    return jobs->used + job->reserved <= budget && jobs_running(jobs) <= jobs->workers &&
           (!is_long || jobs->running[LANE_LONG] < jobs->workers);
}

static void dispatch(struct jobs *jobs)
{
    for (enum lane lane = 0; lane < LANES; lane++) {
        struct link *queue = &jobs->queues[lane];
        while (!list_is_empty(queue) && may_start(jobs, (struct job *)queue->next)) {
            struct job *job = (struct job *)queue->next;
            list_remove(&job->link);
            jobs->waiting--;
            jobs->running[lane]++;
            jobs->used += job->reserved;
            atomic_fetch_sub(&jobs->spare_threads, 1);
            job->running = true;
            job->since = uv_now(jobs->loop);
            uv_queue_work(jobs->loop, &job->request, run_on_worker, back_on_loop);
        }
    }
}

struct job *job_submit(struct jobs *jobs, void *owner, struct span line, struct price price)
{
    struct job *job = allocate(1, sizeof *job);
    job->jobs = jobs;
    job->owner = owner;
    job->request.data = job;
    job->work.spare_threads = &jobs->spare_threads;
    job->exchange =
        (struct exchange){.limits = jobs->limits, .work = &job->work, .out = &job->reply};
    text_append(&job->line, line.bytes, line.length);
    enqueue(job, price);
    dispatch(jobs);
    return job;
}

void job_abandon(struct job *job)
{
    struct jobs *jobs = job->jobs;
    if (job->running) {
        job->owner = NULL;
        atomic_store(&job->work.stop, true);
        return;
    }
    list_remove(&job->link);
    jobs->waiting--;
    job_free(job);
    dispatch(jobs);
}

void jobs_account(struct jobs *jobs, size_t before, size_t after)
{
    jobs->used = jobs->used - before + after;
    if (after < before)
        dispatch(jobs);
}
