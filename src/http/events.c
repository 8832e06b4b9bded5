/* A job's server-sent events: `progress` whenever it has changed, and last the name of its ending. The next event is
 * made only once the last has been taken, so a slow reader skips some and holds no more than one. */
#include <string.h>

#include "http/parameters.h"
#include "http/routes.h"
#include "http/service.h"

enum { READ_SIZE = 4096 };
static const double SECONDS_BETWEEN_EVENTS = 0.2, SECONDS_BETWEEN_HEARTBEATS = 10;

static void add_event(ek_exchange *exchange, const char *name) {
    ek_bytes_format(&exchange->content, "event: %s\ndata: %s\n\n", name, ek_bytes_text(&exchange->stream.summary));
    exchange->stream.written_at = ek_now();
}

static void add_stored_job(ek_exchange *exchange) {
    ek_job_status status = exchange->job.answer.job.status;
    exchange->stream.is_ending = !ek_job_is_live(status);
    add_event(exchange, exchange->stream.is_ending ? ek_job_status_names[status] : "progress");
}

static void fetch_job(ek_exchange *exchange, void (*done)(void *exchange, const ek_error *failure)) {
    exchange->on_tick = NULL;
    exchange->stream.summary.size = 0;
    ek_jobs_show(exchange->service->jobs, exchange->parameter, EK_SHOW_SUMMARY,
                 ek_expect_job_answer(exchange, &exchange->stream.summary, done));
}

/* A job that was removed at once leaves nothing to say, and a client that asks again gets its 404. */
static void on_ending_fetched(void *owner, const ek_error *failure) {
    ek_exchange *exchange = owner;
    if (failure == NULL) add_stored_job(exchange);
    exchange->stream.is_ending = true;
    ek_resume(exchange);
}

/* A heartbeat keeps a proxy from giving up, and finds out whether a client that has gone silent is still there. */
static void add_news(ek_exchange *exchange, ek_bytes *summary) {
    ek_bytes *last = &exchange->stream.summary;
    if (strcmp(ek_bytes_text(summary), ek_bytes_text(last)) != 0) {
        last->size = 0;
        ek_bytes_add(last, summary->data, summary->size);
        add_event(exchange, "progress");
    } else if (ek_now() - exchange->stream.written_at > SECONDS_BETWEEN_HEARTBEATS ||
               ek_look_at_client(exchange) != EK_CLIENT_PRESENT) {
        ek_bytes_add_text(&exchange->content, ":\n\n");
        exchange->stream.written_at = ek_now();
    }
}

static void look_for_news(ek_exchange *exchange) {
    if (exchange->service->is_draining) {
        exchange->stream.is_ending = true;
        ek_resume(exchange);
        return;
    }
    bool is_due = ek_now() - exchange->stream.looked_at >= SECONDS_BETWEEN_EVENTS;
    ek_bytes summary = {0};
    if (!ek_jobs_peek(exchange->service->jobs, exchange->parameter, is_due ? &summary : NULL)) {
        fetch_job(exchange, on_ending_fetched);
        return;
    }
    if (!is_due) return;
    exchange->stream.looked_at = ek_now();
    if (!summary.failed) add_news(exchange, &summary);
    ek_bytes_free(&summary);
    if (exchange->content.size > 0) ek_resume(exchange);
}

static ssize_t read_stream(void *context, uint64_t position, char *place, size_t room) {
    (void)position;
    ek_exchange *exchange = context;
    ek_bytes *pending = &exchange->content;
    if (pending->failed || exchange->stream.summary.failed) return MHD_CONTENT_READER_END_WITH_ERROR;
    if (pending->size == 0) {
        if (exchange->stream.is_ending || exchange->service->is_draining) return MHD_CONTENT_READER_END_OF_STREAM;
        exchange->on_tick = look_for_news;
        ek_suspend(exchange);
        return 0;
    }
    size_t size = pending->size < room ? pending->size : room;
    memcpy(place, pending->data, size);
    pending->size -= size;
    memmove(pending->data, pending->data + size, pending->size);
    exchange->reply_size += size;
    return (ssize_t)size;
}

static void open_stream(void *owner, const ek_error *failure) {
    ek_exchange *exchange = owner;
    if (failure != NULL) {
        ek_reply_problem(exchange, failure);
    } else {
        exchange->response =
            MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, READ_SIZE, read_stream, exchange, NULL);
        exchange->content.failed = exchange->response == NULL;
        add_stored_job(exchange);
        ek_reply_header(exchange, "X-Accel-Buffering", "no");
        ek_reply(exchange, MHD_HTTP_OK, "text/event-stream");
    }
    ek_resume(exchange);
}

void ek_handle_job_events(ek_exchange *exchange) {
    if (!ek_expect_no_parameters(exchange)) return;
    ek_suspend(exchange);
    fetch_job(exchange, open_stream);
}
