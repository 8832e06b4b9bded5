#include "http/transport/connections.h"

#include <math.h>
#include <sys/socket.h>

#include "base/budget.h"

/* `count` if it is not there. */
static unsigned place_of(const ek_connections *connections, int socket) {
    unsigned index = 0;
    while (index < connections->count && connections->sockets[index].fd != socket) index++;
    return index;
}

void ek_connections_add(ek_connections *connections, int socket) {
    if (connections->count == EK_MAX_CONNECTIONS) return;
    connections->sockets[connections->count] = (struct pollfd){.fd = socket, .events = POLLRDHUP};
    connections->request_due[connections->count++] = ek_now() + EK_REQUEST_SECONDS;
}

void ek_connections_remove(ek_connections *connections, int socket) {
    unsigned index = place_of(connections, socket);
    if (index == connections->count) return;
    connections->sockets[index] = connections->sockets[--connections->count];
    connections->request_due[index] = connections->request_due[connections->count];
}

void ek_connections_await_request(ek_connections *connections, int socket) {
    unsigned index = place_of(connections, socket);
    if (index < connections->count) connections->request_due[index] = ek_now() + EK_REQUEST_SECONDS;
}

static void allow_more_time(ek_connections *connections, int socket, double seconds) {
    unsigned index = place_of(connections, socket);
    if (index < connections->count) connections->request_due[index] += seconds;
}

void ek_connections_note_body(ek_connections *connections, int socket, size_t body_bytes) {
    allow_more_time(connections, socket, (double)body_bytes / EK_BODY_BYTES_PER_SECOND);
}

void ek_connections_note_request(ek_connections *connections, int socket) {
    allow_more_time(connections, socket, INFINITY);
}

void ek_connections_expire(ek_connections *connections, double now) {
    for (unsigned index = 0; index < connections->count; index++)
        if (now > connections->request_due[index]) shutdown(connections->sockets[index].fd, SHUT_RDWR);
}

/* Shutting the side that has already ended loses no bytes, and counts as a change. */
void ek_connections_signal_ends(ek_connections *connections) {
    if (poll(connections->sockets, connections->count, 0) <= 0) return;
    for (unsigned index = 0; index < connections->count; index++)
        if (connections->sockets[index].revents != 0) shutdown(connections->sockets[index].fd, SHUT_RD);
}
