/* A client that has hung up and one that has only shut its sending side (as `nc -N` does) look the same until something
 * is written to them: the first answers with a reset. Every reply starts with "HTTP/1.1 ", so those bytes can be sent
 * early, one at a time. If the client is still there, we finish that status line ourselves, and libmicrohttpd's own
 * becomes the value of a header. */
#include "http/hang_up.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static const char reply_start[] = "HTTP/1.1 ";
static const double FIRST_PROBE_GAP = 0.125, LINGER_SECONDS = 5;

ek_client_state ek_look_at_client(const ek_exchange *exchange) {
    struct pollfd client = {.fd = ek_exchange_socket(exchange), .events = POLLRDHUP};
    if (poll(&client, 1, 0) <= 0) return EK_CLIENT_PRESENT;
    return client.revents & (POLLERR | POLLHUP) ? EK_CLIENT_GONE : EK_CLIENT_SILENT;
}

static bool send_now(const ek_exchange *exchange, const char *text, size_t length) {
    return send(ek_exchange_socket(exchange), text, length, MSG_DONTWAIT | MSG_NOSIGNAL) == (ssize_t)length;
}

/* The gaps double, so that nine bytes last for half a minute. */
bool ek_client_has_left(ek_exchange *exchange) {
    ek_client_state state = ek_look_at_client(exchange);
    ek_probe *probe = &exchange->probe;
    if (state == EK_CLIENT_SILENT && reply_start[probe->bytes_sent] != '\0' && ek_now() >= probe->next_at) {
        probe->next_at = ek_now() + FIRST_PROBE_GAP * (1 << probe->bytes_sent);
        probe->bytes_sent += send_now(exchange, &reply_start[probe->bytes_sent], 1);
        state = ek_look_at_client(exchange);
    }
    return state == EK_CLIENT_GONE;
}

bool ek_finish_probing(const ek_exchange *exchange) {
    if (exchange->probe.bytes_sent == 0) return true;
    char rest[128];
    int length = snprintf(rest, sizeof rest, "%s%u %s\r\nX-Status-Line: ", &reply_start[exchange->probe.bytes_sent],
                          exchange->status, MHD_get_reason_phrase_for(exchange->status));
    return send_now(exchange, rest, (size_t)length);
}

/* `count` if it is not there. */
static unsigned place_of(const ek_connections *connections, int socket) {
    unsigned index = 0;
    while (index < connections->count && connections->sockets[index].fd != socket) index++;
    return index;
}

void ek_connection_opened(ek_connections *connections, int socket) {
    if (connections->count == EK_MAX_CONNECTIONS) return;
    connections->sockets[connections->count] = (struct pollfd){.fd = socket, .events = POLLRDHUP};
    connections->request_due[connections->count++] = ek_now() + EK_REQUEST_SECONDS;
}

void ek_connection_closed(ek_connections *connections, int socket) {
    unsigned index = place_of(connections, socket);
    if (index == connections->count) return;
    connections->sockets[index] = connections->sockets[--connections->count];
    connections->request_due[index] = connections->request_due[connections->count];
}

void ek_request_awaited(ek_connections *connections, int socket) {
    unsigned index = place_of(connections, socket);
    if (index < connections->count) connections->request_due[index] = ek_now() + EK_REQUEST_SECONDS;
}

static void allow_more_time(ek_connections *connections, int socket, double seconds) {
    unsigned index = place_of(connections, socket);
    if (index < connections->count) connections->request_due[index] += seconds;
}

void ek_request_grew(ek_connections *connections, int socket, size_t body_bytes) {
    allow_more_time(connections, socket, (double)body_bytes / EK_BODY_BYTES_PER_SECOND);
}

void ek_request_arrived(ek_connections *connections, int socket) { allow_more_time(connections, socket, INFINITY); }

void ek_cut_off_overdue(ek_connections *connections, double now) {
    for (unsigned index = 0; index < connections->count; index++)
        if (now > connections->request_due[index]) shutdown(connections->sockets[index].fd, SHUT_RDWR);
}

/* Shutting the side that has already ended loses no bytes, and counts as a change. */
void ek_point_out_ends(ek_connections *connections) {
    if (poll(connections->sockets, connections->count, 0) <= 0) return;
    for (unsigned index = 0; index < connections->count; index++)
        if (connections->sockets[index].revents != 0) shutdown(connections->sockets[index].fd, SHUT_RD);
}

void ek_linger(ek_lingering *lingering, int socket) {
    int duplicate = lingering->count < EK_MAX_LINGERING ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (duplicate < 0) return;
    lingering->entries[lingering->count].socket = duplicate;
    lingering->entries[lingering->count++].until = ek_now() + LINGER_SECONDS;
}

/* With MSG_TRUNC, TCP drops the bytes without copying them. */
static bool may_send_more(int socket) {
    enum { MAX_READS = 64 };
    char unread[1 << 16];
    ssize_t size = 1;
    for (int reads = 0; size > 0 && reads < MAX_READS; reads++)
        size = recv(socket, unread, sizeof unread, MSG_DONTWAIT | MSG_TRUNC);
    return size > 0 || (size < 0 && errno == EAGAIN);
}

void ek_drain_lingering(ek_lingering *lingering, double now) {
    for (size_t index = lingering->count; index-- > 0;) {
        if (now < lingering->entries[index].until && may_send_more(lingering->entries[index].socket)) continue;
        close(lingering->entries[index].socket);
        lingering->entries[index] = lingering->entries[--lingering->count];
    }
}
