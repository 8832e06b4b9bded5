/* What handlers may use of the running server. libmicrohttpd runs inside libuv's loop, so one thread owns every
 * connection and all of this, and needs no lock for it. That thread never waits, and runs no Lua or SQLite. */
#ifndef EK_HTTP_SERVICE_H
#define EK_HTTP_SERVICE_H

#include "http/metrics.h"
#include "http/request.h"
#include "http/server.h"
#include "runtime/jobs/jobs.h"

struct ek_service {
    ek_server_options options; /* the pool reads these two */
    ek_memory memory;

    ek_log *log;
    ek_scheduler *scheduler;
    ek_jobs *jobs; /* or NULL, for the reason in `why_no_jobs` */
    ek_error why_no_jobs;
    ek_job_observer observer;
    ek_metrics metrics;
    bool is_draining;
};

static inline bool ek_takes_jobs(const ek_service *service) {
    return service->jobs != NULL && ek_store_is_healthy(service->jobs->store);
}

static inline bool ek_fail_draining(ek_error *error) {
    return ek_fail(error, EK_CANCELLED, NULL,
                   "The server is shutting down, and is draining the work in hand. Try again once it is back.");
}

#endif
