#include "http/routes/probes.h"

#include <inttypes.h>

#include "base/version.h"
#include "http/response.h"
#include "http/service.h"

void ek_handle_health(ek_http_request *request) {
    ek_bytes_add_text(&request->response.content, "{\"status\":\"ok\",\"version\":\"" EK_VERSION "\"}");
    ek_respond(request, MHD_HTTP_OK, EK_JSON_TYPE);
}

/* A server without its store is still ready: direct requests work. */
void ek_handle_readiness(ek_http_request *request) {
    if (request->service->is_draining) {
        ek_error error;
        ek_fail_draining(&error);
        ek_respond_problem(request, &error);
        return;
    }
    ek_bytes_format(&request->response.content, "{\"status\":\"ready\",\"jobs\":%s}",
                    ek_takes_jobs(request->service) ? "true" : "false");
    ek_respond(request, MHD_HTTP_OK, EK_JSON_TYPE);
}

static void write_job_counts(const ek_service *service, ek_bytes *out) {
    ek_job_counts jobs = service->jobs != NULL ? ek_job_queue_count(service->jobs->queue) : (ek_job_counts){0};
    for (ek_job_status status = 0; status < EK_JOB_STATUS_COUNT; status++) {
        const char *name = ek_job_is_live(status) ? "evenkeel_jobs" : "evenkeel_jobs_ended_total";
        if (status == EK_JOB_QUEUED) ek_metrics_declare(out, name, "gauge", "Live jobs.");
        if (status == EK_JOB_DONE) ek_metrics_declare(out, name, "counter", "Jobs that have ended.");
        ek_bytes_format(out, "%s{status=\"%s\"} %" PRIu64 "\n", name, ek_job_status_names[status],
                        jobs.by_status[status]);
    }
}

static void write_figures(ek_service *service, const ek_daemon *daemon, ek_bytes *out) {
    ek_scheduler_figures work = ek_scheduler_measure(service->scheduler);
    ek_thread_pool_figures pool = work.pool;
    const struct {
        const char *name, *type, *help;
        double value;
    } figures[] = {
        {"evenkeel_http_connections", "gauge", "Open connections.", daemon->connections.count},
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
        {"evenkeel_store_open", "gauge", "1 while the job store takes new jobs.", ek_takes_jobs(service)},
        {"evenkeel_store_failures_total", "counter", "Failed reads and writes of the job store.",
         service->jobs != NULL ? (double)ek_store_thread_failures(service->jobs->thread) : 0},
        {"evenkeel_log_lines_dropped_total", "counter", "Log lines lost because nothing read them.",
         (double)ek_log_dropped(service->log)},
    };
    for (size_t index = 0; index < sizeof figures / sizeof *figures; index++) {
        ek_metrics_declare(out, figures[index].name, figures[index].type, figures[index].help);
        ek_bytes_format(out, "%s %.15g\n", figures[index].name, figures[index].value);
    }
}

void ek_handle_metrics(ek_http_request *request) {
    ek_service *service = request->service;
    ek_bytes *out = &request->response.content;
    ek_metrics_declare(out, "evenkeel_build_info", "gauge", "The release, and the version of its random streams.");
    ek_bytes_format(out, "evenkeel_build_info{version=\"%s\",engine=\"%d\"} 1\n", EK_VERSION, EK_ENGINE_VERSION);
    write_figures(service, request->daemon, out);
    write_job_counts(service, out);
    ek_metrics_write(&service->metrics, out);
    if (service->observer.write_metrics != NULL) service->observer.write_metrics(service->observer.context, out);
    ek_respond(request, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8");
}
