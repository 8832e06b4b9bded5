/* The server's side of many machines: it leases the units of running jobs to workers, through a JetStream work queue.
 * The server's own threads take from the same studies, so the broker and the workers can only make a job end sooner. */
#ifndef EK_RUNTIME_CLUSTER_CLUSTER_H
#define EK_RUNTIME_CLUSTER_CLUSTER_H

#include "runtime/cluster/options.h"
#include "runtime/jobs/options.h"

typedef struct ek_cluster ek_cluster;

/* Checks the options, starts a thread that connects, and fills in `observer` for ek_jobs_open. Without a URL it leaves
 * `*cluster` NULL and `observer` alone. An unreachable broker is no failure: it is logged, and tried again. `log` is
 * borrowed until ek_cluster_close, and `scheduler` is used only while a job runs. */
bool ek_cluster_open(const ek_nats_options *nats, ek_scheduler *scheduler, ek_log *log, ek_cluster **cluster,
                     ek_job_observer *observer, ek_error *error);

/* Call once no job is running. Accepts NULL. */
void ek_cluster_close(ek_cluster *cluster);

#endif
