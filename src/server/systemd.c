#include "server/systemd.h"

#include <config.h>

#ifdef HAVE_LIBSYSTEMD
#include <systemd/sd-daemon.h>

unsigned systemd_socket_count(void)
{
    int count = sd_listen_fds(1);
    return count > 0 ? (unsigned)count : 0;
}

uint64_t systemd_watchdog_interval(void)
{
    uint64_t microseconds;
    return sd_watchdog_enabled(0, &microseconds) > 0 ? microseconds / 1000 : 0;
}

void systemd_notify(const char *state)
{
    sd_notify(0, state);
}

#else

unsigned systemd_socket_count(void)
{
    return 0;
}

uint64_t systemd_watchdog_interval(void)
{
    return 0;
}

void systemd_notify(const char *state)
{
    (void)state;
}

#endif
