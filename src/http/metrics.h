/* Counts of requests for /metrics. Labels come from the route table and the status, never from a client's text. */
#ifndef EK_HTTP_METRICS_H
#define EK_HTTP_METRICS_H

#include "base/bytes.h"
#include "study/tasks/registry.h"

enum {
    EK_FIRST_STATUS = 200,
    EK_STATUS_COUNT = 400,
    EK_DURATION_BUCKETS = 9,
    EK_MAX_ROUTE_LABELS = EK_TASK_COUNT + 16
};

typedef struct {
    const char *label;
    uint64_t by_status[EK_STATUS_COUNT];
    uint64_t within[EK_DURATION_BUCKETS];
    uint64_t count;
    double seconds;
} ek_route_metrics;

/* All zeros is none yet. */
typedef struct {
    ek_route_metrics routes[EK_MAX_ROUTE_LABELS];
    size_t count;
} ek_metrics;

/* `label` is static, and is told from others by its address. */
void ek_metrics_count(ek_metrics *metrics, const char *label, unsigned status, double seconds);

/* These append Prometheus text: the counts, or the lines that introduce any metric. */
void ek_metrics_write(const ek_metrics *metrics, ek_bytes *out);
void ek_metrics_declare(ek_bytes *out, const char *name, const char *type, const char *help);

#endif
