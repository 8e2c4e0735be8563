/* Counts the connections' memory against the budget, and chooses the clients to drop when it is too
 * much. */
#include "base/integer.h"
#include "server/connection_state.h"

enum {
    /* While the buffers hold less than 1/AMPLE_SHARE of the budget, a connection may be far ahead
     * of its client, so that the client can send a whole batch before it reads any reply. */
    AMPLE_LEAD = 4 << 20,
    SCANT_LEAD = 8 << 10,
    AMPLE_SHARE = 16,

    OVERDRAFT = 16 << 20,     /* the bytes by which the buffers may exceed the budget */
    STALLED_FOR = 2000,       /* the milliseconds after which untaken replies give way to a job */
    MEASURE_AFTER = 32 << 10, /* The kernel's buffers are measured after this many bytes. */
    READER_BYTES = 64 << 10   /* A client that has taken this many bytes is known to read. */
};

size_t connection_lead(const struct connection *connection)
{
    const struct scheduler *scheduler = &connection->service->scheduler;
    size_t share = scheduler->budget / AMPLE_SHARE;
    return greater(scheduler->buffers < share ? lesser(AMPLE_LEAD, share / 4) : 0, SCANT_LEAD);
}

void connection_measure(struct connection *connection)
{
    connection->kernel = socket_buffers(&connection->socket);
    size_t queued = uv_stream_get_write_queue_size(&connection->socket.stream);
    uint64_t taken = excess(connection->sent, queued + connection->kernel.out);
    if (taken > connection->taken) {
        if (connection->taken < READER_BYTES && taken >= READER_BYTES)
            socket_widen(&connection->socket);
        connection->taken = taken;
        connection->last_taken = connection->last_active = now(connection);
    }
    connection->sent_when_measured = connection->sent;
}

void connection_account(struct connection *connection)
{
    struct service *service = connection->service;
    bool open = connection->state != CLOSING;
    if (open && connection->sent - connection->sent_when_measured >= MEASURE_AFTER)
        connection_measure(connection);

    size_t unserved =
        connection->state == SERVING ? connection->input.held.capacity + connection->kernel.in : 0;
    size_t all = open ? unserved + connection->unsent + connection->kernel.out : 0;
    service->unserved = service->unserved - connection->unserved + unserved;
    scheduler_account(&service->scheduler, connection->accounted, all);
    connection->unserved = unserved;
    connection->accounted = all;
}

static size_t holdings_of(const struct connection *connection)
{
    return connection->accounted + connection->pipeline.bytes;
}

static uint64_t stalled_for(const struct connection *connection)
{
    return has_untaken(connection) ? now(connection) - connection->last_taken : 0;
}

static void evict(struct connection *connection)
{
    connection->service->evicted++;
    socket_abort(&connection->socket);
    connection_drop(connection);
}

void connection_yield_memory(struct connection *connection)
{
    struct scheduler *scheduler = &connection->service->scheduler;
    if (scheduler->shortage == 0 || stalled_for(connection) < STALLED_FOR)
        return;
    scheduler->shortage = excess(scheduler->shortage, holdings_of(connection));
    evict(connection);
}

/* Frees the memory of one client, or returns false if no client holds any. As a rule we drop the
 * client that has taken no reply for the longest time. But clients that have sent many requests and
 * are waiting may hold most of the memory. Then, unless some client has stalled for a while, we
 * turn away the largest of those. With `for_unserved`, only clients with unserved requests count.
 */
static bool evict_one(struct service *service, bool for_unserved)
{
    struct connection *stalest = NULL;
    struct connection *largest = NULL;
    size_t with_stalled = 0;
    size_t with_waiting = 0;
    for (struct link *link = service->connections.next; link != &service->connections;
         link = link->next) {
        struct connection *one = (struct connection *)link;
        if (one->state == CLOSING || (for_unserved && one->unserved == 0))
            continue;
        if (has_untaken(one)) {
            with_stalled += holdings_of(one);
            stalest = !stalest || one->last_taken < stalest->last_taken ? one : stalest;
        } else if (one->state == SERVING) {
            with_waiting += holdings_of(one);
            largest = !largest || holdings_of(one) > holdings_of(largest) ? one : largest;
        }
    }

    if (stalest && (with_stalled >= with_waiting || stalled_for(stalest) >= CHECK_INTERVAL)) {
        uint64_t taken = stalest->taken;
        connection_measure(stalest);
        connection_account(stalest);
        if (stalest->taken == taken && has_untaken(stalest))
            evict(stalest);
    } else if (with_waiting > 0) {
        service->evicted++;
        connection_turn_away(largest, "the server holds too many requests that it has not got to");
    }
    return with_stalled + with_waiting > 0;
}

void evict_hoarders(struct service *service)
{
    /* Unserved requests are freed only as jobs run, so they must leave the jobs room to run. */
    while (service->unserved > (service->scheduler.budget + OVERDRAFT) / 2 &&
           evict_one(service, true))
        continue;
    while (scheduler_overdraft(&service->scheduler) > OVERDRAFT && evict_one(service, false))
        continue;
}
