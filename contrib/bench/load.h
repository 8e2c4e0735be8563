/* Servers on loopback, and one client to drive them all. */
#ifndef NEW21_BENCH_LOAD_H
#define NEW21_BENCH_LOAD_H

#include "base/address.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct target {
    pid_t pid;
    struct address address;
};

/* Runs a shell command, in which $PORT is a free port, and waits until it listens there. */
struct target target_start(const char *command);
void target_stop(struct target target);

/* A figure of /proc/PID/status, such as VmRSS or VmHWM, in MiB. */
double target_memory(struct target target, const char *field);

int target_connect(const struct target *target);

struct load {
    const char *request;     /* with its line end */
    const char *reply;       /* what each one-line reply must begin with */
    unsigned clients, depth; /* a client sends `depth` requests, and then awaits their replies */
    uint64_t total;          /* a multiple of the depth */
    double *latencies;       /* if not NULL, gets the seconds of each round trip */
};

/* Returns the seconds from the first request to the last reply. */
double load_run(const struct target *target, struct load load);

#endif
