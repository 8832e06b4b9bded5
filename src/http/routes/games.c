#include "http/routes/games.h"

#include "http/negotiation.h"
#include "http/response.h"
#include "http/routes/parameters.h"
#include "http/routes/pool_work.h"

typedef struct {
    ek_pool_work pool;
    bool lists_all, accepts_gzip;
} games_state;

static bool describe(ek_work *work, const ek_budget *times, ek_study **no_study, ek_error *error) {
    (void)no_study;
    games_state *state = work->owner;
    ek_http_request *request = state->pool.request;
    ek_budget budget = ek_budget_within(times, ek_direct_limits, &request->service->memory);
    ek_wire_input input = ek_input_of(request);
    const char *name = request->parameter[0] != '\0' ? request->parameter : NULL;
    ek_bytes *out = &request->response.content;
    if (!(state->lists_all ? ek_wire_list_games(&budget, out, error)
                           : ek_wire_describe_game(name, &input, &budget, out, error)))
        return false;
    ek_add_header(request, "Vary", "Accept-Encoding");
    ek_respond(request, MHD_HTTP_OK, EK_JSON_TYPE);
    if (state->accepts_gzip) ek_gzip_response(request);
    return true;
}

static void describe_on_pool(ek_http_request *request, bool lists_all) {
    games_state *state = ek_new_handler_state(request, sizeof *state);
    if (state == NULL) return;
    state->lists_all = lists_all;
    state->accepts_gzip = ek_accepts_gzip(request);
    state->pool.work.begin = describe;
    ek_run_on_pool(request, &state->pool);
}

void ek_handle_game_list(ek_http_request *request) {
    if (ek_expect_no_parameters(request)) describe_on_pool(request, true);
}

void ek_handle_game(ek_http_request *request) { describe_on_pool(request, false); }
