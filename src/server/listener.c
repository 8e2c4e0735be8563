#include "server/listener.h"

#include "base/address.h"
#include "server/log.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static void on_client(uv_stream_t *stream, int status)
{
    struct listener *listener = stream->data;
    if (status == 0)
        listener->paused = !connection_accept(listener->service, stream);
}

void listener_resume(struct listener *listener)
{
    if (listener->paused)
        on_client(&listener->socket.stream, 0);
}

static void init(struct listener *listener, struct service *service, uv_handle_type type)
{
    listener->service = service;
    socket_init(&listener->socket, service->loop, type, listener);
}

/* NULL, or why the socket cannot listen. `status` is that of binding it. */
static const char *start(struct listener *listener, int status)
{
    if (status == 0)
        status = uv_listen(&listener->socket.stream, SOMAXCONN, on_client);
    return status < 0 ? uv_strerror(status) : NULL;
}

/* Removes a socket file on which nothing listens. NULL, or why the path cannot be used. */
static const char *clear_path(const struct address *address)
{
    struct stat file;
    if (lstat(address->local.sun_path, &file) != 0)
        return NULL;
    if (!S_ISSOCK(file.st_mode))
        return "a file that is no socket is in the way";

    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (probe < 0)
        return strerror(errno);
    bool stale = connect(probe, &address->any, address->length) != 0 && errno == ECONNREFUSED;
    close(probe);
    if (!stale)
        return "address already in use: another server listens there";
    return unlink(address->local.sun_path) == 0 ? NULL : strerror(errno);
}

static const char *open_path(struct listener *listener, const struct address *address)
{
    const char *problem = clear_path(address);
    if (problem)
        return problem;
    int status = uv_pipe_bind(&listener->socket.pipe, address->local.sun_path);
    /* libuv reports both alike. */
    return status == UV_EACCES ? "its directory is missing, or may not be written"
                               : start(listener, status);
}

bool listener_open(struct listener *listener, struct service *service, const char *text)
{
    struct address address;
    const char *problem = address_resolve(&address, text);
    if (!problem && address.any.sa_family == AF_UNIX) {
        init(listener, service, UV_NAMED_PIPE);
        problem = open_path(listener, &address);
    } else if (!problem) {
        unsigned flags = address.any.sa_family == AF_INET6 ? UV_TCP_IPV6ONLY : 0;
        init(listener, service, UV_TCP);
        problem = start(listener, uv_tcp_bind(&listener->socket.tcp, &address.any, flags));
    }
    if (problem)
        log_line(LOG_ERR, "cannot listen on %s: %s", text, problem);
    return !problem;
}

bool listener_adopt(struct listener *listener, struct service *service, int descriptor)
{
    uv_handle_type type = uv_guess_handle(descriptor);
    const char *problem = "it is no stream socket";
    if (type == UV_TCP || type == UV_NAMED_PIPE) {
        init(listener, service, type);
        problem =
            start(listener, type == UV_TCP ? uv_tcp_open(&listener->socket.tcp, descriptor)
                                           : uv_pipe_open(&listener->socket.pipe, descriptor));
    }
    if (problem)
        log_line(LOG_ERR, "cannot listen on inherited descriptor %d: %s", descriptor, problem);
    return !problem;
}

void listener_announce(const struct listener *listener)
{
    int descriptor = -1;
    uv_fileno(&listener->socket.handle, &descriptor);
    log_line(LOG_INFO, "listening on %s", address_of_socket(descriptor).string);
}

void listener_close(struct listener *listener)
{
    if (listener->service)
        uv_close(&listener->socket.handle, NULL);
    listener->service = NULL;
    listener->paused = false;
}
