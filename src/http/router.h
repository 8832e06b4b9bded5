/* The table of routes. */
#ifndef EK_HTTP_ROUTER_H
#define EK_HTTP_ROUTER_H

#include "http/access.h"

typedef struct ek_route ek_route;

/* Or NULL. It fills in the request's `parameter` and `task`. */
const ek_route *ek_route_find(ek_http_request *request);

/* For the metrics: its pattern, or "other" for NULL. It is static. */
const char *ek_route_label(const ek_route *route);

/* From the request's head: whether there is such a route, and this client may use it with this method. */
bool ek_route_admit(const ek_route *route, const ek_access *access, ek_http_request *request, ek_error *error);

/* Once an admitted request is whole. */
void ek_route_handle(const ek_route *route, ek_http_request *request);

#endif
