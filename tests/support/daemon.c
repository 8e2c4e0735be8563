#include "support/daemon.h"

#include "base/address.h"
#include "support/check.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 120,
    NAP_MILLISECONDS = 10,
    NAPS = PATIENCE_SECONDS * 1000 / NAP_MILLISECONDS
};

int daemon_setup(void **state)
{
    struct daemon *daemon = *state = allocate(1, sizeof *daemon);
    snprintf(daemon->folder, sizeof daemon->folder, "/tmp/new21-XXXXXX");
    return mkdtemp(daemon->folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place)
{
    (void)file;
    (void)kind;
    (void)place;
    return remove(path);
}

int daemon_teardown(void **state)
{
    struct daemon *daemon = *state;
    int status = 0;
    if (daemon->pid) {
        kill(daemon->pid, SIGCONT);
        kill(daemon->pid, SIGTERM);
        status = daemon_wait(daemon);
    }
    nftw(daemon->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(daemon);
    return status;
}

void daemon_spawn(struct daemon *daemon, const char *command)
{
    int log[2];
    assert_non_null(getenv("NEW21D"));
    assert_int_equal(pipe2(log, O_CLOEXEC), 0);
    daemon->pid = fork();
    if (daemon->pid == 0) {
        if (dup2(log[1], STDERR_FILENO) >= 0 && chdir(daemon->folder) == 0)
            execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    assert_true(daemon->pid > 0);
    close(log[1]);
    daemon->log = fdopen(log[0], "r");
}

const char *daemon_await_log(struct daemon *daemon, const char *text)
{
    static char line[512];
    while (fgets(line, sizeof line, daemon->log)) {
        line[strcspn(line, "\n")] = '\0';
        if (strstr(line, text))
            return strstr(line, text) + strlen(text);
        print_message("# %s\n", line);
    }
    fail_msg("the daemon never logged \"%s\"", text);
    return "";
}

void daemon_start(struct daemon *daemon, const char *flags)
{
    char command[512];
    snprintf(command, sizeof command, "exec \"$NEW21D\" --listen 127.0.0.1:0 %s", flags);
    daemon_spawn(daemon, command);
    snprintf(daemon->address, sizeof daemon->address, "%s",
             daemon_await_log(daemon, "listening on "));
}

int daemon_wait(struct daemon *daemon)
{
    int status = 0;
    for (int naps = 0; waitpid(daemon->pid, &status, WNOHANG) == 0; naps++) {
        if (naps == NAPS)
            kill(daemon->pid, SIGKILL);
        poll(NULL, 0, NAP_MILLISECONDS);
    }
    for (char line[512]; fgets(line, sizeof line, daemon->log);)
        if (status != 0)
            print_message("# %s", line);
    fclose(daemon->log);
    daemon->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

double daemon_statistic(const struct daemon *daemon, const char *name)
{
    char row[64];
    snprintf(row, sizeof row, "\n%s ", name);
    const char *found = strstr(exchange_with(daemon->address, "STATS\n"), row);
    return found ? strtod(found + strlen(row), NULL) : NAN;
}

void daemon_await(const struct daemon *daemon, const char *name, double least, double most)
{
    for (int naps = 0; naps < NAPS; naps++) {
        double value = daemon_statistic(daemon, name);
        if (value >= least && value <= most)
            return;
        poll(NULL, 0, NAP_MILLISECONDS);
    }
    fail_msg("%s never came between %g and %g", name, least, most);
}

void expect_recovery(const struct daemon *daemon)
{
    daemon_await(daemon, "connections", 1, 1); /* the one that asks */
    daemon_await(daemon, "memory_reserved", 0, 0);
    daemon_await(daemon, "jobs_running", 0, 0);
    assert_string_equal(exchange_with(daemon->address, "21 17 10\n"), "OK 0.7327777870686081\n");
}

int client_open(const char *text)
{
    struct address address;
    assert_null(address_resolve(&address, text));
    int client = socket(address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    assert_int_equal(connect(client, &address.any, address.length), 0);
    return client;
}

void client_send(int client, const char *text)
{
    assert_int_equal(send(client, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

size_t client_flood(int client, const char *text, size_t most)
{
    enum { STALLED_MILLISECONDS = 500 };
    struct text block = {0};
    while (block.length < 60000)
        text_puts(&block, text);
    size_t sent = 0;
    struct pollfd writable = {.fd = client, .events = POLLOUT};
    while (sent < most && poll(&writable, 1, STALLED_MILLISECONDS) > 0) {
        size_t offset = sent % block.length;
        ssize_t count =
            send(client, block.bytes + offset, block.length - offset, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EAGAIN)
            break;
        sent += count > 0 ? (size_t)count : 0;
    }
    text_clear(&block);
    return sent;
}

static const char *receive(int client, bool one_line)
{
    static struct text received;
    received.length = 0;
    ssize_t count;
    do {
        size_t room = one_line ? 1 : 1 << 16;
        count = recv(client, text_reserve(&received, room), room, 0);
        if (count < 0)
            fail_msg("receiving failed after %zu bytes: %s", received.length, strerror(errno));
        received.length += count > 0 ? (size_t)count : 0;
    } while (count > 0 && !(one_line && received.bytes[received.length - 1] == '\n'));
    text_append(&received, "", 1);
    return received.bytes;
}

const char *client_line(int client)
{
    return receive(client, true);
}

const char *client_rest(int client)
{
    const char *rest = receive(client, false);
    close(client);
    return rest;
}

void client_reset(int client)
{
    reset_on_close(client, true);
    close(client);
}

const char *exchange_with(const char *address, const char *requests)
{
    int client = client_open(address);
    client_send(client, requests);
    shutdown(client, SHUT_WR);
    return client_rest(client);
}
