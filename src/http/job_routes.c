/* The job routes that put one question to the store. */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "http/parameters.h"
#include "http/routes.h"
#include "http/service.h"

enum { DEFAULT_PAGE = 50, LARGEST_PAGE = 1000 };

ek_job_answer *ek_expect_job_answer(ek_exchange *exchange, ek_bytes *out,
                                    void (*done)(void *exchange, const ek_error *failure)) {
    exchange->job.answer = (ek_job_answer){.done = done, .owner = exchange, .out = out, .memory = &exchange->memory};
    return &exchange->job.answer;
}

static void reply_with_answer(void *owner, const ek_error *failure) {
    ek_exchange *exchange = owner;
    if (failure != NULL)
        ek_reply_problem(exchange, failure);
    else if (exchange->content.size == 0 && !exchange->content.failed)
        ek_reply(exchange, MHD_HTTP_NO_CONTENT, NULL);
    else
        ek_reply(exchange, MHD_HTTP_OK, exchange->job.answer.is_csv ? EK_CSV_TYPE : EK_JSON_TYPE);
    ek_resume(exchange);
}

static ek_job_answer *await_answer(ek_exchange *exchange) {
    ek_suspend(exchange);
    return ek_expect_job_answer(exchange, &exchange->content, reply_with_answer);
}

static void reply_accepted(void *owner, const ek_error *failure) {
    ek_exchange *exchange = owner;
    if (failure != NULL) {
        ek_reply_problem(exchange, failure);
    } else {
        snprintf(exchange->header_text, sizeof exchange->header_text, "/v1/jobs/%s", exchange->job.answer.job.id);
        ek_reply_header(exchange, "Location", exchange->header_text);
        ek_reply(exchange, MHD_HTTP_ACCEPTED, EK_JSON_TYPE);
    }
    ek_resume(exchange);
}

void ek_store_new_job(ek_exchange *exchange) {
    ek_jobs_add(exchange->service->jobs, exchange->job.task, exchange->job.game, exchange->job.request,
                ek_expect_job_answer(exchange, &exchange->content, reply_accepted));
}

/* 0 for anything but a whole number from 1 to `largest`. */
static int64_t counting_number(const char *text, double largest) {
    char *end;
    double number = strtod(text, &end);
    while (*end == ' ') end++;
    bool is_valid = *end == '\0' && number >= 1 && number <= largest && number == (double)(int64_t)number;
    return is_valid ? (int64_t)number : 0;
}

static bool read_keyword(const char *field, const char *text, const char *const *keywords, size_t count, int *index,
                         ek_error *error) {
    if (text == NULL) return true;
    *index = ek_name_find(text, keywords, count);
    if (*index >= 0) return true;
    ek_fail(error, EK_BAD_REQUEST, field, "There is no %s \"%.64s\".", field, text);
    return ek_suggest_name(error, text, keywords, count);
}

static bool read_filter(ek_exchange *exchange, ek_job_filter *filter, ek_error *error) {
    enum { LIMIT, AFTER, STATUS, COUNT };
    static const char *const names[COUNT] = {"limit", "after", "status"};
    const char *values[COUNT] = {NULL};
    int status = EK_JOB_STATUS_COUNT;
    if (!ek_read_parameters(exchange, names, COUNT, values, error) ||
        !read_keyword("status", values[STATUS], ek_job_status_names, EK_JOB_STATUS_COUNT, &status, error))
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

void ek_handle_job_list(ek_exchange *exchange) {
    ek_job_filter filter;
    ek_error error;
    if (read_filter(exchange, &filter, &error))
        ek_jobs_list(exchange->service->jobs, &filter, await_answer(exchange));
    else
        ek_reply_problem(exchange, &error);
}

void ek_handle_job(ek_exchange *exchange) {
    static const char *const name = "format", *const formats[] = {[EK_FORMAT_JSON] = "json", [EK_FORMAT_CSV] = "csv"};
    const char *typed = NULL;
    int format = -1;
    ek_error error;
    if (!ek_read_parameters(exchange, &name, 1, &typed, &error) ||
        !read_keyword(name, typed, formats, 2, &format, &error)) {
        ek_reply_problem(exchange, &error);
        return;
    }
    ek_job_view view = format == EK_FORMAT_CSV                  ? EK_SHOW_CSV
                       : format < 0 && ek_prefers_csv(exchange) ? EK_SHOW_CSV_IF_ANY
                                                                : EK_SHOW_ALL;
    ek_jobs_show(exchange->service->jobs, exchange->parameter, view, await_answer(exchange));
}

void ek_handle_job_deletion(ek_exchange *exchange) {
    static const char *const name = "keep", *const answers[] = {[false] = "false", [true] = "true"};
    const char *typed = NULL;
    int keep = false;
    ek_error error;
    if (ek_read_parameters(exchange, &name, 1, &typed, &error) && read_keyword(name, typed, answers, 2, &keep, &error))
        ek_jobs_delete(exchange->service->jobs, exchange->parameter, keep, await_answer(exchange));
    else
        ek_reply_problem(exchange, &error);
}
