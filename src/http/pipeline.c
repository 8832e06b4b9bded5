#include "http/pipeline.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "http/response.h"
#include "http/router.h"
#include "http/service.h"
#include "http/transport/listener.h"
#include "runtime/identifier.h"
#include "wire/wire.h"

/* How much of a refused upload of unknown length is read, so that its sender gets to see the refusal. */
enum { MAX_DISCARDED = 64 * EK_MAX_BODY };
enum { STATUS_CLIENT_LEFT = 499 };

/* A request, with what only this file needs of it. */
typedef struct {
    ek_http_request request;
    ek_pipeline *pipeline;
    const ek_route *route; /* or NULL */
    enum { AWAITING_HEAD, AWAITING_BODY, HANDLED } stage;
    double started;
    size_t bytes_received;
    bool is_refused_early, is_sent;
    char target[]; /* the path as it was sent, its query, and room for the decoded path */
} transaction;

static void refuse_head(transaction *self, ek_error_code code) {
    ek_error error;
    ek_fail(&error, code, NULL,
            "The request's URL and headers are over the limit of %d KiB. Send a large request as the body of a POST.",
            EK_MAX_HEAD_BYTES >> 10);
    ek_send_problem_now(&self->request, &error);
    self->is_sent = true;
}

static void *open_transaction(void *context, const char *target, struct MHD_Connection *connection) {
    ek_pipeline *pipeline = context;
    size_t size = strlen(target) + 1;
    transaction *self = malloc(sizeof *self + 2 * size);
    if (self == NULL) return NULL;
    *self = (transaction){.pipeline = pipeline, .started = ek_now()};
    self->request = (ek_http_request){.service = pipeline->service,
                                      .daemon = &pipeline->daemon,
                                      .connection = connection,
                                      .method = "-",
                                      .path = &self->target[size],
                                      .memory = ek_account_open(&(ek_budget){.memory = &pipeline->service->memory},
                                                                SIZE_MAX, "This request or its reply")};
    memcpy(self->target, target, size);
    char *mark = strchr(self->target, '?');
    if (mark != NULL) {
        *mark = '\0';
        self->request.query = mark + 1;
        /* Hides the query from the library, which would go on to split it in this same buffer of its own. We need
         * none of that, and past a few hundred names it runs out of room and never answers. */
        ((char *)target)[mark + 1 - self->target] = '\0';
    }
    if (size > EK_MAX_HEAD_BYTES) refuse_head(self, EK_URL_TOO_LONG);
    return self;
}

/* Drops any scheme and host, and doubled and trailing slashes. A NUL would hide what follows it. */
static void decode_path(const char *sent, ek_http_request *request) {
    char *path = request->path, *end = path;
    const char *authority = *sent != '/' ? strstr(sent, "://") : NULL;
    if (authority != NULL) sent = strchr(authority + 3, '/') != NULL ? strchr(authority + 3, '/') : "/";
    memcpy(path, sent, strlen(sent) + 1);
    size_t length = MHD_http_unescape(path);
    for (size_t index = 0; index < length; index++)
        if (path[index] != '/' || end == path || end[-1] != '/') *end++ = path[index] != '\0' ? path[index] : '?';
    request->names_folder = end > path + 1 && end[-1] == '/';
    end[-request->names_folder] = '\0';
}

/* A proxy's own id is kept, so that one id runs through both logs. */
static void choose_id(ek_pipeline *pipeline, ek_http_request *request) {
    static const char safe[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_.";
    const char *given = ek_header(request, "X-Request-Id");
    size_t length = given != NULL ? strspn(given, safe) : 0;
    if (length > 0 && length <= EK_MAX_REQUEST_ID && given[length] == '\0')
        memcpy(request->id, given, length + 1);
    else
        snprintf(request->id, sizeof request->id, "%s-%06llu", pipeline->id_prefix,
                 (unsigned long long)++pipeline->requests_seen);
}

static bool fail_too_large(ek_error *error) {
    return ek_fail(error, EK_TOO_LARGE, NULL, "The request's body is over the limit of 1 MiB (1,048,576 bytes).");
}

/* Besides the bytes, the library keeps a record for each header and cookie, and a copy of the cookies. */
static size_t head_bytes(const ek_http_request *request) {
    enum { RECORD_BYTES = 64 };
    const char *cookies = ek_header(request, "Cookie");
    int records = MHD_get_connection_values(request->connection, MHD_HEADER_KIND | MHD_COOKIE_KIND, NULL, NULL);
    return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size +
           RECORD_BYTES * (size_t)records + (cookies != NULL ? strlen(cookies) : 0);
}

static bool send_response(transaction *self) {
    self->is_sent = ek_queue_response(&self->request);
    return self->is_sent;
}

/* The next three give false to close the connection. */

/* A response at this stage closes it too, so a refusal waits for the body unless that is large or not yet sent. */
static bool take_head(transaction *self, const char *method) {
    ek_http_request *request = &self->request;
    self->stage = AWAITING_BODY;
    snprintf(request->method, sizeof request->method, "%s", method);
    choose_id(self->pipeline, request);
    if (!self->is_sent && head_bytes(request) > EK_MAX_HEAD_BYTES)
        refuse_head(self,
                    request->path - self->target > EK_MAX_HEAD_BYTES / 2 ? EK_URL_TOO_LONG : EK_HEADERS_TOO_LARGE);
    if (self->is_sent) return false;
    decode_path(self->target, request);
    self->route = ek_route_find(request);
    const char *length = ek_header(request, "Content-Length");
    bool is_too_large = length != NULL && strtoull(length, NULL, 10) > EK_MAX_BODY;
    ek_error error;
    if (ek_route_admit(self->route, self->pipeline->access, request, &error) &&
        (!is_too_large || fail_too_large(&error)))
        return true;
    ek_respond_problem(request, &error);
    self->is_refused_early = is_too_large || ek_header(request, "Expect") != NULL;
    return !self->is_refused_early || send_response(self);
}

static bool take_chunk(transaction *self, const char *chunk, size_t size) {
    ek_http_request *request = &self->request;
    self->bytes_received += size;
    if (request->response.status != 0) return self->bytes_received <= MAX_DISCARDED;
    ek_error error;
    if (self->bytes_received > EK_MAX_BODY ? fail_too_large(&error)
                                           : ek_account_charge(&request->memory, size, &error)) {
        ek_connections_note_body(&request->daemon->connections, ek_http_socket(request), size);
        ek_bytes_add(&request->body, chunk, size);
        if (!request->body.failed) return true;
        ek_fail_memory(&error);
    }
    ek_respond_problem(request, &error);
    return true;
}

/* At the body's end, and again after each resumption. */
static bool take_end(transaction *self) {
    ek_http_request *request = &self->request;
    if (self->stage == AWAITING_BODY) {
        self->stage = HANDLED;
        self->pipeline->responses_owed++;
        ek_connections_note_request(&request->daemon->connections, ek_http_socket(request));
        if (request->response.status == 0) ek_route_handle(self->route, request);
    }
    return request->suspension.is_active || send_response(self);
}

static enum MHD_Result step_transaction(void *unused, struct MHD_Connection *connection, const char *path,
                                        const char *method, const char *version, const char *chunk, size_t *chunk_size,
                                        void **state) {
    (void)unused, (void)connection, (void)path, (void)version;
    transaction *self = *state;
    size_t size = *chunk_size;
    if (self == NULL) return MHD_NO;
    if (self->stage == AWAITING_HEAD) return take_head(self, method) ? MHD_YES : MHD_NO;
    *chunk_size = 0;
    return (size > 0 ? take_chunk(self, chunk, size) : take_end(self)) ? MHD_YES : MHD_NO;
}

/* Keeps a client's text to one plain word of the line. */
static const char *as_word(const char *text, char *word, size_t size) {
    char *end = word;
    for (; *text != '\0' && end + sizeof "%00" < word + size; text++) {
        unsigned char letter = (unsigned char)*text;
        if (letter > ' ' && letter < 0x7f && strchr("\"=\\", letter) == NULL)
            *end++ = *text;
        else
            end += snprintf(end, sizeof "%00", "%%%02X", letter);
    }
    *end = '\0';
    return word;
}

/* Broken HTTP gets a response of the library's own. */
static unsigned status_sent(const transaction *self) {
    if (self->is_sent) return self->request.response.status;
    const union MHD_ConnectionInfo *sent =
        MHD_get_connection_info(self->request.connection, MHD_CONNECTION_INFO_HTTP_STATUS);
    return sent != NULL && sent->http_status >= MHD_HTTP_BAD_REQUEST ? sent->http_status : STATUS_CLIENT_LEFT;
}

/* The query is left out: it may be a whole script, or a token sent the wrong way. */
static void record(transaction *self) {
    ek_http_request *request = &self->request;
    unsigned status = status_sent(self);
    double seconds = ek_now() - self->started;
    if (request->id[0] == '\0') choose_id(self->pipeline, request);
    char method[sizeof request->method], path[200], client[INET6_ADDRSTRLEN];
    const union MHD_ConnectionInfo *peer =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    uint64_t microseconds = (uint64_t)(seconds * 1e6);
    ek_log_line(request->service->log, "id=%s client=%s method=%s path=%s status=%u bytes=%zu ms=%llu.%03u",
                request->id, ek_address_text(peer->client_addr, client),
                as_word(request->method, method, sizeof method), as_word(self->target, path, sizeof path), status,
                self->is_sent ? request->response.size : 0, (unsigned long long)(microseconds / 1000),
                (unsigned)(microseconds % 1000));
    ek_metrics_count(&request->service->metrics, ek_route_label(self->route), status, seconds);
}

static void close_transaction(void *unused, struct MHD_Connection *connection, void **state,
                              enum MHD_RequestTerminationCode ending) {
    (void)unused, (void)connection;
    transaction *self = *state;
    if (self == NULL) return;
    *state = NULL;
    ek_http_request *request = &self->request;
    self->pipeline->responses_owed -= self->stage == HANDLED;
    ek_connections_await_request(&request->daemon->connections, ek_http_socket(request));
    if (self->is_refused_early && ending == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        ek_daemon_linger(request->daemon, ek_http_socket(request));
    record(self);
    if (request->on_close != NULL) request->on_close(request->state);
    if (request->response.prepared != NULL) MHD_destroy_response(request->response.prepared); /* it was never queued */
    ek_bytes_free(&request->body);
    ek_bytes_free(&request->response.content);
    ek_arena_free(&request->arena);
    ek_account_close(&request->memory);
    free(self);
}

bool ek_pipeline_start(ek_pipeline *pipeline, uv_loop_t *loop, int listener, ek_error *error) {
    ek_daemon_callbacks callbacks = {open_transaction, step_transaction, close_transaction, pipeline};
    if (ek_random_identifier(pipeline->id_prefix, sizeof pipeline->id_prefix - 1, error))
        return ek_daemon_start(&pipeline->daemon, loop, listener, &callbacks, pipeline->service->log, error);
    close(listener);
    return false;
}
