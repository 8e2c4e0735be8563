#include "server/connection.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "query/lines.h"

#include <poll.h>
#include <stdlib.h>

enum {
    TURN_NANOSECONDS = 500000, /* then the other connections have theirs */
    TURN_BYTES = 64 * 1024,
    CHECK_INTERVAL = 100, /* milliseconds between looks at a job or an unsent reply */
    BRIEF_LINGER = 500,   /* milliseconds for a client that is sent away to stop sending */
    KEEPALIVE_SECONDS = 30,
    OVERDRAFT = 16 << 20 /* bytes by which buffers may exceed the memory budget */
};

enum state {
    SERVING,
    FINISHING, /* takes no more requests */
    /* Has sent all and shut down its side. To close with input unread would reset the connection
     * and could destroy replies on their way, so input is dropped until the client closes. */
    LINGERING,
    CLOSING
};

struct connection {
    struct link link;
    struct service *service;
    union socket socket;
    uv_timer_t timer;
    uv_idle_t turn;
    uv_shutdown_t shutdown;
    int open_handles;

    enum state state;
    bool refused;
    bool backlog; /* the last turn ended before its input did */
    struct lines input;
    struct job *job;
    size_t unsent;    /* bytes held for writes under way */
    size_t queued;    /* of those, what libuv had left at the last look */
    size_t accounted; /* against the budget */
    uint64_t last_active;
};

struct write {
    uv_write_t request;
    struct text text;
};

static void settle(struct connection *connection);

static uint64_t now(const struct connection *connection)
{
    return uv_now(connection->service->loop);
}

/* Closing */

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

/* The one way out. The connection stays valid until the loop next turns. */
static void drop(struct connection *connection)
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
        drop(stalest);
    }
}

/* Sending */

static void on_written(uv_write_t *request, int status)
{
    struct write *write = (struct write *)request;
    struct connection *connection = request->handle->data;
    connection->unsent -= write->text.length;
    connection->last_active = now(connection);
    text_clear(&write->text);
    free(write);
    if (status < 0)
        drop(connection);
    settle(connection);
}

/* Empties the text, and takes its memory if the socket cannot take it all at once. */
static void send_text(struct connection *connection, struct text *text)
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
        drop(connection);
    }
}

static void add_fault(struct service *service, const struct fault *fault)
{
    service->tally.errors[fault->code]++;
    write_fault(&service->replies, fault);
}

static void add_busy(struct service *service, const char *why)
{
    struct fault fault;
    fault_set(&fault, FAULT_BUSY, "%s: try again later", why);
    add_fault(service, &fault);
}

/* Serving */

static bool is_blocked(const struct connection *connection)
{
    return connection->job || connection->unsent > 0;
}

static void serve_line(struct connection *connection, struct span line)
{
    struct service *service = connection->service;
    if (service->phase != PHASE_SERVING) {
        if (!line_is_blank(line))
            add_busy(service, "the server is stopping");
        return;
    }
    struct exchange exchange = {
        .limits = &service->limits,
        .allowance = AT_ONCE,
        .work = &service->work,
        .out = &service->replies,
    };
    enum response response = respond(&exchange, line);
    service->tally.requests += response != RESPONSE_NONE;
    if (response == RESPONSE_FAULT)
        service->tally.errors[exchange.code]++;
    else if (response == RESPONSE_STATS)
        service_write_stats(&service->replies, service);
    else if (response == RESPONSE_DEFERRED)
        connection->job = job_submit(&service->jobs, connection, line, exchange.allowance);
    if (exchange.last)
        connection->state = FINISHING;
}

static void take_turn(struct connection *connection)
{
    struct text *replies = &connection->service->replies;
    uint64_t end = uv_hrtime() + TURN_NANOSECONDS;
    struct span line;
    while (connection->state == SERVING && !connection->job && replies->length < TURN_BYTES &&
           (connection->backlog = lines_next(&connection->input, &line))) {
        serve_line(connection, line);
        if (uv_hrtime() > end)
            break;
    }
    if (!connection->backlog && connection->input.ended)
        connection->state = FINISHING;
    connection->last_active = now(connection);
    send_text(connection, replies);
}

static void on_turn(uv_idle_t *turn)
{
    take_turn(turn->data);
    settle(turn->data);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    const struct connection *connection = handle->data;
    *buffer = uv_buf_init(connection->service->incoming, READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;
    if (count == UV_EOF)
        connection->input.ended = true;
    else if (count < 0)
        drop(connection);

    if (connection->state == SERVING) {
        lines_feed(&connection->input, buffer->base, count > 0 ? (size_t)count : 0);
        take_turn(connection);
        /* After a full buffer libuv would read again at once, ahead of the others. */
        connection->backlog |= count == READ_SIZE;
    }
    settle(connection);
}

void connection_job_finished(struct job *job)
{
    struct connection *connection = job->owner;
    connection->job = NULL;
    connection->last_active = now(connection);
    if (job->response == RESPONSE_FAULT)
        connection->service->tally.errors[job->exchange.code]++;
    send_text(connection, &job->reply);
    settle(connection);
}

/* Waiting */

/* A client that has only closed its sending side still waits for its replies, and is not gone. */
static bool client_is_gone(const struct connection *connection)
{
    struct pollfd probe = {0};
    uv_fileno(&connection->socket.handle, &probe.fd);
    return poll(&probe, 1, 0) > 0;
}

static void check_job(struct connection *connection)
{
    struct service *service = connection->service;
    const struct job *job = connection->job;
    bool late = (double)(now(connection) - job->since) > 1000 * service->limits.seconds;
    if (service->phase >= (job->running ? PHASE_ENDING : PHASE_DRAINING)) {
        add_busy(service, "the server is stopping");
    } else if (late && !job->running) {
        add_busy(service, "no worker or memory came free within the time limit");
    } else if (late) {
        struct fault fault = timeout_fault(&service->limits);
        add_fault(service, &fault);
    } else {
        return;
    }
    job_abandon(connection->job);
    connection->job = NULL;
    connection->last_active = now(connection);
    send_text(connection, &service->replies);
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
            drop(connection);
        else
            check_job(connection);
    } else if (now(connection) - connection->last_active >= patience(connection)) {
        if (connection->service->phase != PHASE_SERVING && connection->state == SERVING &&
            !connection->unsent)
            connection->state = FINISHING;
        else
            drop(connection);
    }
    settle(connection);
}

/* The timer may come early, so that a busy connection need not keep moving it. */
static void set_timer(struct connection *connection)
{
    uint64_t wait = is_blocked(connection)
                        ? CHECK_INTERVAL
                        : excess(connection->last_active + patience(connection), now(connection));
    uv_timer_t *timer = &connection->timer;
    if (!uv_is_active((uv_handle_t *)timer) || uv_timer_get_due_in(timer) > wait)
        uv_timer_start(timer, on_timer, greater(wait, 1), 0);
}

/* Brings the handles into line with the state. Every event ends here. */
static void settle(struct connection *connection)
{
    uv_stream_t *stream = &connection->socket.stream;
    if (connection->state == FINISHING && !is_blocked(connection)) {
        connection->state = LINGERING;
        connection->last_active = now(connection);
        lines_clear(&connection->input);
        uv_shutdown(&connection->shutdown, stream, NULL);
    }
    if (connection->state == LINGERING && connection->input.ended)
        drop(connection);
    if (connection->state == CLOSING)
        return;

    bool serving = connection->state == SERVING;
    if (serving && connection->backlog && !is_blocked(connection))
        uv_idle_start(&connection->turn, on_turn);
    else
        uv_idle_stop(&connection->turn);
    if (connection->input.ended || (serving && (connection->backlog || is_blocked(connection))))
        uv_read_stop(stream);
    else
        uv_read_start(stream, lend_buffer, on_read);
    set_timer(connection);

    size_t line = connection->job ? connection->job->line.capacity : 0;
    account(connection, connection->input.held.capacity + line + connection->unsent);
    evict_hoarders(connection->service);
}

/* Opening */

void socket_init(union socket *socket, uv_loop_t *loop, uv_handle_type type, void *data)
{
    if (type == UV_TCP)
        uv_tcp_init(loop, &socket->tcp);
    else
        uv_pipe_init(loop, &socket->pipe, 0);
    socket->handle.data = data;
}

bool connection_accept(struct service *service, uv_stream_t *listener)
{
    bool full = service->clients >= service->max_clients;
    if (full && service->refused >= service->max_refused)
        return false;

    struct connection *connection = allocate(1, sizeof *connection);
    connection->service = service;
    connection->refused = full;
    connection->last_active = now(connection);
    socket_init(&connection->socket, service->loop, listener->type, connection);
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

    if (uv_accept(listener, &connection->socket.stream) < 0) {
        drop(connection);
        return true;
    }
    if (listener->type == UV_TCP) {
        uv_tcp_nodelay(&connection->socket.tcp, 1);
        uv_tcp_keepalive(&connection->socket.tcp, 1, KEEPALIVE_SECONDS);
    }
    if (full) {
        connection->state = FINISHING;
        add_busy(service, "the server has as many clients as --max-clients allows");
        send_text(connection, &service->replies);
    }
    settle(connection);
    return true;
}

void connections_wake(struct service *service)
{
    for (struct link *link = service->connections.next; link != &service->connections;
         link = link->next) {
        struct connection *connection = (struct connection *)link;
        if (connection->job)
            check_job(connection);
        if (service->phase == PHASE_ENDING && connection->state == SERVING && !connection->backlog)
            connection->state = FINISHING;
        settle(connection);
    }
}

void connections_close(struct service *service, uint64_t grace)
{
    for (struct link *link = service->connections.next; link != &service->connections;
         link = link->next) {
        struct connection *connection = (struct connection *)link;
        if (!connection->queued || now(connection) - connection->last_active >= grace)
            drop(connection);
    }
}
