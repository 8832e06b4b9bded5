#include "http/transport/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
} any_address;

const char *ek_address_text(const struct sockaddr *address, char text[INET6_ADDRSTRLEN]) {
    const void *number = address->sa_family == AF_INET6
                             ? (const void *)&((const struct sockaddr_in6 *)address)->sin6_addr
                             : (const void *)&((const struct sockaddr_in *)address)->sin_addr;
    return inet_ntop(address->sa_family, number, text, INET6_ADDRSTRLEN) != NULL ? text : "-";
}

/* Gives the socket, or -1 with errno set. */
static int listen_at(const struct addrinfo *place) {
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), yes = 1, no = 0;
    if (listener < 0) return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (place->ai_family == AF_INET6) setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &no, sizeof no);
    if (bind(listener, place->ai_addr, place->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0) return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

/* A name such as localhost has an address of each kind, and more clients try the IPv4 one. */
static const struct addrinfo *preferred(const struct addrinfo *places) {
    for (const struct addrinfo *place = places; place != NULL; place = place->ai_next)
        if (place->ai_family == AF_INET) return place;
    return places;
}

static void describe(ek_listener *listener) {
    any_address bound = {0};
    socklen_t size = sizeof bound;
    getsockname(listener->socket, &bound.any, &size);
    bool is_six = bound.any.sa_family == AF_INET6;
    listener->is_loopback =
        is_six ? IN6_IS_ADDR_LOOPBACK(&bound.six.sin6_addr) : ntohl(bound.four.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    char address[INET6_ADDRSTRLEN];
    snprintf(listener->url, sizeof listener->url, is_six ? "http://[%s]:%u/" : "http://%s:%u/",
             ek_address_text(&bound.any, address), ntohs(is_six ? bound.six.sin6_port : bound.four.sin_port));
}

static bool is_host_name(const char *text) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    return text[strspn(text, allowed)] == '\0' && text[strspn(text, "0123456789.")] != '\0';
}

bool ek_listen(const char *host, unsigned port, ek_listener *listener, ek_error *error) {
    char service[12];
    snprintf(service, sizeof service, "%u", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *places;
    int failure = getaddrinfo(host, service, &hints, &places);
    /* The name service may not be up yet, so this is no mistake in the options, and a supervisor should try again. */
    if (failure != 0 && is_host_name(host))
        return ek_fail(error, EK_INTERNAL, NULL,
                       "--host \"%s\" cannot be resolved (%s). Try again once the network is up, or give an address "
                       "such as 127.0.0.1.",
                       host, gai_strerror(failure));
    if (failure != 0)
        return ek_fail(error, EK_BAD_REQUEST, NULL,
                       "--host \"%s\" is no address (%s). Give one such as 127.0.0.1, or 0.0.0.0 for every network.",
                       host, gai_strerror(failure));
    listener->socket = listen_at(preferred(places));
    int cause = errno;
    freeaddrinfo(places);
    if (listener->socket < 0)
        return ek_fail(error, EK_INTERNAL, NULL, "Cannot listen on %s port %u: %s. Choose another %s.", host, port,
                       strerror(cause), cause == EADDRINUSE || cause == EACCES ? "--port" : "--host");
    describe(listener);
    return true;
}
