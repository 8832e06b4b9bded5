/* Four things about a socket's end that libmicrohttpd does not see to. */
#ifndef EK_HTTP_HANG_UP_H
#define EK_HTTP_HANG_UP_H

#include <poll.h>

#include "http/exchange.h"

typedef enum {
    EK_CLIENT_PRESENT,
    EK_CLIENT_SILENT, /* it has stopped sending: it has gone, or it awaits the reply. Only a write tells which */
    EK_CLIENT_GONE
} ek_client_state;

ek_client_state ek_look_at_client(const ek_exchange *exchange);

/* For a suspended exchange whose reply has not begun. Call it now and then: it may take two calls to find out. */
bool ek_client_has_left(ek_exchange *exchange);

/* Call just before the reply is queued. False if the socket would not take what that needs. */
bool ek_finish_probing(const ek_exchange *exchange);

/* The open connections. libmicrohttpd hears of each change to a socket once, so it misses an end that arrives together
 * with the last bytes, and would hold that connection until it is idle for too long. All zeros is none. */
enum { EK_MAX_CONNECTIONS = 1024 };
typedef struct {
    struct pollfd sockets[EK_MAX_CONNECTIONS];
    double request_due[EK_MAX_CONNECTIONS]; /* INFINITY while a request is being answered */
    unsigned count;
} ek_connections;

void ek_connection_opened(ek_connections *connections, int socket);
void ek_connection_closed(ek_connections *connections, int socket);

/* Each byte restarts the library's limit on idle time, so a client could drip one request for ever. A request has
 * EK_REQUEST_SECONDS to arrive, from the connection's opening or its last reply, and more for the body it has sent. */
enum { EK_REQUEST_SECONDS = 60, EK_BODY_BYTES_PER_SECOND = 8 * 1024 };
void ek_request_awaited(ek_connections *connections, int socket);
void ek_request_grew(ek_connections *connections, int socket, size_t body_bytes);
void ek_request_arrived(ek_connections *connections, int socket);

/* Shuts each socket whose request is overdue at `now`. The library then closes it. */
void ek_cut_off_overdue(ek_connections *connections, double now);

/* Makes the library look again at each socket whose client has stopped sending. */
void ek_point_out_ends(ek_connections *connections);

/* Sockets that were refused in mid-upload. Closing one at once would reset it, and the client would see a broken pipe
 * instead of the reason. So each is kept for a few seconds, and what arrives is thrown away. All zeros is none. */
enum { EK_MAX_LINGERING = 64 };
typedef struct {
    struct {
        int socket;
        double until;
    } entries[EK_MAX_LINGERING];
    size_t count;
} ek_lingering;

/* Keeps a duplicate of `socket`, if there is room. */
void ek_linger(ek_lingering *lingering, int socket);

/* Closes those that are finished or out of time at `now`. */
void ek_drain_lingering(ek_lingering *lingering, double now);

#endif
