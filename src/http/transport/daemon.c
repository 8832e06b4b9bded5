#include "http/transport/daemon.h"

#include <math.h>
#include <sys/resource.h>

#include "base/budget.h"

enum { IDLE_SECONDS = 30, CONNECTION_BYTES = EK_MAX_HEAD_BYTES + (8 << 10) };
enum { WATCH_MILLISECONDS = 25, SWEEP_MILLISECONDS = 200, SPARE_DESCRIPTORS = EK_MAX_LINGERING + 64 };

static void on_due(uv_timer_t *due);
static void on_busy(uv_idle_t *busy);

/* Not a timer of no time: one that restarts itself would keep libuv from everything else. */
static void run_soon(ek_daemon *daemon) {
    daemon->must_run_again = true;
    uv_idle_start(&daemon->busy, on_busy);
}

static void run(ek_daemon *daemon) {
    daemon->must_run_again = false;
    MHD_run(daemon->library);
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    bool is_due = MHD_get_timeout(daemon->library, &milliseconds) == MHD_YES;
    if (daemon->must_run_again || (is_due && milliseconds == 0)) {
        run_soon(daemon);
        return;
    }
    uv_idle_stop(&daemon->busy);
    if (is_due) uv_timer_start(&daemon->due, on_due, milliseconds, 0);
}

static void on_due(uv_timer_t *due) { run(due->data); }

static void on_busy(uv_idle_t *busy) { run(busy->data); }

static void on_sockets_ready(uv_poll_t *sockets, int status, int events) {
    (void)status;
    (void)events;
    run(sockets->data);
}

static void on_watch(uv_timer_t *watch) {
    ek_daemon *daemon = watch->data;
    for (ek_suspension *waiting = LIST_FIRST(&daemon->suspended), *next; waiting != NULL; waiting = next) {
        next = LIST_NEXT(waiting, link);
        if (waiting->on_tick != NULL) waiting->on_tick(waiting->context);
    }
    ek_drain_lingering(&daemon->lingering, ek_now());
    if (LIST_EMPTY(&daemon->suspended) && daemon->lingering.count == 0) uv_timer_stop(watch);
}

static void keep_running(uv_timer_t *timer, uv_timer_cb on_tick, uint64_t milliseconds) {
    if (!uv_is_active((uv_handle_t *)timer)) uv_timer_start(timer, on_tick, milliseconds, milliseconds);
}

static void keep_watch(ek_daemon *daemon) { keep_running(&daemon->watch, on_watch, WATCH_MILLISECONDS); }

int ek_connection_socket(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

void ek_daemon_suspend(ek_daemon *daemon, struct MHD_Connection *connection, ek_suspension *suspension) {
    suspension->is_active = true;
    MHD_suspend_connection(connection);
    LIST_INSERT_HEAD(&daemon->suspended, suspension, link);
    keep_watch(daemon);
}

void ek_daemon_resume(ek_daemon *daemon, struct MHD_Connection *connection, ek_suspension *suspension) {
    LIST_REMOVE(suspension, link);
    *suspension = (ek_suspension){0};
    MHD_resume_connection(connection);
    run_soon(daemon);
}

void ek_daemon_cancel_all(ek_daemon *daemon, const ek_error *reason) {
    for (ek_suspension *waiting = LIST_FIRST(&daemon->suspended); waiting != NULL; waiting = LIST_NEXT(waiting, link))
        if (waiting->on_cancel != NULL) waiting->on_cancel(waiting->context, reason);
}

void ek_daemon_linger(ek_daemon *daemon, int socket) {
    ek_linger(&daemon->lingering, socket);
    keep_watch(daemon);
}

static void on_sweep(uv_timer_t *sweep) {
    ek_daemon *daemon = sweep->data;
    ek_connections_expire(&daemon->connections, ek_now());
    ek_connections_signal_ends(&daemon->connections);
    if (daemon->connections.count == 0) uv_timer_stop(sweep);
}

/* At its limit the library stops listening, and it listens again only in a run after a connection has closed. */
static void count_connection(void *context, struct MHD_Connection *connection, void **socket_context,
                             enum MHD_ConnectionNotificationCode change) {
    (void)socket_context;
    ek_daemon *daemon = context;
    int socket = ek_connection_socket(connection);
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        ek_connections_add(&daemon->connections, socket);
        keep_running(&daemon->sweep, on_sweep, SWEEP_MILLISECONDS);
    } else {
        ek_connections_remove(&daemon->connections, socket);
        daemon->must_run_again = true;
    }
}

/* Connections must never take the last descriptors, which the store needs. */
static unsigned connection_limit(ek_log *log) {
    const rlim_t wanted = EK_MAX_CONNECTIONS + SPARE_DESCRIPTORS;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted) return EK_MAX_CONNECTIONS;
    struct rlimit raised = {files.rlim_max < wanted ? files.rlim_max : wanted, files.rlim_max};
    rlim_t descriptors = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
    unsigned limit =
        (unsigned)(descriptors > 2 * SPARE_DESCRIPTORS ? descriptors - SPARE_DESCRIPTORS : descriptors / 2);
    if (limit < EK_MAX_CONNECTIONS) ek_log_line(log, "event=few_descriptors max_connections=%u", limit);
    return limit;
}

bool ek_daemon_start(ek_daemon *daemon, uv_loop_t *loop, int listener, const ek_daemon_callbacks *callbacks,
                     ek_log *log, ek_error *error) {
    /* clang-format off */
    daemon->library = MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, callbacks->step, NULL,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit(log),
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_URI_LOG_CALLBACK, callbacks->open, callbacks->context,
        MHD_OPTION_NOTIFY_COMPLETED, callbacks->close, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, count_connection, daemon,
        MHD_OPTION_END);
    /* clang-format on */
    if (daemon->library == NULL) return ek_fail(error, EK_INTERNAL, NULL, "The HTTP library could not start.");
    int sockets = MHD_get_daemon_info(daemon->library, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    if (uv_poll_init(loop, &daemon->sockets, sockets) != 0) {
        MHD_stop_daemon(daemon->library);
        return ek_fail(error, EK_INTERNAL, NULL, "The server's sockets could not be watched.");
    }
    uv_idle_init(loop, &daemon->busy);
    uv_timer_init(loop, &daemon->due);
    uv_timer_init(loop, &daemon->watch);
    uv_timer_init(loop, &daemon->sweep);
    daemon->sockets.data = daemon->sweep.data = daemon->busy.data = daemon->due.data = daemon->watch.data = daemon;
    uv_poll_start(&daemon->sockets, UV_READABLE, on_sockets_ready);
    run_soon(daemon); /* the library watches its listener only from its first run */
    return true;
}

void ek_daemon_stop(ek_daemon *daemon) {
    uv_close((uv_handle_t *)&daemon->sockets, NULL);
    MHD_stop_daemon(daemon->library);
    ek_drain_lingering(&daemon->lingering, INFINITY);
    uv_close((uv_handle_t *)&daemon->busy, NULL);
    uv_close((uv_handle_t *)&daemon->due, NULL);
    uv_close((uv_handle_t *)&daemon->watch, NULL);
    uv_close((uv_handle_t *)&daemon->sweep, NULL);
}
