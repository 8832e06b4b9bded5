#include "http/router.h"

#include <stdio.h>
#include <string.h>

#include "base/text/text.h"
#include "http/negotiation.h"
#include "http/response.h"
#include "http/routes/files.h"
#include "http/routes/games.h"
#include "http/routes/job_events.h"
#include "http/routes/jobs.h"
#include "http/routes/new_job.h"
#include "http/routes/probes.h"
#include "http/routes/tasks.h"
#include "http/service.h"

enum {
    GUARDED = 1,  /* passes the access checks */
    DEFERRED = 2, /* waits for another thread, so it is refused while the server drains */
    STORED = 4    /* needs the job store */
};
enum { OPEN = 0, WORK = GUARDED | DEFERRED, JOBS = WORK | STORED };

struct ek_route {
    const char *path; /* "{...}" stands for one segment */
    unsigned needs;
    ek_handler *get, *post, *remove; /* GET serves HEAD too */
    ek_task task;                    /* for ek_handle_task */
};

#define TASK_ROUTE(constant, name)                                                                                     \
    {"/v1/" #name, WORK, .get = ek_handle_task, .post = ek_handle_task, .task = (constant)},

/* clang-format off */
static const ek_route routes[] = {
    EK_TASK_MAP(TASK_ROUTE)
    {"/v1/games", WORK, .get = ek_handle_game_list, .post = ek_handle_game},
    {"/v1/games/{name}", WORK, .get = ek_handle_game},
    {"/v1/jobs", JOBS, .get = ek_handle_job_list, .post = ek_handle_new_job},
    {"/v1/jobs/{id}", JOBS, .get = ek_handle_job, .remove = ek_handle_job_deletion},
    {"/v1/jobs/{id}/events", JOBS, .get = ek_handle_job_events},
    {"/healthz", OPEN, .get = ek_handle_health},
    {"/readyz", OPEN, .get = ek_handle_readiness},
    {"/metrics", GUARDED, .get = ek_handle_metrics},
    {"/openapi.json", OPEN, .get = ek_handle_openapi},
    {"/", OPEN, .get = ek_handle_asset},
    {"/assets/{name}", OPEN, .get = ek_handle_asset},
    {"/manual", OPEN, .get = ek_handle_manual},
    {"/manual/{name}", OPEN, .get = ek_handle_manual},
};
/* clang-format on */

enum { ROUTE_COUNT = sizeof routes / sizeof *routes };
_Static_assert((int)ROUTE_COUNT < (int)EK_MAX_ROUTE_LABELS, "each route and \"other\" need a row in the metrics");

static bool matches(const char *pattern, ek_http_request *request) {
    const char *path = request->path;
    size_t fixed = strcspn(pattern, "{");
    if (pattern[fixed] == '\0') return strcasecmp(pattern, path) == 0;
    if (strncasecmp(pattern, path, fixed) != 0) return false;
    size_t length = strcspn(path + fixed, "/");
    if (strcasecmp(strchr(pattern, '}') + 1, path + fixed + length) != 0) return false;
    snprintf(request->parameter, sizeof request->parameter, "%.*s", (int)length, path + fixed);
    ek_utf8_repair(request->parameter);
    return true;
}

const ek_route *ek_route_find(ek_http_request *request) {
    for (const ek_route *route = routes; route < routes + ROUTE_COUNT; route++) {
        if (!matches(route->path, request)) continue;
        request->task = route->task;
        return route;
    }
    return NULL;
}

const char *ek_route_label(const ek_route *route) {
    static const char other[] = "other";
    return route != NULL ? route->path : other;
}

static bool fail_no_route(const char *path, ek_error *error) {
    const char *paths[ROUTE_COUNT];
    for (size_t index = 0; index < ROUTE_COUNT; index++) paths[index] = routes[index].path;
    ek_fail(error, EK_NOT_FOUND, NULL, "There is no route \"%.100s\".", path);
    return ek_suggest_name(error, path, paths, ROUTE_COUNT);
}

static const char *allowed_methods(const ek_route *route, ek_http_request *request) {
    ek_http_response *response = &request->response;
    snprintf(response->header_text, sizeof response->header_text, "GET, HEAD, %s%sOPTIONS",
             route->post != NULL ? "POST, " : "", route->remove != NULL ? "DELETE, " : "");
    ek_add_header(request, "Allow", response->header_text);
    return response->header_text;
}

static void handle_options(const ek_route *route, ek_http_request *request) {
    const char *methods = allowed_methods(route, request);
    if (request->response.allowed_origin != NULL) {
        ek_add_header(request, "Access-Control-Allow-Methods", methods);
        ek_add_header(request, "Access-Control-Allow-Headers",
                      "Authorization, Content-Type, Accept, X-Request-Id, Last-Event-ID");
        ek_add_header(request, "Access-Control-Max-Age", "600");
    }
    ek_respond(request, MHD_HTTP_NO_CONTENT, NULL);
}

static bool is_options(const ek_http_request *request) { return strcmp(request->method, "OPTIONS") == 0; }

static ek_handler *handler_of(const ek_route *route, const char *method) {
    if (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0) return route->get;
    if (strcmp(method, "POST") == 0) return route->post;
    return strcmp(method, "DELETE") == 0 ? route->remove : NULL;
}

bool ek_route_admit(const ek_route *route, const ek_access *access, ek_http_request *request, ek_error *error) {
    ek_access_note_origin(access, request);
    bool is_guarded = route != NULL ? (route->needs & GUARDED) != 0 : strncasecmp(request->path, "/v1", 3) == 0;
    if (is_guarded && !ek_access_check(access, request, error)) return false;
    if (route == NULL) return fail_no_route(request->path, error);
    return handler_of(route, request->method) != NULL || is_options(request) ||
           ek_fail(error, EK_WRONG_METHOD, NULL, "%s takes %s, and not %s.", route->path,
                   allowed_methods(route, request), request->method);
}

static bool can_serve(const ek_route *route, const ek_service *service, ek_error *error) {
    if ((route->needs & DEFERRED) && service->is_draining) return ek_fail_draining(error);
    if (!(route->needs & STORED) || service->jobs != NULL) return true;
    *error = service->why_no_jobs;
    return false;
}

void ek_route_handle(const ek_route *route, ek_http_request *request) {
    ek_error error;
    if (is_options(request))
        handle_options(route, request);
    else if (can_serve(route, request->service, &error) && ek_check_body_encoding(request, &error))
        handler_of(route, request->method)(request);
    else
        ek_respond_problem(request, &error);
}
