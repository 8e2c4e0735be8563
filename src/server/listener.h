/* Listening sockets. A failure to open one is logged. */
#ifndef NEW21_SERVER_LISTENER_H
#define NEW21_SERVER_LISTENER_H

#include "server/connection.h"

/* Zero-initialise it. It must not move once it is open. */
struct listener {
    union socket socket;
    struct service *service;
    bool paused; /* holds a client that could not be accepted yet */
};

bool listener_open(struct listener *listener, struct service *service, const char *address);

/* Takes a socket that is already bound. Its file, if it has one, is left alone. */
bool listener_adopt(struct listener *listener, struct service *service, int descriptor);

void listener_announce(const struct listener *listener);

/* Tries again for the client that it holds, if any. */
void listener_resume(struct listener *listener);

/* Safe in any state. */
void listener_close(struct listener *listener);

#endif
