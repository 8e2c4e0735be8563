/* A client's socket, and the kernel's buffers for it. Those count against a control group as our
 * own do, and a Unix socket's outlive our close, so the kernel is given little to hold. */
#ifndef NEW21_SERVER_SOCKET_H
#define NEW21_SERVER_SOCKET_H

#include <stdbool.h>
#include <uv.h>

union socket {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
};

/* Takes over the descriptor. The handle is to be closed even if this is false. */
bool socket_open(union socket *socket, uv_loop_t *loop, int descriptor, int family);

/* For a client that has shown that it reads: lets the kernel hold enough for speed. */
void socket_widen(union socket *socket);

/* Bytes that the kernel holds for us. */
struct kernel_buffers {
    size_t in, out;
};
struct kernel_buffers socket_buffers(const union socket *socket);

/* A client that has only closed its sending side still waits for its replies, and is not gone. */
bool socket_is_gone(const union socket *socket);

/* When nothing is left to write. */
void socket_shut_down(union socket *socket);

/* Has closing reset the connection, and so free what the kernel has not sent. */
void socket_abort(union socket *socket);

#endif
