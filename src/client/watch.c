#include "client/watch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.3;
static const double REDRAW_SECONDS = 0.1;

/* A single product can take seconds, so progress goes by the clock and the planner's estimate. */
static void draw(double elapsed, double estimate)
{
    static const char bar[] = "####################";
    double done = fmin(elapsed / estimate, 0.99);
    fprintf(stderr, "\r[%-20.*s] %2.0f%%  %.1f s of about %.1f s\033[K", (int)(20 * done), bar,
            100 * done, elapsed, fmax(estimate, elapsed));
}

static void keep_watch(void *argument)
{
    struct watch *watch = argument;
    uint64_t start = uv_hrtime();
    bool drawn = false;
    uv_mutex_lock(&watch->mutex);
    while (!watch->over) {
        double elapsed = (double)(uv_hrtime() - start) * 1e-9;
        if (elapsed >= watch->limit)
            atomic_store(&watch->work->stop, true);
        if (elapsed >= QUIET_SECONDS && isatty(STDERR_FILENO)) {
            draw(elapsed, watch->estimate);
            drawn = true;
        }
        uv_cond_timedwait(&watch->wake, &watch->mutex, (uint64_t)(REDRAW_SECONDS * 1e9));
    }
    uv_mutex_unlock(&watch->mutex);
    if (drawn)
        fputs("\r\033[K", stderr);
}

void watch_start(struct watch *watch, struct work *work, double estimate, double limit)
{
    *watch = (struct watch){.work = work, .estimate = estimate, .limit = limit};
    if (uv_mutex_init(&watch->mutex) < 0 || uv_cond_init(&watch->wake) < 0 ||
        uv_thread_create(&watch->thread, keep_watch, watch) < 0) {
        fputs("new21: cannot start a thread\n", stderr);
        exit(EXIT_FAILURE);
    }
}

void watch_end(struct watch *watch)
{
    uv_mutex_lock(&watch->mutex);
    watch->over = true;
    uv_cond_signal(&watch->wake);
    uv_mutex_unlock(&watch->mutex);
    uv_thread_join(&watch->thread);
    uv_cond_destroy(&watch->wake);
    uv_mutex_destroy(&watch->mutex);
}
