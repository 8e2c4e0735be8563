#include "client/local.h"

#include "base/alloc.h"
#include "base/machine.h"
#include "client/progress.h"
#include "schedule/pipeline.h"

#include <stdio.h>
#include <stdlib.h>

/* Replies that wait for an earlier one may hold the memory budget divided by this. */
enum { WAITING_SHARE = 64 };

struct local {
    struct backend backend;
    struct display *display;
    uv_loop_t loop;
    struct scheduler scheduler;
    struct pipeline pipeline;
    struct progress progress;
    uv_timer_t redraw;
};

static struct local *owner_of(struct pipeline *pipeline)
{
    return OWNER_OF(pipeline, struct local, pipeline);
}

static void show(struct pipeline *pipeline, struct delivery delivery)
{
    struct local *local = owner_of(pipeline);
    if (delivery.reply->length == 0)
        write_stats(delivery.reply, NULL, 0, &local->scheduler.tally, &local->scheduler.limits);
    progress_erase(&local->progress);
    display_reply(local->display, text_span(delivery.reply), delivery.line, delivery.number);
}

static void show_all_ready(struct pipeline *pipeline)
{
    while (pipeline_deliver_next(pipeline))
        continue;
}

static void on_redraw(uv_timer_t *timer)
{
    struct local *local = timer->data;
    const struct job *job = pipeline_first(&local->pipeline);
    if (job && job->state == JOB_RUNNING)
        progress_draw(&local->progress, job_clock(job), job->price.seconds,
                      job->worker->work.states);
}

/* Waits for the next event. Returns false without waiting if the replies cannot be written. */
static bool wait_a_while(struct local *local)
{
    if (!display_flush(local->display))
        return false;
    uv_run(&local->loop, UV_RUN_ONCE);
    return true;
}

static void ask(struct backend *backend, struct span line, uint64_t number)
{
    struct local *local = (struct local *)backend;
    struct pipeline *pipeline = &local->pipeline;
    pipeline_ask(pipeline, line, number);
    backend->ended = pipeline->ended;
    if (!pipeline_first(pipeline))
        return;

    int failure = scheduler_hire(&local->scheduler, pipeline->unfinished);
    if (local->scheduler.threads == 0) {
        fprintf(stderr, "new21: cannot start a thread: %s\n", strerror(failure));
        exit(EXIT_FAILURE);
    }
    uv_run(&local->loop, UV_RUN_NOWAIT);
    while (!pipeline_has_room(pipeline, local->scheduler.budget / WAITING_SHARE) &&
           wait_a_while(local))
        continue;
}

static void catch_up(struct backend *backend)
{
    struct local *local = (struct local *)backend;
    while (pipeline_first(&local->pipeline) && wait_a_while(local))
        continue;
}

static void close_local(struct backend *backend)
{
    struct local *local = (struct local *)backend;
    pipeline_clear(&local->pipeline);
    scheduler_clear(&local->scheduler);
    uv_close((uv_handle_t *)&local->redraw, NULL);
    uv_run(&local->loop, UV_RUN_DEFAULT);
    uv_loop_close(&local->loop);
    free(local);
}

struct backend *local_open(const struct limits *limits, double budget, struct display *display)
{
    struct local *local = allocate(1, sizeof *local);
    int status = uv_loop_init(&local->loop);
    if (status < 0) {
        fprintf(stderr, "new21: cannot start: %s\n", uv_strerror(status));
        free(local);
        return NULL;
    }
    local->backend = (struct backend){ask, catch_up, close_local, false};
    local->display = display;
    scheduler_init(&local->scheduler, &local->loop, limits, machine_processors(), (size_t)budget);
    pipeline_init(&local->pipeline, &local->scheduler);
    local->pipeline.deliver = show;
    local->pipeline.ready = show_all_ready;
    uv_timer_init(&local->loop, &local->redraw);
    local->redraw.data = local;
    uv_timer_start(&local->redraw, on_redraw, PROGRESS_MILLISECONDS, PROGRESS_MILLISECONDS);
    return &local->backend;
}
