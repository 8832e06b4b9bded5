/* Counts of requests for /metrics. Labels come from the route table and the status, never from a client's text. */
#ifndef EK_HTTP_METRICS_H
#define EK_HTTP_METRICS_H

#include "http/routes.h"

enum { EK_FIRST_STATUS = 200, EK_STATUS_COUNT = 400, EK_DURATION_BUCKETS = 9 };

/* All zeros is none yet. */
typedef struct {
    struct {
        uint64_t by_status[EK_STATUS_COUNT];
        uint64_t within[EK_DURATION_BUCKETS];
        uint64_t count;
        double seconds;
    } routes[EK_ROUTE_COUNT + 1]; /* the last is for paths that are no route */
} ek_metrics;

/* `route` may be NULL. */
void ek_metrics_count(ek_metrics *metrics, const ek_route *route, unsigned status, double seconds);

#endif
