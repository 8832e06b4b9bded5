#include "http/routes/jobs.h"

#include <stdlib.h>

#include "base/text/text.h"
#include "http/negotiation.h"
#include "http/response.h"
#include "http/routes/parameters.h"
#include "http/service.h"
#include "runtime/jobs/queries.h"
#include "wire/wire.h"

enum { DEFAULT_PAGE = 50, LARGEST_PAGE = 1000 };

static void respond_with_reply(void *owner, const ek_error *failure) {
    ek_http_request *request = owner;
    const ek_job_reply *reply = request->state;
    if (failure != NULL)
        ek_respond_problem(request, failure);
    else if (reply->out->size == 0 && !reply->out->failed)
        ek_respond(request, MHD_HTTP_NO_CONTENT, NULL);
    else
        ek_respond(request, MHD_HTTP_OK, reply->is_csv ? EK_CSV_TYPE : EK_JSON_TYPE);
    ek_resume(request);
}

/* Suspends the request until the reply comes. NULL, with a problem as the response, unless the parameters were valid.
 */
static ek_job_reply *await_reply(ek_http_request *request, bool is_valid, const ek_error *error) {
    if (!is_valid) ek_respond_problem(request, error);
    ek_job_reply *reply = is_valid ? ek_new_handler_state(request, sizeof *reply) : NULL;
    if (reply == NULL) return NULL;
    *reply = (ek_job_reply){
        .done = respond_with_reply, .owner = request, .out = &request->response.content, .memory = &request->memory};
    ek_suspend(request);
    return reply;
}

/* 0 for anything but a whole number from 1 to `largest`. */
static int64_t counting_number(const char *text, double largest) {
    char *end;
    double number = strtod(text, &end);
    while (*end == ' ') end++;
    bool is_valid = *end == '\0' && number >= 1 && number <= largest && number == (double)(int64_t)number;
    return is_valid ? (int64_t)number : 0;
}

static bool read_filter(ek_http_request *request, ek_job_filter *filter, bool *with_requests, ek_error *error) {
    enum { LIMIT, AFTER, STATUS, REQUESTS, COUNT };
    static const char *const names[COUNT] = {"limit", "after", "status", "requests"};
    const char *values[COUNT] = {NULL};
    int status = EK_JOB_STATUS_COUNT;
    if (!ek_read_parameters(request, names, COUNT, values, error) ||
        !ek_read_switch_parameter("requests", values[REQUESTS], with_requests, error) ||
        !ek_read_keyword_parameter("status", values[STATUS], ek_job_status_names, EK_JOB_STATUS_COUNT, &status, error))
        return false;
    filter->status = (ek_job_status)status;
    filter->limit = values[LIMIT] != NULL ? (unsigned)counting_number(values[LIMIT], LARGEST_PAGE) : DEFAULT_PAGE;
    filter->before = values[AFTER] != NULL ? counting_number(values[AFTER], 0x1p53) : INT64_MAX;
    if (filter->limit == 0)
        return ek_fail(error, EK_BAD_REQUEST, "limit", "limit must be a whole number from 1 to %s, not \"%.64s\".",
                       ek_grouped(LARGEST_PAGE).text, values[LIMIT]);
    return filter->before != 0 ||
           ek_fail(error, EK_BAD_REQUEST, "after", "after must be the \"next\" of the page before, not \"%.64s\".",
                   values[AFTER]);
}

void ek_handle_job_list(ek_http_request *request) {
    ek_job_filter filter;
    bool with_requests = false;
    ek_error error;
    ek_job_reply *reply = await_reply(request, read_filter(request, &filter, &with_requests, &error), &error);
    if (reply != NULL) ek_jobs_list(request->service->jobs, &filter, with_requests, reply);
}

void ek_handle_job(ek_http_request *request) {
    static const char *const name = "format", *const formats[] = {[EK_FORMAT_JSON] = "json", [EK_FORMAT_CSV] = "csv"};
    const char *typed = NULL;
    int format = -1;
    ek_error error;
    bool is_valid = ek_read_parameters(request, &name, 1, &typed, &error) &&
                    ek_read_keyword_parameter(name, typed, formats, 2, &format, &error);
    ek_job_view view = format == EK_FORMAT_CSV                 ? EK_SHOW_CSV
                       : format < 0 && ek_prefers_csv(request) ? EK_SHOW_CSV_IF_ANY
                                                               : EK_SHOW_ALL;
    ek_job_reply *reply = await_reply(request, is_valid, &error);
    if (reply != NULL) ek_jobs_show(request->service->jobs, request->parameter, view, reply);
}

void ek_handle_job_deletion(ek_http_request *request) {
    static const char *const name = "keep";
    const char *typed = NULL;
    bool keep = false;
    ek_error error;
    bool is_valid =
        ek_read_parameters(request, &name, 1, &typed, &error) && ek_read_switch_parameter(name, typed, &keep, &error);
    ek_job_reply *reply = await_reply(request, is_valid, &error);
    if (reply != NULL) ek_jobs_delete(request->service->jobs, request->parameter, keep, reply);
}
