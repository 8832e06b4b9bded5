/* /healthz, /readyz and /metrics. */
#ifndef EK_HTTP_ROUTES_PROBES_H
#define EK_HTTP_ROUTES_PROBES_H

#include "http/request.h"

ek_handler ek_handle_health, ek_handle_readiness, ek_handle_metrics;

#endif
