#include "server/connection_state.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    KEEPALIVE_SECONDS = 30,
    OVERDRAFT = 16 << 20 /* bytes by which buffers may exceed the memory budget */
};

struct write {
    uv_write_t request;
    struct text text;
};

static void account(struct connection *connection, size_t bytes)
{
    size_t before = connection->accounted;
    connection->accounted = bytes;
    jobs_account(&connection->service->jobs, before, bytes);
}

static void on_closed(uv_handle_t *handle)
{
    struct connection *connection = handle->data;
    struct service *service = connection->service;
    if (--connection->open_handles > 0)
        return;
    list_remove(&connection->link);
    if (connection->refused)
        service->refused--;
    else
        service->clients--;
    lines_clear(&connection->input);
    free(connection);
    service->vacated(service);
}

void connection_drop(struct connection *connection)
{
    if (connection->state == CLOSING)
        return;
    connection->state = CLOSING;
    if (connection->job)
        job_abandon(connection->job);
    connection->job = NULL;
    account(connection, 0);
    uv_close(&connection->socket.handle, on_closed);
    uv_close((uv_handle_t *)&connection->timer, on_closed);
    uv_close((uv_handle_t *)&connection->turn, on_closed);
}

/* Jobs wait for memory, but buffers cannot. When many stalled clients hold too much between them,
 * those that have been stalled the longest go. */
static void evict_hoarders(struct service *service)
{
    while (service->jobs.used > service->jobs.budget + OVERDRAFT) {
        struct connection *stalest = NULL;
        for (struct link *link = service->connections.next; link != &service->connections;
             link = link->next) {
            struct connection *other = (struct connection *)link;
            if (other->accounted && (!stalest || other->last_active < stalest->last_active))
                stalest = other;
        }
        if (!stalest)
            return;
        service->evicted++;
        connection_drop(stalest);
    }
}

static void on_written(uv_write_t *request, int status)
{
    struct write *write = (struct write *)request;
    struct connection *connection = request->handle->data;
    connection->unsent -= write->text.length;
    connection->last_active = now(connection);
    text_clear(&write->text);
    free(write);
    if (status < 0)
        connection_drop(connection);
    connection_settle(connection);
}

void connection_send(struct connection *connection, struct text *text)
{
    if (text->length == 0)
        return;
    uv_stream_t *stream = &connection->socket.stream;
    uv_buf_t buffer = {.base = text->bytes, .len = lesser(text->length, INT_MAX)};
    int sent = uv_try_write(stream, &buffer, 1);
    size_t done = sent > 0 ? (size_t)sent : 0;
    if (done == text->length) {
        text->length = 0;
        return;
    }

    /* A failure shows again here, or in the callback. */
    struct write *write = allocate(1, sizeof *write);
    write->text =
        (struct text){reallocate(text->bytes, text->length, 1), text->length, text->length};
    *text = (struct text){0};
    buffer = (uv_buf_t){.base = write->text.bytes + done, .len = write->text.length - done};
    connection->unsent += write->text.length;
    if (uv_write(&write->request, stream, &buffer, 1, on_written) < 0) {
        text_clear(&write->text);
        free(write);
        connection_drop(connection);
    }
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    const struct connection *connection = handle->data;
    *buffer = uv_buf_init(connection->service->incoming, READ_SIZE);
}

void connection_settle(struct connection *connection)
{
    uv_stream_t *stream = &connection->socket.stream;
    if (connection->state == FINISHING && !is_blocked(connection)) {
        connection->state = LINGERING;
        connection->last_active = now(connection);
        lines_clear(&connection->input);
        shutdown(descriptor_of(connection), SHUT_WR);
    }
    if (connection->state == LINGERING && connection->input.ended)
        connection_drop(connection);
    if (connection->state == CLOSING)
        return;

    bool serving = connection->state == SERVING;
    if (serving && connection->backlog && !is_blocked(connection))
        uv_idle_start(&connection->turn, connection_on_turn);
    else
        uv_idle_stop(&connection->turn);
    if (connection->input.ended || (serving && (connection->backlog || is_blocked(connection))))
        uv_read_stop(stream);
    else
        uv_read_start(stream, lend_buffer, connection_on_read);
    connection_set_timer(connection);

    size_t line = connection->job ? connection->job->line.capacity : 0;
    account(connection, connection->input.held.capacity + line + connection->unsent);
    evict_hoarders(connection->service);
}

static int socket_open(struct connection *connection, int descriptor, int family)
{
    union socket *socket = &connection->socket;
    socket->handle.data = connection;
    if (family == AF_UNIX) {
        uv_pipe_init(connection->service->loop, &socket->pipe, 0);
        return uv_pipe_open(&socket->pipe, descriptor);
    }
    uv_tcp_init(connection->service->loop, &socket->tcp);
    int status = uv_tcp_open(&socket->tcp, descriptor);
    uv_tcp_nodelay(&socket->tcp, 1);
    uv_tcp_keepalive(&socket->tcp, 1, KEEPALIVE_SECONDS);
    return status;
}

void connection_open(struct service *service, int descriptor, int family)
{
    bool full = service->clients >= service->max_clients;
    struct connection *connection = allocate(1, sizeof *connection);
    connection->service = service;
    connection->refused = full;
    connection->last_active = now(connection);
    uv_timer_init(service->loop, &connection->timer);
    uv_idle_init(service->loop, &connection->turn);
    connection->timer.data = connection->turn.data = connection;
    connection->open_handles = 3;
    list_append(&service->connections, &connection->link);
    service->accepted++;
    if (full)
        service->refused++;
    else
        service->clients++;

    if (socket_open(connection, descriptor, family) < 0) {
        close(descriptor);
        connection_drop(connection);
        return;
    }
    if (full) {
        connection->state = FINISHING;
        service_add_busy(service, "the server has as many clients as --max-clients allows");
        connection_send(connection, &service->replies);
    }
    connection_settle(connection);
}

void connections_wake(struct service *service)
{
    for (struct link *link = service->connections.next; link != &service->connections;
         link = link->next) {
        struct connection *connection = (struct connection *)link;
        if (connection->job)
            connection_check_job(connection);
        if (service->phase == PHASE_ENDING && connection->state == SERVING && !connection->backlog)
            connection->state = FINISHING;
        connection_settle(connection);
    }
}

void connections_close(struct service *service, uint64_t grace)
{
    for (struct link *link = service->connections.next; link != &service->connections;
         link = link->next) {
        struct connection *connection = (struct connection *)link;
        if (!connection->queued || now(connection) - connection->last_active >= grace)
            connection_drop(connection);
    }
}
