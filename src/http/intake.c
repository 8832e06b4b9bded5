#include "http/intake.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "http/listener.h"
#include "http/routes.h"
#include "http/service.h"

/* How much of a refused upload of unknown length is read, so that its sender gets to see the refusal. */
enum { MAX_DISCARDED = 64 * EK_MAX_BODY };

void *ek_intake_open(void *service, const char *target, struct MHD_Connection *connection) {
    size_t size = strlen(target) + 1;
    ek_exchange *exchange = malloc(sizeof *exchange + 2 * size);
    if (exchange == NULL) return NULL;
    *exchange = (ek_exchange){.service = service, .connection = connection, .started = ek_now(), .method = "-"};
    exchange->memory =
        ek_account_open(&(ek_budget){.memory = &exchange->service->memory}, SIZE_MAX, "This request or its reply");
    memcpy(exchange->target, target, size);
    exchange->path = &exchange->target[size];
    char *mark = strchr(exchange->target, '?');
    if (mark != NULL) {
        *mark = '\0';
        exchange->query = mark + 1;
        /* Hides the query from the library, which would go on to split it in this same buffer of its own. We need
         * none of that, and past a few hundred names it runs out of room and never answers. */
        ((char *)target)[exchange->query - exchange->target] = '\0';
    }
    return exchange;
}

/* Decodes the path, and drops any scheme and host, and doubled and trailing slashes. A NUL would hide what follows it.
 */
static void tidy_path(ek_exchange *exchange) {
    char *path = exchange->path, *end = path;
    const char *sent = exchange->target, *authority = *sent != '/' ? strstr(sent, "://") : NULL;
    if (authority != NULL) sent = strchr(authority + 3, '/') != NULL ? strchr(authority + 3, '/') : "/";
    memcpy(path, sent, strlen(sent) + 1);
    size_t length = MHD_http_unescape(path);
    for (size_t index = 0; index < length; index++)
        if (path[index] != '/' || end == path || end[-1] != '/') *end++ = path[index] != '\0' ? path[index] : '?';
    if (end > path + 1 && end[-1] == '/') end--;
    *end = '\0';
}

/* A proxy's own id is kept, so that one id runs through both logs. */
static void choose_id(ek_exchange *exchange) {
    static const char safe[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_.";
    ek_daemon *daemon = &exchange->service->daemon;
    const char *given = ek_header(exchange, "X-Request-Id");
    size_t length = given != NULL ? strspn(given, safe) : 0;
    if (length > 0 && length <= EK_MAX_REQUEST_ID && given[length] == '\0')
        memcpy(exchange->id, given, length + 1);
    else
        snprintf(exchange->id, sizeof exchange->id, "%s-%06llu", daemon->id_prefix,
                 (unsigned long long)++daemon->requests_seen);
}

static bool fail_too_large(ek_error *error) {
    return ek_fail(error, EK_TOO_LARGE, NULL, "The request's body is over the limit of 1 MiB (1,048,576 bytes).");
}

/* A reply at this stage closes the connection, so a refusal waits for the body unless that is large or not yet sent. */
static enum MHD_Result take_head(ek_exchange *exchange, const char *method) {
    exchange->stage = EK_AWAITING_BODY;
    snprintf(exchange->method, sizeof exchange->method, "%s", method);
    choose_id(exchange);
    tidy_path(exchange);
    const char *length = ek_header(exchange, "Content-Length");
    bool is_too_large = length != NULL && strtoull(length, NULL, 10) > EK_MAX_BODY;
    ek_error error;
    if (ek_route_admit(exchange, &error) && (!is_too_large || fail_too_large(&error))) return MHD_YES;
    ek_reply_problem(exchange, &error);
    exchange->is_refused_early = is_too_large || ek_header(exchange, "Expect") != NULL;
    return !exchange->is_refused_early || ek_queue_reply(exchange) ? MHD_YES : MHD_NO;
}

static enum MHD_Result take_piece(ek_exchange *exchange, const char *piece, size_t size) {
    exchange->bytes_received += size;
    if (exchange->status != 0) return exchange->bytes_received <= MAX_DISCARDED ? MHD_YES : MHD_NO;
    ek_error error;
    if (exchange->bytes_received > EK_MAX_BODY ? fail_too_large(&error)
                                               : ek_account_charge(&exchange->memory, size, &error)) {
        ek_request_grew(&exchange->service->daemon.connections, ek_exchange_socket(exchange), size);
        ek_bytes_add(&exchange->body, piece, size);
        if (!exchange->body.failed) return MHD_YES;
        ek_fail_memory(&error);
    }
    ek_reply_problem(exchange, &error);
    return MHD_YES;
}

enum MHD_Result ek_intake_step(void *unused, struct MHD_Connection *connection, const char *path, const char *method,
                               const char *version, const char *piece, size_t *piece_size, void **state) {
    (void)unused, (void)connection, (void)path, (void)version;
    ek_exchange *exchange = *state;
    if (exchange == NULL) return MHD_NO;
    if (exchange->stage == EK_AWAITING_HEAD) return take_head(exchange, method);
    if (*piece_size > 0) {
        size_t size = *piece_size;
        *piece_size = 0;
        return take_piece(exchange, piece, size);
    }
    if (exchange->stage == EK_AWAITING_BODY) {
        exchange->stage = EK_HANDLED;
        exchange->service->daemon.replies_owed++;
        ek_request_arrived(&exchange->service->daemon.connections, ek_exchange_socket(exchange));
        if (exchange->status == 0) ek_route_handle(exchange);
    }
    return exchange->is_suspended || ek_queue_reply(exchange) ? MHD_YES : MHD_NO;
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

/* Broken HTTP gets a reply of the library's own. */
static unsigned status_sent(const ek_exchange *exchange) {
    if (exchange->is_queued) return exchange->status;
    const union MHD_ConnectionInfo *sent =
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_HTTP_STATUS);
    return sent != NULL && sent->http_status >= MHD_HTTP_BAD_REQUEST ? sent->http_status : EK_STATUS_CLIENT_LEFT;
}

/* The query is left out: it may be a whole script, or a token sent the wrong way. */
static void record(ek_exchange *exchange) {
    unsigned status = status_sent(exchange);
    double seconds = ek_now() - exchange->started;
    if (exchange->id[0] == '\0') choose_id(exchange);
    char method[sizeof exchange->method], path[200], client[INET6_ADDRSTRLEN];
    const union MHD_ConnectionInfo *peer =
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    uint64_t microseconds = (uint64_t)(seconds * 1e6);
    ek_log_line(exchange->service->log, "id=%s client=%s method=%s path=%s status=%u bytes=%zu ms=%llu.%03u",
                exchange->id, ek_address_text(peer->client_addr, client),
                as_word(exchange->method, method, sizeof method), as_word(exchange->target, path, sizeof path), status,
                exchange->is_queued ? exchange->reply_size : 0, (unsigned long long)(microseconds / 1000),
                (unsigned)(microseconds % 1000));
    ek_metrics_count(&exchange->service->metrics, exchange->route, status, seconds);
}

void ek_intake_close(void *unused, struct MHD_Connection *connection, void **state,
                     enum MHD_RequestTerminationCode ending) {
    (void)unused, (void)connection;
    ek_exchange *exchange = *state;
    if (exchange == NULL) return;
    *state = NULL;
    ek_daemon *daemon = &exchange->service->daemon;
    daemon->replies_owed -= exchange->stage == EK_HANDLED;
    ek_request_awaited(&daemon->connections, ek_exchange_socket(exchange));
    if (exchange->is_refused_early && ending == MHD_REQUEST_TERMINATED_COMPLETED_OK) {
        ek_linger(&daemon->lingering, ek_exchange_socket(exchange));
        ek_daemon_keep_watch(daemon);
    }
    record(exchange);
    ek_bytes_free(&exchange->body);
    ek_bytes_free(&exchange->content);
    if (exchange->response != NULL) MHD_destroy_response(exchange->response); /* the client left before it was queued */
    ek_bytes_free(&exchange->stream.summary);
    ek_arena_free(&exchange->arena);
    ek_account_close(&exchange->memory);
    free(exchange);
}
