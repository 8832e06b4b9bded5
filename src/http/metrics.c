#include "http/metrics.h"

#include <inttypes.h>

static const double bucket_seconds[EK_DURATION_BUCKETS] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 30, 60};

void ek_metrics_count(ek_metrics *metrics, const char *label, unsigned status, double seconds) {
    ek_route_metrics *route = metrics->routes;
    while (route < metrics->routes + metrics->count && route->label != label) route++;
    if (route == metrics->routes + metrics->count) metrics->routes[metrics->count++].label = label;
    if (status - EK_FIRST_STATUS < EK_STATUS_COUNT) route->by_status[status - EK_FIRST_STATUS]++;
    route->count++;
    route->seconds += seconds;
    for (size_t bucket = 0; bucket < EK_DURATION_BUCKETS; bucket++)
        route->within[bucket] += seconds <= bucket_seconds[bucket];
}

void ek_metrics_declare(ek_bytes *out, const char *name, const char *type, const char *help) {
    ek_bytes_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_requests(const ek_metrics *metrics, ek_bytes *out) {
    static const char name[] = "evenkeel_http_requests_total";
    ek_metrics_declare(out, name, "counter", "Requests that have ended. Status 499 means that the client left first.");
    for (size_t route = 0; route < metrics->count; route++)
        for (unsigned status = 0; status < EK_STATUS_COUNT; status++)
            if (metrics->routes[route].by_status[status] > 0)
                ek_bytes_format(out, "%s{route=\"%s\",status=\"%u\"} %" PRIu64 "\n", name, metrics->routes[route].label,
                                EK_FIRST_STATUS + status, metrics->routes[route].by_status[status]);
}

static void write_durations(const ek_metrics *metrics, ek_bytes *out) {
    static const char name[] = "evenkeel_http_request_duration_seconds";
    ek_metrics_declare(out, name, "histogram", "From a request's first line to its reply's last byte.");
    for (size_t route = 0; route < metrics->count; route++) {
        const char *label = metrics->routes[route].label;
        uint64_t count = metrics->routes[route].count;
        for (size_t bucket = 0; bucket < EK_DURATION_BUCKETS; bucket++)
            ek_bytes_format(out, "%s_bucket{route=\"%s\",le=\"%g\"} %" PRIu64 "\n", name, label, bucket_seconds[bucket],
                            metrics->routes[route].within[bucket]);
        ek_bytes_format(out, "%s_bucket{route=\"%s\",le=\"+Inf\"} %" PRIu64 "\n", name, label, count);
        ek_bytes_format(out, "%s_sum{route=\"%s\"} %.6f\n", name, label, metrics->routes[route].seconds);
        ek_bytes_format(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, label, count);
    }
}

void ek_metrics_write(const ek_metrics *metrics, ek_bytes *out) {
    write_requests(metrics, out);
    write_durations(metrics, out);
}
