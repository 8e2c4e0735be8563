/* What the parts of a connection share: connection.c owns its handles and sends, turn.c serves its
 * lines, and waiting.c minds the clock. */
#ifndef NEW21_SERVER_CONNECTION_STATE_H
#define NEW21_SERVER_CONNECTION_STATE_H

#include "query/lines.h"
#include "server/connection.h"

enum state {
    SERVING,
    FINISHING, /* takes no more requests */
    /* Has sent all and shut down its side. To close with input unread would reset the connection
     * and could destroy replies on their way, so input is dropped until the client closes. */
    LINGERING,
    CLOSING
};

union socket {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
};

struct connection {
    struct link link;
    struct service *service;
    union socket socket;
    uv_timer_t timer;
    uv_idle_t turn;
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

static inline uint64_t now(const struct connection *connection)
{
    return uv_now(connection->service->loop);
}

static inline int descriptor_of(const struct connection *connection)
{
    int descriptor = -1;
    uv_fileno(&connection->socket.handle, &descriptor);
    return descriptor;
}

static inline bool is_blocked(const struct connection *connection)
{
    return connection->job || connection->unsent > 0;
}

/* Brings the handles into line with the state. Every event ends here. */
void connection_settle(struct connection *connection);

/* The one way out. The connection stays valid until the loop next turns. */
void connection_drop(struct connection *connection);

/* Empties the text, and takes its memory if the socket cannot take it all at once. */
void connection_send(struct connection *connection, struct text *text);

void connection_on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer);
void connection_on_turn(uv_idle_t *turn);

/* Gives up the job, with an error, if it is late or the server's phase says so. */
void connection_check_job(struct connection *connection);

/* The timer may come early, so that a busy connection need not keep moving it. */
void connection_set_timer(struct connection *connection);

#endif
