#include "http/routes/new_job.h"

#include <stdio.h>

#include "http/response.h"
#include "http/routes/pool_work.h"
#include "runtime/decode.h"
#include "runtime/jobs/queries.h"
#include "runtime/jobs/validation.h"

typedef struct {
    ek_pool_work pool;
    ek_task task;
    const char *game, *portable;
    ek_job_reply reply;
} new_job_state;

static bool validate(ek_work *work, const ek_budget *budget, ek_study **no_study, ek_error *error) {
    (void)no_study;
    new_job_state *state = work->owner;
    ek_arena *arena = &state->pool.request->arena;
    ek_wire_input input = ek_input_of(state->pool.request);
    ek_study_options options = ek_study_options_of(&state->pool, ek_job_limits, 0);
    ek_decoded decoded;
    ek_study *study = ek_decode_study(EK_TASK_IN_REQUEST, &input, budget, &options, &decoded, error);
    bool is_sound = study != NULL && ek_validate_job(study, budget, error);
    if (is_sound) {
        state->task = decoded.request->task;
        state->game = ek_arena_text(arena, decoded.request->game->name);
        state->portable = ek_arena_text(arena, decoded.portable);
    }
    ek_study_free(study);
    return is_sound && (!arena->failed || ek_fail_memory(error));
}

static void on_stored(void *owner, const ek_error *failure) {
    new_job_state *state = owner;
    ek_http_request *request = state->pool.request;
    ek_http_response *response = &request->response;
    if (failure != NULL) {
        ek_respond_problem(request, failure);
    } else {
        snprintf(response->header_text, sizeof response->header_text, "/v1/jobs/%s", state->reply.job.id);
        ek_add_header(request, "Location", response->header_text);
        ek_respond(request, MHD_HTTP_ACCEPTED, EK_JSON_TYPE);
    }
    ek_resume(request);
}

static void store(ek_http_request *request) {
    new_job_state *state = request->state;
    state->reply = (ek_job_reply){
        .done = on_stored, .owner = state, .out = &request->response.content, .memory = &request->memory};
    ek_jobs_add(request->service->jobs, state->task, state->game, state->portable, &state->reply);
}

void ek_handle_new_job(ek_http_request *request) {
    new_job_state *state = ek_new_handler_state(request, sizeof *state);
    if (state == NULL) return;
    state->pool.work.begin = validate;
    state->pool.on_success = store;
    ek_run_on_pool(request, &state->pool);
}
