/* The daemon under load, and beside Redis. */
#include "base/alloc.h"
#include "bench.h"
#include "load.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define DAEMON "exec \"$NEW21D\" --listen 127.0.0.1:$PORT 2>/dev/null "

static const char SMALL[] = "PROB 21 17 10\n";
static const char SMALL_REPLY[] = "OK 0.7327777870686081";
static const char LONG[] = "EXACT 1000049 1e6 100\n";

/* Short runs in turn, so that both servers meet the same noise. */
static void beside_redis(void)
{
    enum { TURNS = 15, CLIENTS = 50 };
    struct target ours = target_start(DAEMON);
    struct target redis =
        target_start("exec redis-server --bind 127.0.0.1 --port $PORT --save '' >/dev/null");
    for (unsigned depth = 1; depth <= 32; depth *= 32) {
        uint64_t total = depth == 1 ? 30000 : 320000;
        double ratios[TURNS], seconds[TURNS];
        for (size_t i = 0; i < TURNS; i++) {
            seconds[i] =
                load_run(&ours, (struct load){SMALL, SMALL_REPLY, CLIENTS, depth, total, NULL});
            ratios[i] =
                load_run(&redis, (struct load){"PING\r\n", "+PONG", CLIENTS, depth, total, NULL}) /
                seconds[i];
        }
        printf("%u in flight each: %.0f requests a second\n", depth,
               (double)total / quantile(seconds, TURNS, 0.5));
        at_least("PROB 21 17 10 over Redis's PING", quantile(ratios, TURNS, 0.5),
                 depth == 1 ? 0.9 : 0.33);
    }
    target_stop(redis);

    double before = target_memory(ours, "VmRSS");
    load_run(&ours, (struct load){SMALL, SMALL_REPLY, CLIENTS, 100, 10000000, NULL});
    at_most("MiB gained over ten million more requests", target_memory(ours, "VmRSS") - before, 1);
    target_stop(ours);
}

static void many_connections(void)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    struct target ours = target_start(DAEMON);
    load_run(&ours, (struct load){SMALL, SMALL_REPLY, 10000, 1, 10000, NULL});
    at_most("MiB with 10,000 connections, all answered", target_memory(ours, "VmHWM"), 100);
    target_stop(ours);
}

static int send_alone(const struct target *target, const char *requests)
{
    int client = target_connect(target);
    require(write(client, requests, strlen(requests)) > 0, "sending");
    return client;
}

/* Half the clients never read. The others end with their replies, or with ERR busy. */
static void heaviest_load(void)
{
    enum { CLIENTS = 50, BUDGET = 256 };
    static const char *const heavy[] = {
        "HIT 1..1000000 2d6\nQUIT\n",  "DIST 700000 700000\nQUIT\n", "EXACT 4e6 4e6 6\nQUIT\n",
        "EXACT HIT 1..6000 6\nQUIT\n", "BEAT 9e5 9e5 9e5\nQUIT\n",
    };
    struct target ours = target_start(DAEMON "--max-memory 256M --workers 4 --idle-timeout 2");
    int clients[CLIENTS];
    for (size_t i = 0; i < CLIENTS; i++)
        clients[i] = send_alone(&ours, heavy[i % COUNT_OF(heavy)]);
    for (size_t i = 0; i < CLIENTS; i += 2) {
        static char bytes[1 << 16];
        require(read(clients[i], bytes, sizeof bytes) > 0 && strncmp(bytes, "ERR limit", 9) != 0,
                heavy[i % COUNT_OF(heavy)]);
        while (read(clients[i], bytes, sizeof bytes) > 0)
            continue;
    }
    at_most("peak MiB under the heaviest load with --max-memory 256M", target_memory(ours, "VmHWM"),
            BUDGET + 64);
    for (size_t i = 0; i < CLIENTS; i++)
        close(clients[i]);
    target_stop(ours);
}

/* The median gain of two workers over one, in runs taken in turn. Sets the median seconds of one.
 */
static double gain_of_two(struct target *one, struct target *two, struct load load,
                          double *one_seconds)
{
    enum { TURNS = 5 };
    double ratios[TURNS], seconds[TURNS];
    for (size_t i = 0; i < TURNS; i++) {
        seconds[i] = load_run(one, load);
        ratios[i] = seconds[i] / load_run(two, load);
    }
    *one_seconds = quantile(seconds, TURNS, 0.5);
    return quantile(ratios, TURNS, 0.5);
}

static void workers(void)
{
    enum { JOBS = 12, SAMPLES = 20000 };
    struct load jobs = {LONG, "OK ", 4, 1, JOBS, NULL};
    struct target one = target_start(DAEMON "--workers 1");
    struct target two = target_start(DAEMON "--workers 2");
    double one_seconds;
    at_least("2 workers over 1, on long jobs", gain_of_two(&one, &two, jobs, &one_seconds), 1.7);
    target_stop(one);

    int busy[4 * JOBS];
    for (size_t i = 0; i < COUNT_OF(busy); i++)
        busy[i] = send_alone(&two, LONG);
    double *latencies = allocate(SAMPLES, sizeof *latencies);
    double seconds = load_run(&two, (struct load){SMALL, SMALL_REPLY, 1, 1, SAMPLES, latencies});
    require(seconds < one_seconds, "the workers were busy throughout");
    double tail = quantile(latencies, SAMPLES, 0.99);
    printf("with every worker busy, the 99th percentile of PROB 21 17 10 is %.3g ms\n", 1e3 * tail);
    at_most("that over one long job's time", tail / (one_seconds / JOBS), 0.01);
    free(latencies);
    for (size_t i = 0; i < COUNT_OF(busy); i++)
        close(busy[i]);
    target_stop(two);
}

static void one_batch(void)
{
    enum { REQUESTS = 5000 };
    struct load batch = {
        "PROB 6e4 6e4 6 method=window\n", "OK 0.2857", 1, REQUESTS, REQUESTS, NULL};
    struct target one = target_start(DAEMON "--workers 1");
    struct target two = target_start(DAEMON "--workers 2");
    double seconds, gain = gain_of_two(&one, &two, batch, &seconds);
    printf("one connection's batch takes %.2g ms a request on one worker\n",
           1e3 * seconds / REQUESTS);
    at_least("2 workers over 1, on that batch", gain, 1.7);
    target_stop(one);
    target_stop(two);
}

static void a_million_totals(void)
{
    static const char *const requests[] = {"EXACT 1000002 1e6 6\n", LONG, "EXACT 1004999 1e6 1e4\n",
                                           "EXACT 1499999 1e6 1e6\n"};
    struct target ours = target_start(DAEMON);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        load_run(&ours, (struct load){requests[i], "OK ", 1, 1, 1, NULL});
    at_most("peak MiB for EXACT at k = 10^6, w = 6, 100, 10^4 and 10^6",
            target_memory(ours, "VmHWM"), 1024);
    target_stop(ours);
}

void bench_server(void)
{
    setting("NEW21D");
    beside_redis();
    workers();
    one_batch();
    many_connections();
    heaviest_load();
    a_million_totals();
}
