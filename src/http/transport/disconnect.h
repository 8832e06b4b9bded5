/* Finding out that a client has left, which libmicrohttpd does not report while its request is suspended. */
#ifndef EK_HTTP_TRANSPORT_DISCONNECT_H
#define EK_HTTP_TRANSPORT_DISCONNECT_H

#include <stdbool.h>

typedef enum {
    EK_CLIENT_PRESENT,
    EK_CLIENT_SILENT, /* it has stopped sending: it has gone, or it awaits the reply. Only a write tells which */
    EK_CLIENT_GONE
} ek_client_state;

ek_client_state ek_poll_client(int socket);

/* What is known of a client that has stopped sending. All zeros is nothing yet. */
typedef struct {
    unsigned bytes_sent;
    double next_at;
} ek_disconnect_probe;

/* While the response has not begun. Call it now and then: it may take two calls to find out. */
bool ek_client_has_left(int socket, ek_disconnect_probe *probe);

/* Call just before the response is queued. False if the socket would not take what that needs. */
bool ek_finish_probing(int socket, const ek_disconnect_probe *probe, unsigned status);

#endif
