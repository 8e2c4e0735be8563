/* The state that the files of a connection share. connection.c owns the handles and sends bytes,
 * turn.c serves the requests, timer.c handles timeouts, and memory.c counts the memory.
 *
 * A byte of a reply is "unsent" until the kernel has it, and "untaken" until the client has it. */
#ifndef NEW21_SERVER_CONNECTION_STATE_H
#define NEW21_SERVER_CONNECTION_STATE_H

#include "query/lines.h"
#include "schedule/pipeline.h"
#include "server/connection.h"
#include "server/socket.h"

enum state {
    SERVING,
    FINISHING, /* The connection takes no more requests, and sends the remaining replies. */
    /* The connection has sent everything and shut down its side. Closing with unread input would
     * reset the connection and could destroy replies on their way, so it discards input until the
     * client closes. */
    LINGERING,
    CLOSING
};

/* The milliseconds between checks of a connection that waits for a job or for its client. */
enum { CHECK_INTERVAL = 100 };

struct connection {
    struct link link;
    struct service *service;
    union socket socket;
    uv_timer_t timer;
    uv_idle_t turn;
    int open_handles;

    enum state state;
    bool refused;
    bool more_input; /* The last turn ended before it had served all the input. */
    struct lines input;
    struct pipeline pipeline;
    uint64_t last_active;

    size_t unsent; /* the bytes that unfinished writes hold */
    uint64_t sent; /* all the bytes ever given to connection_send() */
    /* connection_measure() records the value of `sent`, how many of those bytes the client has
     * taken, and the kernel's buffers. */
    uint64_t sent_when_measured, taken;
    struct kernel_buffers kernel;
    uint64_t last_taken; /* when the client last took a byte, or had none to take */
    /* The bytes of requests that are not yet served, and all the bytes that the connection holds
     * outside its pipeline, as connection_account() last counted them. */
    size_t unserved, accounted;
};

static inline uint64_t now(const struct connection *connection)
{
    return uv_now(connection->service->loop);
}

static inline bool has_jobs(const struct connection *connection)
{
    return !list_is_empty(&connection->pipeline.jobs);
}

static inline bool has_untaken(const struct connection *connection)
{
    return connection->unsent > 0 || connection->kernel.out > 0;
}

/* connection.c */

/* Every event's handler calls this last. It delivers the replies that are ready, advances the
 * state, and starts or stops the handles to match. */
void connection_update(struct connection *connection);

/* This is the only way to close a connection. Its memory stays valid until the loop has
 * closed its handles. */
void connection_drop(struct connection *connection);

/* Sends the text and leaves it empty. If the socket cannot take it all at once, the connection
 * takes over the text's memory. */
void connection_send(struct connection *connection, struct text *text);

/* turn.c */

void connection_on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer);
void connection_on_turn(uv_idle_t *turn);
void connection_init_pipeline(struct connection *connection);

/* Sends the replies that are ready, until the connection is as far ahead of its client as
 * connection_lead() allows. */
void connection_deliver(struct connection *connection);

bool connection_takes_requests(const struct connection *connection);

/* Answers ERR busy to the client's unfinished jobs, adds one more ERR busy for the requests that
 * were never read, and takes no further request. */
void connection_turn_away(struct connection *connection, const char *why);

/* timer.c */

/* Makes the timer fire no later than the connection needs it. It may fire earlier, so that a busy
 * connection need not move it at every request. */
void connection_set_timer(struct connection *connection);

/* memory.c */

/* How many bytes of unsent replies the connection may hold before it stops serving requests. */
size_t connection_lead(const struct connection *connection);

/* Measures the kernel's buffers, and notes whether the client has taken anything. */
void connection_measure(struct connection *connection);

/* Counts the memory that the connection holds against the budget. */
void connection_account(struct connection *connection);

/* Drops the client if a job waits for memory and the client has long taken none of its replies. */
void connection_yield_memory(struct connection *connection);

/* A job can wait for memory, but a buffer already exists. So when the buffers outgrow the budget,
 * this drops clients or turns them away until the buffers fit. */
void evict_hoarders(struct service *service);

#endif
