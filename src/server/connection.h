/* One client: its lines in, its replies out, in order. A connection has at most one job, and takes
 * no further request while that runs or while a reply is unsent. */
#ifndef NEW21_SERVER_CONNECTION_H
#define NEW21_SERVER_CONNECTION_H

#include "server/service.h"

union socket {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
};

/* `type` is UV_TCP or UV_NAMED_PIPE. */
void socket_init(union socket *socket, uv_loop_t *loop, uv_handle_type type, void *data);

/* Accepts a waiting client, to serve it or to tell it that the server is full. False if there is
 * no descriptor even for that. */
bool connection_accept(struct service *service, uv_stream_t *listener);

/* For jobs_init(). */
void connection_job_finished(struct job *job);

/* Has every connection act on the service's new phase. */
void connections_wake(struct service *service);

/* Closes all but those that have taken part of an unsent reply within the last milliseconds. */
void connections_close(struct service *service, uint64_t grace);

#endif
