/* A connection that waits: for its job, for its client to read, or for it to send or close. */
#include "base/integer.h"
#include "server/connection_state.h"

#include <poll.h>

enum {
    CHECK_INTERVAL = 100, /* milliseconds between looks at a job or an unsent reply */
    BRIEF_LINGER = 500    /* milliseconds for a client that is sent away to stop sending */
};

/* A client that has only closed its sending side still waits for its replies, and is not gone. */
static bool client_is_gone(const struct connection *connection)
{
    return poll(&(struct pollfd){.fd = descriptor_of(connection)}, 1, 0) > 0;
}

void connection_check_job(struct connection *connection)
{
    struct service *service = connection->service;
    const struct job *job = connection->job;
    bool late = (double)(now(connection) - job->since) > 1000 * job->time_limit;
    if (service->phase >= (job->running ? PHASE_ENDING : PHASE_DRAINING)) {
        service_add_busy(service, "the server is stopping");
    } else if (late && !job->running) {
        service_add_busy(service, "no worker or memory came free within the time limit");
    } else if (late) {
        struct fault fault = timeout_fault(job->time_limit);
        service_add_fault(service, &fault);
    } else {
        return;
    }
    job_abandon(connection->job);
    connection->job = NULL;
    connection->last_active = now(connection);
    connection_send(connection, &service->replies);
}

/* Milliseconds for which the connection may do nothing. */
static uint64_t patience(const struct connection *connection)
{
    const struct service *service = connection->service;
    if (connection->unsent || (service->phase == PHASE_SERVING && !connection->refused))
        return service->idle_timeout;
    return connection->state == LINGERING ? BRIEF_LINGER : CHECK_INTERVAL;
}

static void on_timer(uv_timer_t *timer)
{
    struct connection *connection = timer->data;
    size_t queued = uv_stream_get_write_queue_size(&connection->socket.stream);
    if (queued != connection->queued)
        connection->last_active = now(connection);
    connection->queued = queued;

    if (connection->job) {
        if (client_is_gone(connection))
            connection_drop(connection);
        else
            connection_check_job(connection);
    } else if (now(connection) - connection->last_active >= patience(connection)) {
        if (connection->service->phase != PHASE_SERVING && connection->state == SERVING &&
            !connection->unsent)
            connection->state = FINISHING;
        else
            connection_drop(connection);
    }
    connection_settle(connection);
}

void connection_set_timer(struct connection *connection)
{
    uint64_t wait = is_blocked(connection)
                        ? CHECK_INTERVAL
                        : excess(connection->last_active + patience(connection), now(connection));
    uv_timer_t *timer = &connection->timer;
    if (!uv_is_active((uv_handle_t *)timer) || uv_timer_get_due_in(timer) > wait)
        uv_timer_start(timer, on_timer, greater(wait, 1), 0);
}
