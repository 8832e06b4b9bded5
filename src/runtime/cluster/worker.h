/* `evenkeel worker`: computes the units that servers put on the broker's work queue. It keeps nothing on disk. */
#ifndef EK_RUNTIME_CLUSTER_WORKER_H
#define EK_RUNTIME_CLUSTER_WORKER_H

#include <stddef.h>

#include "base/error.h"
#include "runtime/cluster/options.h"

typedef struct {
    ek_nats_options nats;
    unsigned workers; /* 1 to EK_MAX_WORKERS */
    bool simd;
    size_t max_memory; /* in bytes; above 0 */
} ek_worker_options;

/* Works until SIGTERM or SIGINT, and then gives true. An unreachable broker is logged, and tried again. False means
 * that it could not start: EK_BAD_REQUEST for a wrong or missing option. Call it once, before any thread has started.
 */
bool ek_worker_run(const ek_worker_options *options, ek_error *error);

#endif
