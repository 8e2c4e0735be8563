#include "load.h"

#include "base/alloc.h"
#include "measure.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int try_connect(const struct target *target)
{
    int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(client, &target->address.any, target->address.length) == 0)
        return client;
    close(client);
    return -1;
}

int target_connect(const struct target *target)
{
    int client = try_connect(target);
    require(client >= 0, "connecting");
    return client;
}

struct target target_start(const char *command)
{
    struct target target;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    require(!address_resolve(&target.address, "127.0.0.1:0") &&
                bind(probe, &target.address.any, target.address.length) == 0,
            "a free port");
    struct address_name name = address_of_socket(probe);
    close(probe);
    address_resolve(&target.address, name.string);
    setenv("PORT", strchr(name.string, ':') + 1, 1);

    target.pid = fork();
    if (target.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    for (int tries = 0; (probe = try_connect(&target)) < 0; tries++) {
        require(tries < 500, command);
        poll(NULL, 0, 10);
    }
    close(probe);
    return target;
}

void target_stop(struct target target)
{
    kill(target.pid, SIGKILL);
    waitpid(target.pid, NULL, 0);
}

double target_memory(struct target target, const char *field)
{
    char line[200];
    snprintf(line, sizeof line, "/proc/%d/status", (int)target.pid);
    FILE *status = fopen(line, "r");
    require(status != NULL, line);
    double kibibytes = NAN;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, field, strlen(field)) == 0)
            kibibytes = strtod(line + strlen(field) + 1, NULL);
    fclose(status);
    return kibibytes / 1024;
}

struct client {
    int socket;
    unsigned awaited;
    size_t column; /* in the reply that is coming */
    double sent_at;
};

static void begin_round(struct client *client, const struct text *burst, unsigned depth)
{
    client->awaited = depth;
    client->sent_at = seconds_now();
    require(send(client->socket, burst->bytes, burst->length, MSG_NOSIGNAL) ==
                (ssize_t)burst->length,
            "sending");
}

static void receive(struct client *client, const struct load *load)
{
    static char bytes[1 << 16];
    ssize_t count = read(client->socket, bytes, sizeof bytes);
    require(count > 0, "a reply");
    size_t known = strlen(load->reply);
    for (struct span rest = {bytes, (size_t)count}; rest.length > 0;) {
        const char *end = rest.bytes + rest.length;
        struct span line = span_split(&rest, '\n');
        if (client->column < known) {
            size_t checked =
                line.length < known - client->column ? line.length : known - client->column;
            require(memcmp(line.bytes, load->reply + client->column, checked) == 0, load->reply);
        }
        bool whole = line.bytes + line.length < end;
        client->column = whole ? 0 : client->column + line.length;
        client->awaited -= whole;
    }
}

double load_run(const struct target *target, struct load load)
{
    uint64_t rounds = load.total / load.depth;
    struct text burst = {0};
    for (unsigned i = 0; i < load.depth; i++)
        text_puts(&burst, load.request);
    struct client *clients = allocate(load.clients, sizeof *clients);
    int poller = epoll_create1(EPOLL_CLOEXEC);
    for (unsigned i = 0; i < load.clients; i++) {
        clients[i].socket = target_connect(target);
        epoll_ctl(poller, EPOLL_CTL_ADD, clients[i].socket,
                  &(struct epoll_event){EPOLLIN, {.ptr = &clients[i]}});
    }

    uint64_t begun = 0;
    double start = seconds_now();
    for (; begun < load.clients && begun < rounds; begun++)
        begin_round(&clients[begun], &burst, load.depth);
    for (uint64_t ended = 0; ended < rounds;) {
        struct epoll_event events[64];
        int count = epoll_wait(poller, events, COUNT_OF(events), 120000);
        require(count > 0, "a reply within two minutes");
        for (int i = 0; i < count; i++) {
            struct client *client = events[i].data.ptr;
            receive(client, &load);
            if (client->awaited > 0)
                continue;
            if (load.latencies)
                load.latencies[ended] = seconds_now() - client->sent_at;
            ended++;
            if (begun++ < rounds)
                begin_round(client, &burst, load.depth);
        }
    }
    double seconds = seconds_now() - start;

    for (unsigned i = 0; i < load.clients; i++)
        close(clients[i].socket);
    close(poller);
    free(clients);
    text_clear(&burst);
    return seconds;
}
