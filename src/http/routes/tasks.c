#include "http/routes/tasks.h"

#include "http/negotiation.h"
#include "http/response.h"
#include "http/routes/pool_work.h"
#include "runtime/decode.h"

typedef struct {
    ek_pool_work pool;
    bool prefers_csv;
    ek_format format;
} task_state;

static bool begin(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    task_state *state = work->owner;
    ek_wire_input input = ek_input_of(state->pool.request);
    input.prefers_csv = state->prefers_csv;
    ek_study_options options = ek_study_options_of(&state->pool, ek_direct_limits, work->max_seconds);
    ek_decoded decoded;
    *study = ek_decode_study(state->pool.request->task, &input, budget, &options, &decoded, error);
    if (*study != NULL) state->format = decoded.format;
    return *study != NULL;
}

static bool conclude(ek_work *work, const ek_budget *times, ek_study *study, ek_error *error) {
    task_state *state = work->owner;
    ek_http_request *request = state->pool.request;
    ek_budget budget = ek_budget_within(times, ek_direct_limits, &request->service->memory);
    const ek_result *reply = ek_study_result(study, error);
    bool is_encoded =
        reply != NULL && ek_wire_encode_result(reply, state->format, &budget, &request->response.content, error);
    if (is_encoded) ek_respond(request, MHD_HTTP_OK, state->format == EK_FORMAT_CSV ? EK_CSV_TYPE : EK_JSON_TYPE);
    ek_study_free(study);
    return is_encoded;
}

void ek_handle_task(ek_http_request *request) {
    task_state *state = ek_new_handler_state(request, sizeof *state);
    if (state == NULL) return;
    state->prefers_csv = ek_prefers_csv(request);
    state->pool.work.begin = begin;
    state->pool.work.conclude = conclude;
    ek_run_on_pool(request, &state->pool);
}
