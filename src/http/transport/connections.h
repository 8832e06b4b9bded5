#ifndef EK_HTTP_TRANSPORT_CONNECTIONS_H
#define EK_HTTP_TRANSPORT_CONNECTIONS_H

#include <poll.h>
#include <stddef.h>

/* The open connections. libmicrohttpd hears of each change to a socket once, so it misses an end that arrives together
 * with the last bytes, and would hold that connection until it is idle for too long. All zeros is none. */
enum { EK_MAX_CONNECTIONS = 1024 };
typedef struct {
    struct pollfd sockets[EK_MAX_CONNECTIONS];
    double request_due[EK_MAX_CONNECTIONS]; /* INFINITY while a request is being answered */
    unsigned count;
} ek_connections;

void ek_connections_add(ek_connections *connections, int socket);
void ek_connections_remove(ek_connections *connections, int socket);

/* Each byte restarts the library's limit on idle time, so a client could drip one request for ever. A request has
 * EK_REQUEST_SECONDS to arrive, from the connection's opening or its last reply, and more for the body it has sent. */
enum { EK_REQUEST_SECONDS = 60, EK_BODY_BYTES_PER_SECOND = 8 * 1024 };
void ek_connections_await_request(ek_connections *connections, int socket);
void ek_connections_note_body(ek_connections *connections, int socket, size_t body_bytes);
void ek_connections_note_request(ek_connections *connections, int socket);

/* Shuts each socket whose request is overdue at `now`. The library then closes it. */
void ek_connections_expire(ek_connections *connections, double now);

/* Makes the library look again at each socket whose client has stopped sending. */
void ek_connections_signal_ends(ek_connections *connections);

#endif
