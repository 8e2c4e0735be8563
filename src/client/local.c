#include "client/local.h"

#include "base/alloc.h"
#include "base/machine.h"
#include "client/watch.h"
#include "query/respond.h"
#include "query/stats.h"

#include <stdio.h>
#include <stdlib.h>

struct local {
    struct oracle oracle;
    const struct limits *limits;
    struct display *display;
    struct tally tally;
    struct text reply;
    atomic_int spare_threads;
};

static enum response respond_at_length(struct exchange *exchange, struct span line)
{
    fflush(stdout);
    struct watch watch;
    watch_start(&watch, exchange->work, exchange->allowance.seconds, exchange->time_limit);
    exchange->allowance = PRICE_NEVER;
    enum response response = respond(exchange, line);
    watch_end(&watch);
    return response;
}

static void ask(struct oracle *oracle, struct span line, uint64_t number)
{
    struct local *local = (struct local *)oracle;
    struct work work = {.spare_threads = &local->spare_threads};
    struct exchange exchange = {
        .limits = local->limits,
        .allowance = {fmin(UNWATCHED_SECONDS, local->limits->seconds / 10), INFINITY},
        .work = &work,
        .out = &local->reply,
    };
    local->reply.length = 0;
    enum response response = respond(&exchange, line);
    if (response == RESPONSE_NONE)
        return;
    local->tally.requests++;
    if (response == RESPONSE_DEFERRED)
        response = respond_at_length(&exchange, line);

    if (response == RESPONSE_STATS) {
        write_stats(&local->reply, NULL, 0, &local->tally, local->limits);
    } else if (response == RESPONSE_STOPPED) {
        struct fault fault = timeout_fault(exchange.time_limit);
        write_fault(&local->reply, &fault);
        local->tally.errors[fault.code]++;
    } else if (response == RESPONSE_FAULT) {
        local->tally.errors[exchange.code]++;
    }
    display_reply(local->display, text_span(&local->reply), line, number);
    oracle->ended = exchange.last;
}

static void never_behind(struct oracle *oracle)
{
    (void)oracle;
}

static void close_local(struct oracle *oracle)
{
    text_clear(&((struct local *)oracle)->reply);
    free(oracle);
}

struct oracle *local_open(const struct limits *limits, struct display *display)
{
    struct local *local = allocate(1, sizeof *local);
    local->oracle = (struct oracle){ask, never_behind, close_local, false};
    local->limits = limits;
    local->display = display;
    atomic_init(&local->spare_threads, (int)machine_processors() - 1);
    return &local->oracle;
}
