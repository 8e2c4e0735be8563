/* Listening sockets. A failure to open one is logged. They are polled, not given to uv_listen(),
 * which would overwrite an inherited backlog, and out of descriptors would drop clients unseen. */
#ifndef NEW21_SERVER_LISTENER_H
#define NEW21_SERVER_LISTENER_H

#include "base/address.h"
#include "server/service.h"

/* Zero-initialise it. It must not move once it is open. */
struct listener {
    uv_poll_t poll;
    struct service *service; /* NULL unless it is open */
    int descriptor;
    struct address address;
    bool owns_file;
};

bool listener_open(struct listener *listener, struct service *service, const char *address);

/* Takes a socket that is already bound. Its backlog and its file are left alone. */
bool listener_adopt(struct listener *listener, struct service *service, int descriptor);

void listener_announce(const struct listener *listener);

/* A listener pauses when there is no descriptor for a client. This has it try again. */
void listener_resume(struct listener *listener);

/* Safe in any state. */
void listener_close(struct listener *listener);

#endif
