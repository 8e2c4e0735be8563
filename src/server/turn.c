/* A connection's turn on the loop: from its lines to replies, or to a job. */
#include "server/connection_state.h"

/* After either, the other connections have their turns. */
enum { TURN_NANOSECONDS = 500000, TURN_BYTES = 64 * 1024 };

static void serve_line(struct connection *connection, struct span line)
{
    struct service *service = connection->service;
    if (service->phase != PHASE_SERVING) {
        if (!line_is_blank(line))
            service_add_busy(service, "the server is stopping");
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
    if (connection->job)
        connection->job->time_limit = exchange.time_limit;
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
    connection_send(connection, replies);
}

void connection_on_turn(uv_idle_t *turn)
{
    take_turn(turn->data);
    connection_settle(turn->data);
}

void connection_on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;
    if (count == UV_EOF)
        connection->input.ended = true;
    else if (count < 0)
        connection_drop(connection);

    if (connection->state == SERVING) {
        lines_feed(&connection->input, buffer->base, count > 0 ? (size_t)count : 0);
        take_turn(connection);
        /* After a full buffer libuv would read again at once, ahead of the others. */
        connection->backlog |= count == READ_SIZE;
    }
    connection_settle(connection);
}

void connection_job_finished(struct job *job)
{
    struct connection *connection = job->owner;
    connection->job = NULL;
    connection->last_active = now(connection);
    if (job->response == RESPONSE_FAULT)
        connection->service->tally.errors[job->exchange.code]++;
    connection_send(connection, &job->reply);
    connection_settle(connection);
}
