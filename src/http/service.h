/* The running server, as the files of this folder share it. libmicrohttpd runs inside libuv's loop, so one thread owns
 * every connection and all of this, and needs no lock for it. That thread never waits, and runs no Lua or SQLite. */
#ifndef EK_HTTP_SERVICE_H
#define EK_HTTP_SERVICE_H

#include "http/access.h"
#include "http/daemon.h"
#include "http/metrics.h"
#include "http/server.h"
#include "runtime/cluster/cluster.h"
#include "runtime/jobs/jobs.h"

struct ek_service {
    ek_server_options options; /* the pool reads these two */
    ek_memory memory;

    uv_loop_t loop;
    ek_log *log;
    ek_scheduler *scheduler;
    ek_jobs *jobs; /* or NULL, for the reason in `why_no_jobs` */
    ek_error why_no_jobs;
    ek_cluster *cluster; /* or NULL */
    ek_job_observer observer;
    ek_access access;
    ek_daemon daemon;
    ek_metrics metrics;
    bool is_draining;
};

#endif
