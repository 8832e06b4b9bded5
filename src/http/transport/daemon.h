/* libmicrohttpd, driven by libuv's loop. */
#ifndef EK_HTTP_TRANSPORT_DAEMON_H
#define EK_HTTP_TRANSPORT_DAEMON_H

#include <microhttpd.h>
#include <sys/queue.h>
#include <uv.h>

#include "http/transport/connections.h"
#include "http/transport/lingering.h"
#include "runtime/log.h"

/* A request's line and headers may take this much of the library's memory, which leaves room for the response's. */
enum { EK_MAX_HEAD_BYTES = 32 << 10 };

/* A request that waits for something. Nothing ends it meanwhile, not even a hang-up. Either function may be NULL. */
typedef struct ek_suspension {
    void (*on_tick)(void *context); /* called now and then; it may resume the request */
    void (*on_cancel)(void *context, const ek_error *reason);
    void *context;

    LIST_ENTRY(ek_suspension) link;
    bool is_active;
} ek_suspension;

/* The library's three callbacks for a request, from its first line to its end. */
typedef struct {
    void *(*open)(void *context, const char *target, struct MHD_Connection *connection);
    MHD_AccessHandlerCallback step;
    MHD_RequestCompletedCallback close;
    void *context;
} ek_daemon_callbacks;

typedef struct {
    struct MHD_Daemon *library;
    uv_poll_t sockets;
    uv_idle_t busy;   /* runs while the library has more to do at once */
    uv_timer_t due;   /* when the library next has something to do */
    uv_timer_t watch; /* runs while anything is suspended or lingering */
    uv_timer_t sweep; /* runs while there is any connection */
    bool must_run_again;
    LIST_HEAD(, ek_suspension) suspended;
    ek_lingering lingering;
    ek_connections connections;
} ek_daemon;

/* `daemon` is all zeros. Takes `listener`, even on failure. */
bool ek_daemon_start(ek_daemon *daemon, uv_loop_t *loop, int listener, const ek_daemon_callbacks *callbacks,
                     ek_log *log, ek_error *error);

/* Call once nothing is suspended. */
void ek_daemon_stop(ek_daemon *daemon);

int ek_connection_socket(struct MHD_Connection *connection);

/* Suspend only within one of the library's callbacks. */
void ek_daemon_suspend(ek_daemon *daemon, struct MHD_Connection *connection, ek_suspension *suspension);
void ek_daemon_resume(ek_daemon *daemon, struct MHD_Connection *connection, ek_suspension *suspension);

/* Calls each suspension's `on_cancel`. */
void ek_daemon_cancel_all(ek_daemon *daemon, const ek_error *reason);

/* Keeps reading from a socket that is about to be closed, so that its client gets to see a refusal. */
void ek_daemon_linger(ek_daemon *daemon, int socket);

#endif
