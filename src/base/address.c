#include "base/address.h"

#include <netdb.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct parts {
    char host[NI_MAXHOST];
    const char *port;
    int family;
};

static const char *split(struct parts *parts, const char *text)
{
    static const char *const form = "write HOST:PORT, [V6]:PORT or a path with a slash in it";
    const char *colon = strrchr(text, ':');
    if (!colon || colon == text || colon - text >= NI_MAXHOST)
        return form;
    int bracket = text[0] == '[' && colon[-1] == ']';
    snprintf(parts->host, sizeof parts->host, "%.*s", (int)(colon - text) - 2 * bracket,
             text + bracket);
    parts->port = colon + 1;
    parts->family = bracket ? AF_INET6 : AF_INET;
    if (!bracket && strchr(parts->host, ':'))
        return form;
    size_t digits = strspn(parts->port, "0123456789");
    if (digits == 0 || parts->port[digits] || strtoul(parts->port, NULL, 10) > UINT16_MAX)
        return "the port must be a number from 0 to 65535";
    return NULL;
}

const char *address_check(const char *text)
{
    struct parts parts;
    return strchr(text, '/') ? NULL : split(&parts, text);
}

const char *address_resolve(struct address *address, const char *text)
{
    memset(address, 0, sizeof *address);
    if (strchr(text, '/')) {
        if (strlen(text) >= sizeof address->local.sun_path)
            return "the path is too long for a Unix socket";
        address->local.sun_family = AF_UNIX;
        memcpy(address->local.sun_path, text, strlen(text) + 1);
        address->length = sizeof address->local;
        return NULL;
    }

    struct parts parts;
    const char *problem = split(&parts, text);
    if (problem)
        return problem;
    struct addrinfo hints = {.ai_family = parts.family, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found;
    int status = getaddrinfo(parts.host, parts.port, &hints, &found);
    if (status != 0)
        return gai_strerror(status);
    memcpy(&address->inet6, found->ai_addr, found->ai_addrlen);
    address->length = found->ai_addrlen;
    freeaddrinfo(found);
    return NULL;
}

struct address_name address_of_socket(int descriptor)
{
    struct address_name name = {"an unknown address"};
    struct address address;
    memset(&address, 0, sizeof address);
    address.length = sizeof address.local;
    if (getsockname(descriptor, &address.any, &address.length) != 0)
        return name;

    char host[INET6_ADDRSTRLEN + 20];
    char port[8];
    if (address.any.sa_family == AF_UNIX)
        snprintf(name.string, sizeof name.string, "%.*s", (int)sizeof address.local.sun_path,
                 address.local.sun_path);
    else if (getnameinfo(&address.any, address.length, host, sizeof host, port, sizeof port,
                         NI_NUMERICHOST | NI_NUMERICSERV) == 0)
        snprintf(name.string, sizeof name.string,
                 address.any.sa_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
    return name;
}

void reset_on_close(int descriptor, bool reset)
{
    struct linger linger = {.l_onoff = reset};
    setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &linger, sizeof linger);
}
