#include "http/routes.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "http/service.h"

enum { OPEN = 0, WORK = EK_GUARDED | EK_DEFERRED, JOBS = WORK | EK_STORED };

const ek_route ek_routes[] = {
    {"/v1/simulate", WORK, .get = ek_handle_study, .post = ek_handle_study, .task = EK_TASK_SIMULATE},
    {"/v1/solve", WORK, .get = ek_handle_study, .post = ek_handle_study, .task = EK_TASK_SOLVE},
    {"/v1/sweep", WORK, .get = ek_handle_study, .post = ek_handle_study, .task = EK_TASK_SWEEP},
    {"/v1/tune", WORK, .get = ek_handle_study, .post = ek_handle_study, .task = EK_TASK_TUNE},
    {"/v1/replay", WORK, .get = ek_handle_study, .post = ek_handle_study, .task = EK_TASK_REPLAY},
    {"/v1/symmetry", WORK, .get = ek_handle_study, .post = ek_handle_study, .task = EK_TASK_SYMMETRY},
    {"/v1/profile", WORK, .get = ek_handle_study, .post = ek_handle_study, .task = EK_TASK_PROFILE},
    {"/v1/games", WORK, .get = ek_handle_game_list, .post = ek_handle_game},
    {"/v1/games/{name}", WORK, .get = ek_handle_game},
    {"/v1/jobs", JOBS, .get = ek_handle_job_list, .post = ek_handle_new_job},
    {"/v1/jobs/{id}", JOBS, .get = ek_handle_job, .remove = ek_handle_job_deletion},
    {"/v1/jobs/{id}/events", JOBS, .get = ek_handle_job_events},
    {"/healthz", OPEN, .get = ek_handle_health},
    {"/readyz", OPEN, .get = ek_handle_readiness},
    {"/metrics", EK_GUARDED, .get = ek_handle_metrics},
    {"/openapi.json", OPEN, .get = ek_handle_openapi},
    {"/", OPEN, .get = ek_handle_asset},
    {"/assets/{name}", OPEN, .get = ek_handle_asset},
};

static bool matches(const char *pattern, ek_exchange *exchange) {
    const char *path = exchange->path;
    size_t fixed = strcspn(pattern, "{");
    if (pattern[fixed] == '\0') return strcasecmp(pattern, path) == 0;
    if (strncasecmp(pattern, path, fixed) != 0) return false;
    size_t length = strcspn(path + fixed, "/");
    if (strcasecmp(strchr(pattern, '}') + 1, path + fixed + length) != 0) return false;
    snprintf(exchange->parameter, sizeof exchange->parameter, "%.*s", (int)length, path + fixed);
    ek_utf8_repair(exchange->parameter);
    return true;
}

static bool fail_no_route(const char *path, ek_error *error) {
    const char *paths[EK_ROUTE_COUNT];
    for (size_t index = 0; index < EK_ROUTE_COUNT; index++) paths[index] = ek_routes[index].path;
    ek_fail(error, EK_NOT_FOUND, NULL, "There is no route \"%.100s\".", path);
    return ek_suggest_name(error, path, paths, EK_ROUTE_COUNT);
}

static const char *allowed_methods(ek_exchange *exchange) {
    const ek_route *route = exchange->route;
    snprintf(exchange->header_text, sizeof exchange->header_text, "GET, HEAD, %s%sOPTIONS",
             route->post != NULL ? "POST, " : "", route->remove != NULL ? "DELETE, " : "");
    ek_reply_header(exchange, "Allow", exchange->header_text);
    return exchange->header_text;
}

static void handle_options(ek_exchange *exchange) {
    const char *methods = allowed_methods(exchange);
    if (exchange->allowed_origin != NULL) {
        ek_reply_header(exchange, "Access-Control-Allow-Methods", methods);
        ek_reply_header(exchange, "Access-Control-Allow-Headers", "Authorization, Content-Type, Accept, X-Request-Id");
        ek_reply_header(exchange, "Access-Control-Max-Age", "600");
    }
    ek_reply(exchange, MHD_HTTP_NO_CONTENT, NULL);
}

static ek_handler *handler_of(const ek_exchange *exchange) {
    const char *method = exchange->method;
    if (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0) return exchange->route->get;
    if (strcmp(method, "POST") == 0) return exchange->route->post;
    if (strcmp(method, "DELETE") == 0) return exchange->route->remove;
    return strcmp(method, "OPTIONS") == 0 ? handle_options : NULL;
}

bool ek_route_admit(ek_exchange *exchange, ek_error *error) {
    const ek_access *access = &exchange->service->access;
    for (const ek_route *route = ek_routes; route < ek_routes + EK_ROUTE_COUNT && exchange->route == NULL; route++)
        if (matches(route->path, exchange)) exchange->route = route;
    ek_access_note_origin(access, exchange);
    bool is_guarded = exchange->route != NULL ? (exchange->route->needs & EK_GUARDED) != 0
                                              : strncasecmp(exchange->path, "/v1", 3) == 0;
    if (is_guarded && !ek_access_check(access, exchange, error)) return false;
    if (exchange->route == NULL) return fail_no_route(exchange->path, error);
    return handler_of(exchange) != NULL || ek_fail(error, EK_WRONG_METHOD, NULL, "%s takes %s, and not %s.",
                                                   exchange->route->path, allowed_methods(exchange), exchange->method);
}

void ek_route_handle(ek_exchange *exchange) {
    const ek_service *service = exchange->service;
    ek_handler *handle = handler_of(exchange);
    unsigned needs = handle == handle_options ? 0 : exchange->route->needs;
    if ((needs & EK_DEFERRED) && service->is_draining) {
        ek_error error;
        ek_fail_draining(&error);
        ek_reply_problem(exchange, &error);
    } else if ((needs & EK_STORED) && service->jobs == NULL) {
        ek_reply_problem(exchange, &service->why_no_jobs);
    } else {
        handle(exchange);
    }
}
