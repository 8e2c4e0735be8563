#include "client/remote.h"

#include "base/address.h"
#include "base/alloc.h"
#include "query/request.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Requests go out in groups that the socket's buffers hold, so sending never waits for a daemon
 * that in turn waits for its replies to be read. */
enum { GROUP_BYTES = 8192, GROUP_LINES = 512 };

struct remote {
    struct oracle oracle;
    struct display *display;
    FILE *socket;
    struct text requests, reply;
    uint64_t numbers[GROUP_LINES];
    size_t count;
    char *row;
    size_t row_capacity;
};

/* Adds one whole line to the reply and returns it, or else an empty span. */
static struct span read_row(struct remote *remote)
{
    ssize_t length = getline(&remote->row, &remote->row_capacity, remote->socket);
    if (length <= 0 || remote->row[length - 1] != '\n')
        return span_of("");
    text_append(&remote->reply, remote->row, (size_t)length);
    return (struct span){remote->row, (size_t)length};
}

/* NULL, or what is wrong with the reply. */
static const char *read_reply(struct remote *remote)
{
    static const char *const cut = "the connection ended before the reply was whole";
    remote->reply.length = 0;
    struct span row = read_row(remote);
    if (row.length == 0)
        return cut;
    if (span_take(&row, "OK ") || span_take(&row, "ERR "))
        return NULL;
    if (!span_take(&row, "BEGIN "))
        return "the server's reply is not in new21's protocol";
    do
        row = read_row(remote);
    while (row.length > 0 && strcmp(row.bytes, "END\n") != 0);
    return row.length > 0 ? NULL : cut;
}

static void catch_up(struct oracle *oracle)
{
    struct remote *remote = (struct remote *)oracle;
    struct span requests = text_span(&remote->requests);
    /* If sending fails there may still be a reply to say why. */
    for (struct span rest = requests; rest.length > 0;) {
        ssize_t sent = send(fileno(remote->socket), rest.bytes, rest.length, MSG_NOSIGNAL);
        rest = span_after(rest, sent < 0 ? rest.length : (size_t)sent);
    }
    for (size_t i = 0; i < remote->count; i++) {
        const char *problem = read_reply(remote);
        if (problem) {
            display_failure(remote->display, span_of(problem), remote->numbers[i]);
            oracle->ended = true;
            break;
        }
        display_reply(remote->display, text_span(&remote->reply), span_split(&requests, '\n'),
                      remote->numbers[i]);
    }
    remote->count = remote->requests.length = 0;
}

static void ask(struct oracle *oracle, struct span line, uint64_t number)
{
    struct remote *remote = (struct remote *)oracle;
    struct request request;
    struct fault fault;
    bool parsed = request_parse(&request, line, &fault);
    request_clear(&request);
    if (parsed && request.command == COMMAND_NONE)
        return;
    oracle->ended = parsed ? request.command == COMMAND_QUIT : request.from_browser;

    /* With a CR of its own, a line that ends in one keeps its length. */
    text_append(&remote->requests, line.bytes, line.length);
    text_puts(&remote->requests, "\r\n");
    remote->numbers[remote->count++] = number;
    if (remote->count == GROUP_LINES || remote->requests.length >= GROUP_BYTES)
        catch_up(oracle);
}

static void close_remote(struct oracle *oracle)
{
    struct remote *remote = (struct remote *)oracle;
    fclose(remote->socket);
    text_clear(&remote->requests);
    text_clear(&remote->reply);
    free(remote->row);
    free(remote);
}

static FILE *dial(const struct address *address)
{
    int descriptor = socket(address->any.sa_family, SOCK_STREAM, 0);
    if (descriptor < 0)
        return NULL;
    FILE *stream =
        connect(descriptor, &address->any, address->length) == 0 ? fdopen(descriptor, "r") : NULL;
    if (!stream) {
        int cause = errno;
        close(descriptor);
        errno = cause;
    }
    return stream;
}

struct oracle *remote_open(const char *text, struct display *display)
{
    struct address address;
    const char *problem = address_resolve(&address, text);
    FILE *stream = problem ? NULL : dial(&address);
    if (!stream) {
        fprintf(stderr, "new21: cannot connect to %s: %s\n", text,
                problem ? problem : strerror(errno));
        return NULL;
    }
    struct remote *remote = allocate(1, sizeof *remote);
    remote->oracle = (struct oracle){ask, catch_up, close_remote, false};
    remote->display = display;
    remote->socket = stream;
    return &remote->oracle;
}
