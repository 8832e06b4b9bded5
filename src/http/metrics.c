#include "http/metrics.h"

#include <inttypes.h>

#include "base/version.h"
#include "http/service.h"

static const double bucket_seconds[EK_DURATION_BUCKETS] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 30, 60};

void ek_metrics_count(ek_metrics *metrics, const ek_route *route, unsigned status, double seconds) {
    size_t index = route != NULL ? (size_t)(route - ek_routes) : EK_ROUTE_COUNT;
    if (status - EK_FIRST_STATUS < EK_STATUS_COUNT) metrics->routes[index].by_status[status - EK_FIRST_STATUS]++;
    metrics->routes[index].count++;
    metrics->routes[index].seconds += seconds;
    for (size_t bucket = 0; bucket < EK_DURATION_BUCKETS; bucket++)
        metrics->routes[index].within[bucket] += seconds <= bucket_seconds[bucket];
}

static const char *label_of(size_t route) { return route < EK_ROUTE_COUNT ? ek_routes[route].path : "other"; }

static void declare(ek_bytes *out, const char *name, const char *type, const char *help) {
    ek_bytes_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_requests(const ek_metrics *metrics, ek_bytes *out) {
    static const char name[] = "evenkeel_http_requests_total";
    declare(out, name, "counter", "Requests that have ended. Status 499 means that the client left first.");
    for (size_t route = 0; route <= EK_ROUTE_COUNT; route++)
        for (unsigned status = 0; status < EK_STATUS_COUNT; status++)
            if (metrics->routes[route].by_status[status] > 0)
                ek_bytes_format(out, "%s{route=\"%s\",status=\"%u\"} %" PRIu64 "\n", name, label_of(route),
                                EK_FIRST_STATUS + status, metrics->routes[route].by_status[status]);
}

static void write_durations(const ek_metrics *metrics, ek_bytes *out) {
    static const char name[] = "evenkeel_http_request_duration_seconds";
    declare(out, name, "histogram", "From a request's first line to its reply's last byte.");
    for (size_t route = 0; route <= EK_ROUTE_COUNT; route++) {
        const char *label = label_of(route);
        uint64_t count = metrics->routes[route].count;
        if (count == 0) continue;
        for (size_t bucket = 0; bucket < EK_DURATION_BUCKETS; bucket++)
            ek_bytes_format(out, "%s_bucket{route=\"%s\",le=\"%g\"} %" PRIu64 "\n", name, label, bucket_seconds[bucket],
                            metrics->routes[route].within[bucket]);
        ek_bytes_format(out, "%s_bucket{route=\"%s\",le=\"+Inf\"} %" PRIu64 "\n", name, label, count);
        ek_bytes_format(out, "%s_sum{route=\"%s\"} %.6f\n", name, label, metrics->routes[route].seconds);
        ek_bytes_format(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, label, count);
    }
}

static void write_job_counts(const ek_jobs_figures *jobs, ek_bytes *out) {
    for (ek_job_status status = 0; status < EK_JOB_STATUS_COUNT; status++) {
        const char *name = ek_job_is_live(status) ? "evenkeel_jobs" : "evenkeel_jobs_ended_total";
        if (status == EK_JOB_QUEUED) declare(out, name, "gauge", "Live jobs.");
        if (status == EK_JOB_DONE) declare(out, name, "counter", "Jobs that have ended.");
        ek_bytes_format(out, "%s{status=\"%s\"} %" PRIu64 "\n", name, ek_job_status_names[status],
                        jobs->by_status[status]);
    }
}

static void write_figures(ek_service *service, const ek_jobs_figures *jobs, ek_bytes *out) {
    ek_scheduler_figures work = ek_scheduler_measure(service->scheduler);
    ek_thread_pool_figures pool = work.pool;
    const struct {
        const char *name, *type, *help;
        double value;
    } figures[] = {
        {"evenkeel_http_connections", "gauge", "Open connections.", service->daemon.connections.count},
        {"evenkeel_requests_at_work", "gauge", "Direct requests that share the workers.", work.requests_at_work},
        {"evenkeel_requests_waiting", "gauge", "Direct requests that wait for a place.", work.requests_waiting},
        {"evenkeel_workers", "gauge", "The value of --workers.", pool.workers},
        {"evenkeel_busy_threads", "gauge", "Threads at work now.", pool.busy_threads},
        {"evenkeel_paused_threads", "gauge", "Threads that wait for a turn in the middle of a unit.",
         pool.paused_threads},
        {"evenkeel_busy_seconds_total", "counter", "Time that threads have spent at work.", pool.busy_seconds},
        {"evenkeel_games_played_total", "counter", "Simulated games.", (double)pool.games_played},
        {"evenkeel_memory_used_bytes", "gauge", "Memory that counts against --max-memory.",
         (double)atomic_load(&service->memory.used)},
        {"evenkeel_memory_limit_bytes", "gauge", "The value of --max-memory.", (double)service->memory.capacity},
        {"evenkeel_store_open", "gauge", "1 if the job store is open.", service->jobs != NULL},
        {"evenkeel_store_failures_total", "counter", "Failed reads and writes of the job store.",
         (double)jobs->store_failures},
        {"evenkeel_log_lines_dropped_total", "counter", "Log lines lost because nothing read them.",
         (double)ek_log_dropped(service->log)},
    };
    for (size_t index = 0; index < sizeof figures / sizeof *figures; index++) {
        declare(out, figures[index].name, figures[index].type, figures[index].help);
        ek_bytes_format(out, "%s %.15g\n", figures[index].name, figures[index].value);
    }
}

void ek_handle_metrics(ek_exchange *exchange) {
    ek_service *service = exchange->service;
    ek_bytes *out = &exchange->content;
    ek_jobs_figures jobs = service->jobs != NULL ? ek_jobs_measure(service->jobs) : (ek_jobs_figures){0};
    declare(out, "evenkeel_build_info", "gauge", "The release, and the version of its random streams.");
    ek_bytes_format(out, "evenkeel_build_info{version=\"%s\",engine=\"%d\"} 1\n", EK_VERSION, EK_ENGINE_VERSION);
    write_figures(service, &jobs, out);
    write_job_counts(&jobs, out);
    write_requests(&service->metrics, out);
    write_durations(&service->metrics, out);
    if (service->observer.write_metrics != NULL) service->observer.write_metrics(service->observer.context, out);
    ek_reply(exchange, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8");
}
