/* Runs the real daemon on loopback. Any wait fails after two minutes, so no test measures speed. */
#ifndef NEW21_TESTS_DAEMON_H
#define NEW21_TESTS_DAEMON_H

#include "base/text.h"

#include <stdio.h>
#include <sys/types.h>

/* Runs for many seconds, in no memory, and stops at once when it is told to. */
#define LONG_JOB "PROB 4e9 4e9 6 method=window\n"

/* Runs for longer than any test waits. The daemon admits it only with --time-limit 1e6. */
#define ENDLESS_JOB "PROB 1e12 1e12 6 method=window\n"

/* A cheap request whose reply is far larger than a socket's buffers. */
#define LARGE_REPLY "PROB 1..1000000 2000000 6\n"
enum { LARGE_REPLY_BYTES = 8888920 };

struct daemon {
    pid_t pid;
    FILE *log;
    char address[128]; /* the first that it listens on */
    char folder[32];   /* a new one, its working directory */
};

/* cmocka's setup and teardown: the state is a daemon that is yet to be started. The teardown stops
 * it, and fails unless it exits with 0, as it does not after a sanitizer's report. */
int daemon_setup(void **state);
int daemon_teardown(void **state);
#define daemon_test(test) cmocka_unit_test_setup_teardown(test, daemon_setup, daemon_teardown)

/* Runs a shell command, in which $NEW21D is the program, and which ends by executing it. */
void daemon_spawn(struct daemon *daemon, const char *command);

/* Reads the log up to a line that holds `text`, and returns what follows it there. */
const char *daemon_await_log(struct daemon *daemon, const char *text);

/* Starts the daemon on a free port, with these further flags. */
void daemon_start(struct daemon *daemon, const char *flags);

/* Waits for it to end, and returns its exit status. */
int daemon_wait(struct daemon *daemon);

/* The value of a row of STATS. */
double daemon_statistic(const struct daemon *daemon, const char *name);

/* Waits until that value lies between the two bounds. */
void daemon_await(const struct daemon *daemon, const char *name, double least, double most);

/* Waits until it holds nothing for any client, and checks that it answers. */
void expect_recovery(const struct daemon *daemon);

int client_open(const char *text);
void client_send(int client, const char *text);

/* Sends the text again and again until the daemon takes no more, or `most` bytes are sent. */
size_t client_flood(int client, const char *text, size_t most);

/* The first reads a line. The second reads to the end, and closes the client. The text is valid
 * until the next call of either. */
const char *client_line(int client);
const char *client_rest(int client);

/* Closes with a reset, as a client does that dies with input unread. */
void client_reset(int client);

/* On a new connection: sends, closes its side, and returns all replies as client_rest() does. */
const char *exchange_with(const char *address, const char *requests);

#endif
