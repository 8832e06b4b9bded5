/* libmicrohttpd, driven by libuv's loop. */
#ifndef EK_HTTP_DAEMON_H
#define EK_HTTP_DAEMON_H

#include "http/hang_up.h"

enum { EK_IDLE_SECONDS = 30 };

typedef struct {
    struct MHD_Daemon *library;
    uv_poll_t sockets;
    uv_idle_t busy;   /* runs while the library has more to do at once */
    uv_timer_t due;   /* when the library next has something to do */
    uv_timer_t watch; /* runs while anything is suspended or lingering */
    uv_timer_t sweep; /* runs while there is any connection */
    bool must_run_again;
    LIST_HEAD(, ek_exchange) suspended;
    ek_lingering lingering;
    ek_connections connections;
    unsigned replies_owed; /* whole requests whose replies have not been sent in full */
    char id_prefix[9];
    uint64_t requests_seen;
} ek_daemon;

/* Takes `listener`, even on failure. */
bool ek_daemon_start(ek_service *service, int listener, ek_error *error);

/* Call once nothing is suspended. */
void ek_daemon_stop(ek_daemon *daemon);

void ek_daemon_run_soon(ek_daemon *daemon);
void ek_daemon_keep_watch(ek_daemon *daemon);

#endif
