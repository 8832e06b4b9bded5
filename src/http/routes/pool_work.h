/* What the routes that may run Lua or play games share. The loop's thread only hands over the bytes: decoding, the
 * study and encoding all happen on the pool, and for a small request in one slice. */
#ifndef EK_HTTP_ROUTES_POOL_WORK_H
#define EK_HTTP_ROUTES_POOL_WORK_H

#include "http/service.h"
#include "wire/wire.h"

/* The first member of such a handler's state. Its `work.owner` is that state. */
typedef struct {
    ek_work work;
    ek_http_request *request;
    ek_handler *on_success; /* on the loop, with the request still suspended; NULL to resume it */
} ek_pool_work;

/* Suspends the request and submits the work, whose `begin` and any `conclude` are set. A failure becomes the response.
 * A client that leaves, or a server that stops, cancels it. */
void ek_run_on_pool(ek_http_request *request, ek_pool_work *state);

/* On the pool. */
ek_wire_input ek_input_of(const ek_http_request *request);
ek_study_options ek_study_options_of(const ek_pool_work *state, ek_limits limits, double max_seconds);

#endif
