#include "client/remote.h"

#include "base/address.h"
#include "base/alloc.h"
#include "base/integer.h"
#include "query/request.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Requests are sent in groups of GROUP_BYTES. Asking pauses while the requests that have no reply
 * yet hold more than MOST_AHEAD bytes. */
enum { GROUP_BYTES = 8 << 10, MOST_AHEAD = 64 << 10, READ_BYTES = 64 << 10 };

struct remote {
    struct backend backend;
    struct display *display;
    struct address address;
    int socket;
    /* The connection was left idle and nothing has come on it since, so the daemon may have closed
     * it for being idle. */
    bool was_idle;

    /* The requests that have no reply yet. The first `sent` bytes of them have been sent. */
    struct text requests;
    size_t sent;
    struct text numbers; /* the line number of each request, as a uint64_t */

    struct text received;
    size_t searched; /* how many bytes of it have been searched for the end of the first reply */
};

static bool dial(struct remote *remote)
{
    const struct address *address = &remote->address;
    remote->socket = socket(address->any.sa_family, SOCK_STREAM, 0);
    if (remote->socket < 0)
        return false;
    /* A reset makes the daemon stop our jobs, and a plain close does not. With this option set from
     * the start, the kernel sends a reset however the process dies. */
    reset_on_close(remote->socket, true);
    setsockopt(remote->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return connect(remote->socket, &address->any, address->length) == 0;
}

static uint64_t number_of(const struct remote *remote, size_t index)
{
    uint64_t number;
    memcpy(&number, remote->numbers.bytes + index * sizeof number, sizeof number);
    return number;
}

static void give_up(struct remote *remote, const char *why)
{
    display_failure(remote->display, number_of(remote, 0), "%s", why);
    remote->backend.ended = true;
    remote->requests.length = remote->numbers.length = remote->sent = 0;
}

/* Whether the text begins with this word, or could once more bytes have come. */
static bool may_begin(struct span text, const char *word)
{
    return memcmp(text.bytes, word, lesser(text.length, strlen(word))) == 0;
}

/* Returns the length of the first reply in the text, or 0 if that reply is not whole yet. */
static size_t reply_length(struct span text, size_t *searched)
{
    const char *end = may_begin(text, "BEGIN ") ? "\nEND\n" : "\n";
    size_t from = excess(*searched, strlen(end));
    const char *found = memmem(text.bytes + from, text.length - from, end, strlen(end));
    *searched = found ? 0 : text.length;
    return found ? (size_t)(found - text.bytes) + strlen(end) : 0;
}

/* Removes the first request, and returns it without the CRLF that ask() added. */
static struct span take_request(struct span *requests)
{
    struct span line = span_split(requests, '\n');
    line.length--;
    return line;
}

static void show_replies(struct remote *remote)
{
    struct span replies = text_span(&remote->received);
    struct span requests = text_span(&remote->requests);
    size_t count = 0;
    bool is_foreign = false;
    while (requests.length > 0 && !remote->display->write_error) {
        is_foreign = !may_begin(replies, "OK ") && !may_begin(replies, "ERR ") &&
                     !may_begin(replies, "BEGIN ");
        size_t length = is_foreign ? 0 : reply_length(replies, &remote->searched);
        if (length == 0)
            break;
        display_reply(remote->display, (struct span){replies.bytes, length},
                      take_request(&requests), number_of(remote, count++));
        replies = span_after(replies, length);
    }
    size_t answered = remote->requests.length - requests.length;
    remote->sent = excess(remote->sent, answered);
    text_drop(&remote->requests, answered);
    text_drop(&remote->numbers, count * sizeof(uint64_t));
    text_drop(&remote->received, remote->received.length - replies.length);
    if (is_foreign)
        give_up(remote, "the server's reply is not in new21's protocol");
}

/* Handles the end of the connection. If the daemon may have closed it for being idle, the requests
 * are sent again on a new one. That is safe, because a request changes nothing. */
static void on_end(struct remote *remote)
{
    close(remote->socket);
    remote->socket = -1;
    remote->sent = 0;
    if (!remote->was_idle || !dial(remote))
        give_up(remote, "the connection ended before the reply was whole");
    remote->was_idle = false;
}

/* Waits for the socket, and then sends and receives what it can. It waits at most `milliseconds`,
 * where -1 means without limit. */
static void exchange(struct remote *remote, int milliseconds)
{
    size_t unsent = remote->requests.length - remote->sent;
    struct pollfd socket = {.fd = remote->socket, .events = POLLIN | (unsent ? POLLOUT : 0)};
    poll(&socket, 1, milliseconds);
    if (socket.revents & POLLOUT) {
        /* If sending fails we go on to read, since the daemon may have sent a reply that says
         * why. */
        ssize_t count = send(socket.fd, remote->requests.bytes + remote->sent, unsent,
                             MSG_NOSIGNAL | MSG_DONTWAIT);
        remote->sent += count >= 0 ? (size_t)count : errno == EAGAIN ? 0 : unsent;
    }
    if (!(socket.revents & ~POLLOUT))
        return;
    ssize_t count = recv(socket.fd, text_reserve(&remote->received, READ_BYTES), READ_BYTES, 0);
    if (count <= 0) {
        on_end(remote);
        return;
    }
    remote->received.length += (size_t)count;
    remote->was_idle = false;
    show_replies(remote);
}

static void wait_until_ahead_by(struct remote *remote, size_t bytes)
{
    while (remote->requests.length > bytes && display_flush(remote->display))
        exchange(remote, -1);
}

static void catch_up(struct backend *backend)
{
    struct remote *remote = (struct remote *)backend;
    wait_until_ahead_by(remote, 0);
    remote->was_idle = true;
}

static void ask(struct backend *backend, struct span line, uint64_t number)
{
    struct remote *remote = (struct remote *)backend;
    struct request request;
    struct error error;
    bool parsed = request_parse(&request, line, &error);
    request_clear(&request);
    if (parsed && request.command == COMMAND_NONE)
        return;
    backend->ended = parsed ? request.command == COMMAND_QUIT : request.from_browser;

    /* The daemon drops one CR from the end of a line. We add one, so that it reads the same line
     * that we did even if that line ends in a CR. */
    text_append(&remote->requests, line.bytes, line.length);
    text_puts(&remote->requests, "\r\n");
    text_append(&remote->numbers, (const char *)&number, sizeof number);
    if (remote->requests.length - remote->sent >= GROUP_BYTES)
        exchange(remote, 0);
    wait_until_ahead_by(remote, MOST_AHEAD);
}

static void close_remote(struct backend *backend)
{
    struct remote *remote = (struct remote *)backend;
    if (remote->socket >= 0) {
        reset_on_close(remote->socket, remote->requests.length > 0);
        close(remote->socket);
    }
    text_clear(&remote->requests);
    text_clear(&remote->numbers);
    text_clear(&remote->received);
    free(remote);
}

struct backend *remote_open(const char *text, struct display *display)
{
    struct remote *remote = allocate(1, sizeof *remote);
    remote->backend = (struct backend){ask, catch_up, close_remote, false};
    remote->display = display;
    remote->socket = -1;
    const char *why = address_resolve(&remote->address, text);
    if (!why && dial(remote))
        return &remote->backend;
    fprintf(stderr, "new21: cannot connect to %s: %s\n", text, why ? why : strerror(errno));
    close_remote(&remote->backend);
    return NULL;
}
