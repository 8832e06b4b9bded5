#include "http/routes/pool_work.h"

#include "http/response.h"

static void cancel(void *context, const ek_error *reason) {
    ek_pool_work *state = context;
    ek_scheduler_cancel(state->request->service->scheduler, &state->work, reason);
}

static void cancel_if_client_left(void *context) {
    ek_http_request *request = ((ek_pool_work *)context)->request;
    if (request->client_left || !ek_client_has_left(ek_http_socket(request), &request->probe)) return;
    request->client_left = true;
    ek_error reason;
    ek_fail(&reason, EK_CANCELLED, NULL, "The client hung up.");
    cancel(context, &reason);
}

static void on_work_done(ek_work *work) {
    ek_pool_work *state = work->owner;
    ek_http_request *request = state->request;
    request->suspension.on_tick = NULL;
    request->suspension.on_cancel = NULL;
    if (work->error.code != EK_OK) ek_respond_problem(request, &work->error);
    if (work->error.code == EK_OK && state->on_success != NULL)
        state->on_success(request);
    else
        ek_resume(request);
}

void ek_run_on_pool(ek_http_request *request, ek_pool_work *state) {
    state->request = request;
    state->work.done = on_work_done;
    state->work.owner = state;
    state->work.started = ek_now();
    state->work.max_seconds = request->service->options.max_seconds;
    request->suspension = (ek_suspension){.on_tick = cancel_if_client_left, .on_cancel = cancel, .context = state};
    ek_suspend(request);
    ek_scheduler_submit(request->service->scheduler, &state->work);
}

ek_wire_input ek_input_of(const ek_http_request *request) {
    return (ek_wire_input){
        .body = (const char *)request->body.data, .body_size = request->body.size, .query = request->query};
}

ek_study_options ek_study_options_of(const ek_pool_work *state, ek_limits limits, double max_seconds) {
    ek_service *service = state->request->service;
    return (ek_study_options){.limits = limits,
                              .memory = &service->memory,
                              .started = state->work.started,
                              .max_seconds = max_seconds,
                              .workers = service->options.workers,
                              .simd = service->options.simd};
}
