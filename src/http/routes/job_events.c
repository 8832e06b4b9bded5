#include "http/routes/job_events.h"

#include <string.h>

#include "http/response.h"
#include "http/routes/parameters.h"
#include "http/service.h"
#include "runtime/jobs/queries.h"

enum { READ_SIZE = 4096 };
static const double SECONDS_BETWEEN_EVENTS = 0.2, SECONDS_BETWEEN_HEARTBEATS = 10;
static const char content_type[] = "text/event-stream";

/* An EventSource reconnects after every stream, with the last id that it saw, until it gets a 204. */
#define LAST_EVENT_ID "ended"

typedef struct {
    ek_http_request *request;
    ek_job_reply reply;
    ek_bytes summary; /* the last one sent */
    double polled_at, written_at;
    bool is_ending;
} event_stream;

static void add_event(event_stream *stream, ek_job_status status) {
    stream->is_ending = !ek_job_is_live(status);
    ek_bytes_format(&stream->request->response.content, "event: %s\ndata: %s\n%s\n",
                    stream->is_ending ? ek_job_status_names[status] : "progress", ek_bytes_text(&stream->summary),
                    stream->is_ending ? "id: " LAST_EVENT_ID "\n" : "");
    stream->written_at = ek_now();
}

static void fetch_job(event_stream *stream, void (*done)(void *stream, const ek_error *failure)) {
    ek_http_request *request = stream->request;
    request->suspension.on_tick = NULL;
    stream->summary.size = 0;
    stream->reply = (ek_job_reply){.done = done, .owner = stream, .out = &stream->summary, .memory = &request->memory};
    ek_jobs_show(request->service->jobs, request->parameter, EK_SHOW_SUMMARY, &stream->reply);
}

/* A job that was removed at once leaves nothing to say, and a client that asks again gets its 404. */
static void on_ending_fetched(void *owner, const ek_error *failure) {
    event_stream *stream = owner;
    if (failure == NULL) add_event(stream, stream->reply.job.status);
    stream->is_ending = true;
    ek_resume(stream->request);
}

/* A heartbeat keeps a proxy from giving up, and finds out whether a client that has gone silent is still there. */
static void add_progress(event_stream *stream, ek_bytes *summary) {
    ek_bytes *last = &stream->summary;
    if (strcmp(ek_bytes_text(summary), ek_bytes_text(last)) != 0) {
        last->size = 0;
        ek_bytes_add(last, summary->data, summary->size);
        add_event(stream, EK_JOB_RUNNING);
    } else if (ek_now() - stream->written_at > SECONDS_BETWEEN_HEARTBEATS ||
               ek_poll_client(ek_http_socket(stream->request)) != EK_CLIENT_PRESENT) {
        ek_bytes_add_text(&stream->request->response.content, ":\n\n");
        stream->written_at = ek_now();
    }
}

static void poll_job(void *context) {
    event_stream *stream = context;
    ek_http_request *request = stream->request;
    if (request->service->is_draining) {
        ek_resume(request);
        return;
    }
    bool is_due = ek_now() - stream->polled_at >= SECONDS_BETWEEN_EVENTS;
    ek_bytes summary = {0};
    if (!ek_jobs_peek(request->service->jobs, request->parameter, is_due ? &summary : NULL)) {
        fetch_job(stream, on_ending_fetched);
        return;
    }
    if (!is_due) return;
    stream->polled_at = ek_now();
    if (!summary.failed) add_progress(stream, &summary);
    ek_bytes_free(&summary);
    if (request->response.content.size > 0) ek_resume(request);
}

static ssize_t read_stream(void *context, uint64_t position, char *place, size_t room) {
    (void)position;
    event_stream *stream = context;
    ek_http_request *request = stream->request;
    ek_bytes *pending = &request->response.content;
    if (pending->failed || stream->summary.failed) return MHD_CONTENT_READER_END_WITH_ERROR;
    if (pending->size == 0) {
        if (stream->is_ending || request->service->is_draining) return MHD_CONTENT_READER_END_OF_STREAM;
        request->suspension = (ek_suspension){.on_tick = poll_job, .context = stream};
        ek_suspend(request);
        return 0;
    }
    size_t size = pending->size < room ? pending->size : room;
    memcpy(place, pending->data, size);
    pending->size -= size;
    memmove(pending->data, pending->data + size, pending->size);
    request->response.size += size;
    return (ssize_t)size;
}

static bool has_seen_ending(const event_stream *stream) {
    const char *last_seen = ek_header(stream->request, "Last-Event-ID");
    return !ek_job_is_live(stream->reply.job.status) && last_seen != NULL && strcmp(last_seen, LAST_EVENT_ID) == 0;
}

static void open_stream(void *owner, const ek_error *failure) {
    event_stream *stream = owner;
    ek_http_request *request = stream->request;
    ek_http_response *response = &request->response;
    if (failure != NULL) {
        ek_respond_problem(request, failure);
    } else if (has_seen_ending(stream)) {
        ek_respond(request, MHD_HTTP_NO_CONTENT, NULL);
    } else if (strcmp(request->method, "HEAD") == 0) {
        ek_respond(request, MHD_HTTP_OK, content_type); /* the library would end even this stream with a chunk */
    } else {
        response->prepared = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, READ_SIZE, read_stream, stream, NULL);
        response->content.failed = response->prepared == NULL;
        ek_add_header(request, "X-Accel-Buffering", "no");
        ek_respond(request, MHD_HTTP_OK, content_type);
        if (response->status == MHD_HTTP_OK) add_event(stream, stream->reply.job.status);
    }
    ek_resume(request);
}

static void free_stream(void *stream) { ek_bytes_free(&((event_stream *)stream)->summary); }

void ek_handle_job_events(ek_http_request *request) {
    event_stream *stream = ek_expect_no_parameters(request) ? ek_new_handler_state(request, sizeof *stream) : NULL;
    if (stream == NULL) return;
    stream->request = request;
    request->on_close = free_stream;
    ek_suspend(request);
    fetch_job(stream, open_stream);
}
