/* The routes that may run Lua or play games. The loop's thread only hands over the bytes: decoding, the study and
 * encoding all happen on the pool, and for a small request in one slice. */
#include "http/parameters.h"
#include "http/routes.h"
#include "http/service.h"
#include "runtime/decode.h"

typedef bool work_beginning(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error);

static ek_wire_input input_of(const ek_exchange *exchange) {
    return (ek_wire_input){.body = (const char *)exchange->body.data,
                           .body_size = exchange->body.size,
                           .query = exchange->query,
                           .prefers_csv = exchange->study.prefers_csv};
}

static ek_study_options study_options(ek_exchange *exchange, ek_limits limits, double max_seconds) {
    ek_service *service = exchange->service;
    return (ek_study_options){.limits = limits,
                              .memory = &service->memory,
                              .started = exchange->work.started,
                              .max_seconds = max_seconds,
                              .workers = service->options.workers,
                              .simd = service->options.simd};
}

/* On the pool. */

static bool begin_study(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    ek_exchange *exchange = work->owner;
    ek_wire_input input = input_of(exchange);
    ek_study_options options = study_options(exchange, ek_direct_limits, work->max_seconds);
    ek_decoded decoded;
    *study = ek_decode_study(exchange->route->task, &input, budget, &options, &decoded, error);
    if (*study != NULL) exchange->study.format = decoded.format;
    return *study != NULL;
}

static bool conclude_study(ek_work *work, const ek_budget *budget, ek_study *study, ek_error *error) {
    (void)budget;
    ek_exchange *exchange = work->owner;
    ek_format format = exchange->study.format;
    const ek_value *reply = ek_study_reply(study, error);
    bool is_encoded = reply != NULL && ek_wire_encode(exchange->route->task, reply, format,
                                                      ek_direct_limits.reply_bytes, &exchange->content, error);
    if (is_encoded) ek_reply(exchange, MHD_HTTP_OK, format == EK_FORMAT_CSV ? EK_CSV_TYPE : EK_JSON_TYPE);
    ek_study_free(study);
    return is_encoded;
}

static bool describe(ek_exchange *exchange, bool all_games, const ek_budget *times, ek_error *error) {
    ek_budget budget = *times;
    budget.limits = ek_direct_limits;
    budget.memory = &exchange->service->memory;
    ek_wire_input input = input_of(exchange);
    const char *name = exchange->parameter[0] != '\0' ? exchange->parameter : NULL;
    ek_bytes *out = &exchange->content;
    bool described =
        all_games ? ek_wire_list_games(&budget, out, error) : ek_wire_describe_game(name, &input, &budget, out, error);
    if (described) ek_reply(exchange, MHD_HTTP_OK, EK_JSON_TYPE);
    return described;
}

static bool list_games(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    (void)study;
    return describe(work->owner, true, budget, error);
}

static bool describe_game(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    (void)study;
    return describe(work->owner, false, budget, error);
}

static bool run_first_unit(ek_study *study, ek_error *error) {
    ek_unit plan;
    if (ek_study_take(study, EK_TAKE_ANY, &plan)) ek_study_run(study, &plan, 0);
    return !ek_study_ended(study) || ek_study_reply(study, error) != NULL;
}

/* A study's first unit finds the errors that decoding cannot, so a bad job is refused rather than accepted. */
static bool check_job(ek_work *work, const ek_budget *budget, ek_study **no_study, ek_error *error) {
    (void)no_study;
    ek_exchange *exchange = work->owner;
    ek_wire_input input = input_of(exchange);
    ek_study_options options = study_options(exchange, ek_job_limits, 0);
    ek_decoded decoded;
    ek_study *study = ek_decode_study(EK_TASK_IN_REQUEST, &input, budget, &options, &decoded, error);
    if (study == NULL) return false;
    bool is_sound = run_first_unit(study, error);
    if (is_sound) {
        exchange->job.task = decoded.request->task;
        exchange->job.game = ek_arena_text(&exchange->arena, decoded.request->game->name);
        exchange->job.request = ek_arena_text(&exchange->arena, decoded.portable);
    }
    ek_study_free(study);
    return is_sound && (!exchange->arena.failed || ek_fail_memory(error));
}

/* On the loop. */

static void stop_if_client_left(ek_exchange *exchange) {
    if (exchange->client_left || !ek_client_has_left(exchange)) return;
    exchange->client_left = true;
    ek_error reason;
    ek_fail(&reason, EK_CANCELLED, NULL, "The client hung up.");
    ek_scheduler_cancel(exchange->service->scheduler, &exchange->work, &reason);
}

static void on_work_done(ek_work *work) {
    ek_exchange *exchange = work->owner;
    exchange->on_tick = NULL;
    if (work->error.code != EK_OK) ek_reply_problem(exchange, &work->error);
    if (exchange->status == 0)
        ek_store_new_job(exchange); /* the one kind of work that leaves no reply */
    else
        ek_resume(exchange);
}

static void send_to_pool(ek_exchange *exchange, work_beginning *begin) {
    ek_service *service = exchange->service;
    exchange->work = (ek_work){.begin = begin,
                               .conclude = conclude_study,
                               .done = on_work_done,
                               .owner = exchange,
                               .started = ek_now(),
                               .max_seconds = service->options.max_seconds};
    exchange->on_tick = stop_if_client_left;
    ek_suspend(exchange);
    ek_scheduler_submit(service->scheduler, &exchange->work);
}

void ek_handle_study(ek_exchange *exchange) {
    exchange->study.prefers_csv = ek_prefers_csv(exchange);
    send_to_pool(exchange, begin_study);
}

void ek_handle_game_list(ek_exchange *exchange) {
    if (ek_expect_no_parameters(exchange)) send_to_pool(exchange, list_games);
}

void ek_handle_game(ek_exchange *exchange) { send_to_pool(exchange, describe_game); }

void ek_handle_new_job(ek_exchange *exchange) { send_to_pool(exchange, check_job); }

void ek_cancel_requests(ek_service *service, const ek_error *reason) {
    for (ek_exchange *exchange = LIST_FIRST(&service->daemon.suspended); exchange != NULL;
         exchange = LIST_NEXT(exchange, suspended))
        if (exchange->on_tick == stop_if_client_left) ek_scheduler_cancel(service->scheduler, &exchange->work, reason);
}
