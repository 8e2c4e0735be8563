/* Socket addresses as people write them: HOST:PORT, [V6]:PORT, or a path with a slash in it. */
#ifndef NEW21_BASE_ADDRESS_H
#define NEW21_BASE_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/un.h>

struct address {
    union {
        struct sockaddr any;
        struct sockaddr_in6 inet6;
        struct sockaddr_un local;
    };
    socklen_t length;
};

/* NULL, or what is wrong with the way that it is written. */
const char *address_check(const char *text);

/* NULL, or why there is no such address. A name stands for its first IPv4 address, and in brackets
 * for its first IPv6 one. */
const char *address_resolve(struct address *address, const char *text);

struct address_name {
    char string[128];
};

/* The address to which a socket is bound. */
struct address_name address_of_socket(int descriptor);

/* Whether closing the socket, or dying, resets its connection and drops what is unsent. */
void reset_on_close(int descriptor, bool reset);

#endif
