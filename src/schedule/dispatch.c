/* Decides which jobs run. Due jobs start in the order of their tickets. A short job runs on any
 * idle worker, and one worker and a share of the memory are set aside for such jobs. Long jobs
 * share the rest. Early jobs get what the due jobs leave, and are recalled when a due job needs
 * it. */
#include "base/integer.h"
#include "schedule/scheduler.h"

#include <assert.h>

static const double SHORT_SECONDS = 0.025;

/* A long job asks again when its price in seconds has grown by this factor, so that a display of
 * its progress can follow. */
static const double PRICE_SLACK = 1.25;

enum {
    SHORT_SHARE = 16, /* Only short jobs may use the last 1/16 of the budget. */
    /* A long job that would run alone may ignore this many bytes of buffers. Otherwise its own
     * client's buffers could stop it from ever starting. */
    PETTY_BUFFERS = 1 << 20
};

bool is_short(const struct scheduler *scheduler, struct price price)
{
    return price.seconds <= SHORT_SECONDS &&
           price.bytes <= (double)scheduler->budget / (2 * SHORT_SHARE);
}

/* A number of long jobs, and the bytes that they reserve. */
struct occupancy {
    unsigned jobs;
    size_t bytes;
};

static struct occupancy with_job(struct occupancy occupancy, size_t bytes)
{
    return (struct occupancy){occupancy.jobs + 1, occupancy.bytes + bytes};
}

/* How firmly a job holds its worker. A due job is firm, and any other can be recalled. A worker is
 * stopping if its job has been taken away, but it holds the memory until it has stopped. A function
 * that takes a standing counts the workers of that standing and of the firmer ones. */
enum standing { FIRM, RECALLABLE, STOPPING };

static enum standing standing_of(const struct worker *worker)
{
    return !worker->job ? STOPPING : worker->job->rank == RANK_DUE ? FIRM : RECALLABLE;
}

/* The state of one scan of the waiting jobs. */
struct scan {
    struct scheduler *scheduler;
    const struct worker *asking; /* a worker that asks for more, and is left out of the counts */
    struct occupancy promised;   /* to due jobs that will start once recalled jobs have stopped */
    const struct job *passed;    /* the first due job that must wait for others to free memory */
};

static size_t bytes_of(struct price price)
{
    return (size_t)ceil(price.bytes);
}

static const struct worker *workers_end(const struct scheduler *scheduler)
{
    return scheduler->workers + scheduler->threads;
}

static bool counts(const struct scan *scan, const struct worker *worker)
{
    return worker->state != WORKER_IDLE && worker != scan->asking;
}

static struct occupancy long_occupancy(const struct scan *scan, enum standing standing)
{
    const struct scheduler *scheduler = scan->scheduler;
    struct occupancy occupancy = scan->promised;
    for (const struct worker *w = scheduler->workers; w < workers_end(scheduler); w++)
        if (counts(scan, w) && !w->is_short && standing_of(w) <= standing)
            occupancy = with_job(occupancy, w->reserved);
    occupancy.bytes += standing > FIRM ? scheduler->stored_bytes : 0;
    return occupancy;
}

static size_t short_bytes(const struct scan *scan)
{
    const struct scheduler *scheduler = scan->scheduler;
    size_t bytes = 0;
    for (const struct worker *w = scheduler->workers; w < workers_end(scheduler); w++)
        bytes += counts(scan, w) && w->is_short ? w->reserved : 0;
    return bytes;
}

/* The buffers other than the stored replies, which can be thrown away. */
static size_t firm_buffers(const struct scheduler *scheduler)
{
    return scheduler->buffers - scheduler->stored_bytes;
}

/* How many bytes the budget lacks for these long jobs, beside the buffers and the short jobs. */
static size_t bytes_missing(const struct scan *scan, struct occupancy occupancy)
{
    const struct scheduler *scheduler = scan->scheduler;
    size_t buffers = excess(firm_buffers(scheduler), occupancy.jobs == 1 ? PETTY_BUFFERS : 0);
    size_t for_short = greater(short_bytes(scan), scheduler->budget / SHORT_SHARE);
    return excess(occupancy.bytes + buffers + for_short, scheduler->budget);
}

/* Whether one more long job of this size fits beside the long jobs up to this standing. */
static bool fits(const struct scan *scan, enum standing standing, size_t bytes)
{
    struct occupancy occupancy = with_job(long_occupancy(scan, standing), bytes);
    return occupancy.jobs <= scan->scheduler->width && bytes_missing(scan, occupancy) == 0;
}

/* Recalls the running job with the latest ticket among those that are not due. If only memory is
 * wanted, a job with a stored reply may be recalled instead. Returns false if there is no such
 * job. */
static bool recall_one(const struct scan *scan, bool wants_worker)
{
    const struct scheduler *scheduler = scan->scheduler;
    bool has_stored = !wants_worker && !list_is_empty(&scheduler->stored);
    struct job *last = has_stored ? (struct job *)scheduler->stored.previous : NULL;
    for (const struct worker *w = scheduler->workers; w < workers_end(scheduler); w++)
        if (counts(scan, w) && !w->is_short && standing_of(w) == RECALLABLE &&
            (!last || w->job->ticket > last->ticket))
            last = w->job;
    if (last)
        job_recall(last);
    return last != NULL;
}

/* Makes room for a due job that fits beside the firm jobs, by recalling others. Returns true if the
 * room is free already. Otherwise the room is promised to the job until the recalled ones have
 * stopped. */
static bool claim(struct scan *scan, size_t bytes, bool has_thread)
{
    while (!fits(scan, RECALLABLE, bytes))
        recall_one(scan, long_occupancy(scan, RECALLABLE).jobs >= scan->scheduler->width);
    if (has_thread && fits(scan, STOPPING, bytes))
        return true;
    scan->promised = with_job(scan->promised, bytes);
    return false;
}

static struct worker *idle_worker(const struct scheduler *scheduler)
{
    for (unsigned i = 0; i < scheduler->threads; i++)
        if (scheduler->workers[i].state == WORKER_IDLE)
            return &scheduler->workers[i];
    return NULL;
}

/* Reserves the price's memory for the worker's job, and returns the allowance to give the
 * worker. */
static struct price reserve(struct scheduler *scheduler, struct worker *worker, struct price price,
                            bool as_short)
{
    scheduler->reserved = scheduler->reserved - worker->reserved + bytes_of(price);
    worker->reserved = bytes_of(price);
    worker->is_short = as_short;
    worker->job->price = price;
    price.seconds = fmax(SHORT_SECONDS, as_short ? 0 : PRICE_SLACK * price.seconds);
    return price;
}

static void start(struct scheduler *scheduler, struct job *job, bool as_short)
{
    struct worker *worker = job->worker = idle_worker(scheduler);
    assert(worker);
    worker->job = job;
    worker->reserved = 0;
    scheduler->running++;
    scheduler->spare_threads--;
    job_set(job, JOB_RUNNING, job->rank);
    worker_begin(worker, text_span(&job->line), reserve(scheduler, worker, job->price, as_short));
}

static bool short_job_fits(const struct scan *scan, size_t bytes)
{
    const struct scheduler *scheduler = scan->scheduler;
    return short_bytes(scan) + bytes <= scheduler->budget / SHORT_SHARE ||
           (list_is_empty(&scheduler->due_long) &&
            scheduler->reserved + scheduler->buffers + bytes <= scheduler->budget);
}

/* SOON means that the worker must wait until recalled jobs have stopped. */
enum verdict { NO, YES, SOON };

static enum verdict may_go_on(struct scan *scan, size_t bytes, bool as_short)
{
    const struct worker *worker = scan->asking;
    if (as_short)
        return short_job_fits(scan, bytes) ? YES : NO;
    if (!worker->is_short && bytes <= worker->reserved)
        return YES;
    if (standing_of(worker) != FIRM)
        return fits(scan, STOPPING, bytes) ? YES : NO;
    return !fits(scan, FIRM, bytes) ? NO : claim(scan, bytes, true) ? YES : SOON;
}

/* Answers a worker whose job's price has risen. The job goes on if there is room for the new price.
 * Otherwise it goes back to its queue, and will start from the beginning. */
static void answer_worker(struct scan *scan, struct worker *worker)
{
    struct job *job = worker->job;
    struct price price = worker->exchange.allowance.price;
    bool as_short = worker->is_short && is_short(scan->scheduler, price);
    scan->asking = worker;
    enum verdict verdict = job ? may_go_on(scan, bytes_of(price), as_short) : NO;
    scan->asking = NULL;
    if (verdict == YES) {
        job->since += seconds_since_boot() - worker->asked_at;
        worker->exchange.allowance.price = reserve(scan->scheduler, worker, price, as_short);
    }
    if (verdict != SOON)
        worker_answer(worker, verdict == YES);
}

/* A job may pass an earlier one that waits for memory, but only if the earlier job will still fit
 * beside all the jobs that have passed it. */
static bool leaves_room(const struct scan *scan, size_t bytes)
{
    const struct scheduler *scheduler = scan->scheduler;
    if (!scan->passed)
        return true;
    struct occupancy occupancy =
        with_job(with_job(scan->promised, bytes), bytes_of(scan->passed->price));
    for (const struct worker *w = scheduler->workers; w < workers_end(scheduler); w++)
        if (w->job && !w->is_short && w->job->ticket > scan->passed->ticket)
            occupancy.bytes += standing_of(w) == FIRM ? w->reserved : 0;
    return bytes_missing(scan, occupancy) == 0;
}

/* Notes that a due job cannot start, and by how much the buffers would have to shrink to let it. */
static void pass_over(struct scan *scan, const struct job *job)
{
    struct scheduler *scheduler = scan->scheduler;
    size_t bytes = bytes_of(job->price);
    size_t alone = bytes_missing(scan, (struct occupancy){1, bytes});
    size_t now = bytes_missing(scan, with_job(long_occupancy(scan, FIRM), bytes));
    if (!scan->passed && alone == 0)
        scan->passed = job;
    if (scheduler->shortage == 0)
        scheduler->shortage = now <= firm_buffers(scheduler) ? now : alone;
}

static void start_long_jobs(struct scan *scan)
{
    struct scheduler *scheduler = scan->scheduler;
    struct link *queue = &scheduler->due_long;
    for (struct link *link = queue->next;
         link != queue && long_occupancy(scan, FIRM).jobs < scheduler->width;) {
        struct job *job = (struct job *)link;
        link = link->next;
        size_t bytes = bytes_of(job->price);
        if (!fits(scan, FIRM, bytes) || !leaves_room(scan, bytes))
            pass_over(scan, job);
        else if (claim(scan, bytes, idle_worker(scheduler) != NULL))
            start(scheduler, job, false);
    }
}

static void start_short_jobs(const struct scan *scan)
{
    struct scheduler *scheduler = scan->scheduler;
    while (!list_is_empty(&scheduler->due_short) && idle_worker(scheduler)) {
        struct job *job = (struct job *)scheduler->due_short.next;
        if (!short_job_fits(scan, bytes_of(job->price)))
            return;
        start(scheduler, job, true);
    }
}

static void start_early_jobs(const struct scan *scan)
{
    struct scheduler *scheduler = scan->scheduler;
    if (scan->passed || scan->promised.jobs > 0)
        return;
    struct link *queue = &scheduler->early;
    for (struct link *link = queue->next;
         link != queue && scheduler->running < scheduler->width && idle_worker(scheduler);) {
        struct job *job = (struct job *)link;
        link = link->next;
        if (fits(scan, STOPPING, bytes_of(job->price)))
            start(scheduler, job, false);
    }
}

void dispatch(struct scheduler *scheduler)
{
    struct scan scan = {.scheduler = scheduler};
    scheduler->shortage = 0;
    for (unsigned i = 0; i < scheduler->threads; i++)
        if (scheduler->workers[i].state == WORKER_ASKING)
            answer_worker(&scan, &scheduler->workers[i]);
    start_long_jobs(&scan);
    start_short_jobs(&scan);
    start_early_jobs(&scan);
}

size_t scheduler_overdraft(struct scheduler *scheduler)
{
    size_t for_short = scheduler->budget / SHORT_SHARE;
    if (scheduler->reserved + scheduler->buffers + for_short <= scheduler->budget + PETTY_BUFFERS)
        return 0;
    struct scan scan = {.scheduler = scheduler};
    while (bytes_missing(&scan, long_occupancy(&scan, RECALLABLE)) > 0 && recall_one(&scan, false))
        continue;
    return bytes_missing(&scan, (struct occupancy){.bytes = long_occupancy(&scan, FIRM).bytes});
}
