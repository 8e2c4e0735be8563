#include "server/service.h"

#include "base/alloc.h"

void service_write_stats(struct text *out, const struct service *service)
{
    const struct scheduler *scheduler = &service->scheduler;
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    const struct statistic own[] = {
        {"uptime", floor((double)(uv_now(service->loop) - service->started) / 1000)},
        {"connections", service->clients},
        {"connections_total", (double)service->accepted},
        {"connections_evicted", (double)service->evicted},
        {"jobs_running", scheduler->running},
        {"jobs_waiting", scheduler->waiting},
        {"memory_reserved", (double)(scheduler->reserved + scheduler->buffers)},
        {"memory_resident", (double)resident},
        {"workers", scheduler->width},
        {"max_clients", service->max_clients},
        {"idle_timeout", (double)service->idle_timeout / 1000},
        {"max_memory", (double)scheduler->budget},
    };
    write_stats(out, own, COUNT_OF(own), &scheduler->tally, &scheduler->limits);
}
