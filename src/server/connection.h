/* One client: its lines in, its replies out, in order. */
#ifndef NEW21_SERVER_CONNECTION_H
#define NEW21_SERVER_CONNECTION_H

#include "server/service.h"

/* Takes over an accepted socket, to serve its client or to tell it that the server is full. */
void connection_open(struct service *service, int descriptor, int family);

/* Has every connection act on the service's new phase. */
void connections_wake(struct service *service);

/* Closes all but those that took part of an unsent reply in the last `grace` milliseconds. */
void connections_close(struct service *service, uint64_t grace);

#endif
