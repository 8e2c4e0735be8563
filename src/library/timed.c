#include "library/timed.h"

#include "library/settings.h"

#include <math.h>
#include <signal.h>
#include <time.h>

/* A request that another thread answers. */
struct errand {
    struct exchange *exchange;
    struct span line;
    pthread_mutex_t lock;
    pthread_cond_t done;
    enum response response; /* It is RESPONSE_DEFERRED until the work is done. */
};

static void *run_errand(void *argument)
{
    struct errand *errand = argument;
    struct settings inherited;
    use_own_settings(&inherited);
    enum response response = respond(errand->exchange, errand->line);
    restore_settings(&inherited);

    pthread_mutex_lock(&errand->lock);
    errand->response = response;
    pthread_mutex_unlock(&errand->lock);
    pthread_cond_signal(&errand->done);
    return NULL;
}

/* A thread inherits the mask of signals. So neither the new thread nor any that it starts takes a
 * signal that is meant for the caller's threads. */
static bool start_without_signals(pthread_t *thread, struct errand *errand)
{
    sigset_t all, callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    bool started = start_thread(thread, run_errand, errand) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return started;
}

static struct timespec time_after(double seconds)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double whole, part = modf((double)now.tv_nsec / 1e9 + seconds, &whole);
    return (struct timespec){now.tv_sec + (time_t)whole, (long)(part * 1e9)};
}

static void stop_if_late(struct errand *errand, struct timespec deadline)
{
    pthread_mutex_lock(&errand->lock);
    while (errand->response == RESPONSE_DEFERRED && !work_stopped(errand->exchange->work))
        if (pthread_cond_timedwait(&errand->done, &errand->lock, &deadline) != 0)
            errand->exchange->work->stop = true;
    pthread_mutex_unlock(&errand->lock);
}

static enum response respond_on_a_thread(struct exchange *exchange, struct span line)
{
    struct errand errand = {exchange, line, PTHREAD_MUTEX_INITIALIZER,
                            .response = RESPONSE_DEFERRED};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&errand.done, &monotonic);
    pthread_condattr_destroy(&monotonic);

    struct timespec deadline = time_after(exchange->time_limit);
    pthread_t thread;
    if (start_without_signals(&thread, &errand)) {
        stop_if_late(&errand, deadline);
        pthread_join(thread, NULL);
    }
    pthread_cond_destroy(&errand.done);
    pthread_mutex_destroy(&errand.lock);
    return errand.response;
}

enum response respond_in_time(struct exchange *exchange, struct span line, int threads)
{
    exchange->allowance.price = AT_ONCE;
    enum response response = respond(exchange, line);
    if (response != RESPONSE_DEFERRED)
        return response;

    atomic_int spare_threads = threads - 1;
    exchange->allowance.price = PRICE_UNLIMITED;
    exchange->work->spare_threads = &spare_threads;
    response = respond_on_a_thread(exchange, line);
    exchange->work->spare_threads = NULL;
    return response;
}
