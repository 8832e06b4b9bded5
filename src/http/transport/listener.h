/* The listening socket. We open it ourselves, so that a failure has a reason and port 0 has a number. */
#ifndef EK_HTTP_TRANSPORT_LISTENER_H
#define EK_HTTP_TRANSPORT_LISTENER_H

#include <netinet/in.h>

#include "base/error.h"

typedef struct {
    int socket; /* the caller's to close */
    bool is_loopback;
    char url[INET6_ADDRSTRLEN + sizeof "http://[]:65535/"];
} ek_listener;

bool ek_listen(const char *host, unsigned port, ek_listener *listener, ek_error *error);

/* Writes the address, without its port, and gives `text`. */
const char *ek_address_text(const struct sockaddr *address, char text[INET6_ADDRSTRLEN]);

#endif
