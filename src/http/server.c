/* Starting the server, and stopping it without losing anything. */
#include "http/server.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/version.h"
#include "http/pipeline.h"
#include "http/service.h"
#include "http/transport/listener.h"
#include "runtime/cluster/cluster.h"
#include "runtime/cores.h"

/* Together these stay well within the ten seconds that container runtimes allow before they kill. */
static const double SECONDS_TO_FINISH = 3, SECONDS_TO_SEND = 2;
enum { DRAIN_MILLISECONDS = 5 };
static const int stop_signals[] = {SIGTERM, SIGINT};
enum { STOP_SIGNAL_COUNT = sizeof stop_signals / sizeof *stop_signals };

typedef struct {
    ek_service service;
    uv_loop_t loop;
    ek_access access;
    ek_pipeline pipeline;
    ek_cluster *cluster; /* or NULL */
    uv_signal_t signals[STOP_SIGNAL_COUNT];
    uv_timer_t drain;
    double refuse_at;
} server;

ek_server_options ek_server_defaults(void) {
    return (ek_server_options){.host = "127.0.0.1",
                               .port = 8080,
                               .workers = ek_default_workers(),
                               .simd = true,
                               .max_seconds = 60,
                               .max_memory = 2048 * EK_MIB};
}

/* Left alone, malloc raises both thresholds to the largest block that it has seen, and each thread's arena then keeps
 * that much. A closed pipe or a limit on file size should fail one write, and not end the process. */
static void prepare_process(void) {
    mallopt(M_MMAP_THRESHOLD, (int)EK_MIB);
    mallopt(M_TRIM_THRESHOLD, 2 * (int)EK_MIB);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

/* Stopping. */

static void close_work(ek_service *service) {
    if (service->jobs != NULL) ek_jobs_close(service->jobs);
    if (service->scheduler != NULL) ek_scheduler_close(service->scheduler);
}

static void on_drain_tick(uv_timer_t *timer) {
    server *self = timer->data;
    ek_service *service = &self->service;
    ek_daemon *daemon = &self->pipeline.daemon;
    double now = ek_now();
    if (now >= self->refuse_at) {
        ek_error reason;
        ek_fail_draining(&reason);
        ek_daemon_cancel_all(daemon, &reason);
    }
    if (!LIST_EMPTY(&daemon->suspended) || (service->jobs != NULL && !ek_jobs_are_idle(service->jobs))) return;
    if (self->pipeline.responses_owed > 0 && now < self->refuse_at + SECONDS_TO_SEND) return;
    ek_daemon_stop(daemon);
    close_work(service);
    uv_close((uv_handle_t *)timer, NULL);
    for (size_t index = 0; index < STOP_SIGNAL_COUNT; index++) {
        uv_close((uv_handle_t *)&self->signals[index], NULL);
        signal(stop_signals[index], SIG_IGN); /* one more would now spoil the exit status */
    }
}

/* A second signal ends the wait for direct requests. */
static void on_stop_signal(uv_signal_t *handle, int number) {
    server *self = handle->data;
    ek_service *service = &self->service;
    if (service->is_draining) {
        if (ek_now() < self->refuse_at) self->refuse_at = ek_now();
        return;
    }
    ek_log_line(service->log, "event=stopping signal=%d", number);
    service->is_draining = true;
    self->refuse_at = ek_now() + SECONDS_TO_FINISH;
    if (service->jobs != NULL) ek_job_queue_pause(service->jobs->queue);
    uv_timer_start(&self->drain, on_drain_tick, DRAIN_MILLISECONDS, DRAIN_MILLISECONDS);
}

static void watch_signals(server *self) {
    uv_timer_init(&self->loop, &self->drain);
    self->drain.data = self;
    for (size_t index = 0; index < STOP_SIGNAL_COUNT; index++) {
        uv_signal_init(&self->loop, &self->signals[index]);
        self->signals[index].data = self;
        uv_signal_start(&self->signals[index], on_stop_signal, stop_signals[index]);
    }
}

/* Starting. */

static bool find_data_folder(const char *given, ek_bytes *folder, ek_error *error) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (given != NULL)
        ek_bytes_add_text(folder, given);
    else if (state != NULL && *state == '/')
        ek_bytes_format(folder, "%s/evenkeel", state);
    else if (home != NULL && *home != '\0')
        ek_bytes_format(folder, "%s/.local/state/evenkeel", home);
    return folder->size > 0 || ek_fail(error, EK_STORE_FAILED, NULL,
                                       "The job store has no folder, since HOME is not set. Give --data one.");
}

/* Direct requests need no store, so most failures only turn jobs off. But a --data folder that belongs to another
 * server or to a newer release is a mistake in how this one was started, and it does not start. */
static bool open_store(ek_service *service, ek_bytes *folder, ek_store **store, ek_error *error) {
    const char *given = service->options.data;
    if (!find_data_folder(given, folder, &service->why_no_jobs)) return true;
    bool is_foreign;
    *store = ek_store_open(ek_bytes_text(folder), &is_foreign, &service->why_no_jobs);
    if (!is_foreign || given == NULL) return true;
    *error = service->why_no_jobs;
    return false;
}

static void open_jobs(server *self, ek_store *store) {
    ek_service *service = &self->service;
    ek_jobs_options options = {.loop = &self->loop,
                               .scheduler = service->scheduler,
                               .log = service->log,
                               .memory = &service->memory,
                               .workers = service->options.workers,
                               .simd = service->options.simd,
                               .observer = service->observer};
    if (store != NULL) service->jobs = ek_jobs_open(store, &options, &service->why_no_jobs);
    if (service->jobs != NULL) return;
    ek_error_append(&service->why_no_jobs, " Jobs are off until the server is restarted; direct requests work.");
    ek_log_line(service->log, "event=jobs_off detail=\"%s\"", ek_log_value(service->why_no_jobs.detail).text);
}

/* On standard output, apart from the log. The address comes last, for whoever waits for it. */
static void announce(const server *self, const ek_listener *listener, const char *folder) {
    const ek_service *service = &self->service;
    if (self->access.made_token[0] != '\0')
        printf("Other machines can reach this server, so it made a token for this run (see --token and --public):\n"
               "Authorization: Bearer %s\n",
               self->access.made_token);
    if (service->jobs != NULL) printf("Jobs are kept in %s\n", folder);
    printf("Evenkeel %s is serving on %s with %u worker%s\n", EK_VERSION, listener->url, service->options.workers,
           service->options.workers == 1 ? "" : "s");
    fflush(stdout);
}

static bool start_threads(server *self, ek_error *error) {
    ek_service *service = &self->service;
    service->scheduler = ek_scheduler_new(&self->loop, service->options.workers, &service->memory, error);
    if (service->scheduler != NULL) service->log = ek_log_open(error);
    return service->log != NULL && ek_cluster_open(&service->options.nats, service->scheduler, service->log,
                                                   &self->cluster, &service->observer, error);
}

/* Takes the listener's socket. Jobs start last, so that a failure finds no work running. */
static bool start(server *self, const ek_listener *listener, ek_error *error) {
    ek_service *service = &self->service;
    ek_bytes folder = {0};
    ek_store *store = NULL;
    bool is_ready = ek_access_init(&self->access, &service->options, listener->is_loopback, error) &&
                    open_store(service, &folder, &store, error) && start_threads(self, error);
    if (!is_ready) close(listener->socket);
    self->pipeline.service = service;
    self->pipeline.access = &self->access;
    is_ready = is_ready && ek_pipeline_start(&self->pipeline, &self->loop, listener->socket, error);
    if (is_ready) {
        watch_signals(self);
        open_jobs(self, store);
        announce(self, listener, ek_bytes_text(&folder));
    } else {
        ek_store_close(store);
        close_work(service);
    }
    ek_bytes_free(&folder);
    return is_ready;
}

bool ek_serve(const ek_server_options *options, ek_error *error) {
    if (options->data != NULL && *options->data == '\0')
        return ek_fail(error, EK_BAD_REQUEST, NULL, "--data is empty. Give it a folder, or leave it out.");
    prepare_process();
    server *self = calloc(1, sizeof *self);
    if (self == NULL || uv_loop_init(&self->loop) != 0) {
        free(self);
        return ek_fail_memory(error);
    }
    ek_service *service = &self->service;
    service->options = *options;
    service->memory.capacity = options->max_memory;
    ek_listener listener;
    bool has_started = ek_listen(options->host, options->port, &listener, error) && start(self, &listener, error);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
    ek_cluster_close(self->cluster);
    ek_log_close(service->log);
    ek_access_free(&self->access);
    free(self);
    return has_started;
}
