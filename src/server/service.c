#include "server/service.h"

#include "base/alloc.h"

void service_write_stats(struct text *out, const struct service *service)
{
    const struct jobs *jobs = &service->jobs;
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    const struct statistic own[] = {
        {"uptime", floor((double)(uv_now(service->loop) - service->started) / 1000)},
        {"connections", service->clients},
        {"connections_total", (double)service->accepted},
        {"connections_evicted", (double)service->evicted},
        {"jobs_running", jobs_running(jobs)},
        {"jobs_waiting", jobs->waiting},
        {"memory_reserved", (double)jobs->used},
        {"memory_resident", (double)resident},
        {"workers", jobs->workers},
        {"max_clients", service->max_clients},
        {"idle_timeout", (double)service->idle_timeout / 1000},
        {"max_memory", (double)jobs->budget},
    };
    write_stats(out, own, COUNT_OF(own), &service->tally, &service->limits);
}

void service_add_fault(struct service *service, const struct fault *fault)
{
    service->tally.errors[fault->code]++;
    write_fault(&service->replies, fault);
}

void service_add_busy(struct service *service, const char *why)
{
    struct fault fault;
    fault_set(&fault, FAULT_BUSY, "%s: try again later", why);
    service_add_fault(service, &fault);
}
