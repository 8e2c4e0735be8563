/* The service manager's side. Without one, or without libsystemd, these do nothing. */
#ifndef NEW21_SERVER_SYSTEMD_H
#define NEW21_SERVER_SYSTEMD_H

#include <stdint.h>

enum { FIRST_INHERITED_SOCKET = 3 };

unsigned systemd_socket_count(void);

/* Milliseconds within which the watchdog wants to be fed, or 0. */
uint64_t systemd_watchdog_interval(void);

void systemd_notify(const char *state);

#endif
