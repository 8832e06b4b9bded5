#include "http/exchange.h"

#include <stdlib.h>
#include <string.h>

#include "http/hang_up.h"
#include "http/service.h"

const char *ek_header(const ek_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

double ek_header_weight(const ek_exchange *exchange, const char *name, const char *choice) {
    const char *header = ek_header(exchange, name);
    size_t choice_length = strlen(choice);
    for (const char *item = header; item != NULL && *item != '\0'; item += strcspn(item, ",")) {
        item += strspn(item, ", \t");
        if (strcspn(item, ",; \t") != choice_length || strncasecmp(item, choice, choice_length) != 0) continue;
        const char *quality = memmem(item, strcspn(item, ","), "q=", 2);
        return (quality != NULL ? strtod(quality + 2, NULL) : 1) * (1 - 1e-9 * (double)(item - header));
    }
    return 0;
}

bool ek_prefers_csv(const ek_exchange *exchange) {
    return ek_header_weight(exchange, "Accept", "text/csv") > ek_header_weight(exchange, "Accept", EK_JSON_TYPE);
}

int ek_exchange_socket(const ek_exchange *exchange) {
    return MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

void ek_reply_header(ek_exchange *exchange, const char *name, const char *value) {
    if (exchange->header_count == EK_MAX_EXTRA_HEADERS) return;
    exchange->headers[exchange->header_count].name = name;
    exchange->headers[exchange->header_count++].value = value;
}

static void release_request(ek_exchange *exchange) {
    ek_bytes_free(&exchange->body);
    ek_account_close(&exchange->memory);
}

void ek_reply_problem(ek_exchange *exchange, const ek_error *error) {
    release_request(exchange);
    ek_bytes_free(&exchange->content);
    ek_wire_problem(error, &exchange->content);
    ek_bytes_add_byte(&exchange->content, '\n');
    exchange->status = (unsigned)ek_error_http_status(error->code);
    exchange->content_type = "application/problem+json";
    if (exchange->status == MHD_HTTP_SERVICE_UNAVAILABLE)
        ek_reply_header(exchange, "Retry-After", error->code == EK_STORE_FAILED ? "30" : "1");
    if (exchange->status == MHD_HTTP_UNAUTHORIZED)
        ek_reply_header(exchange, "WWW-Authenticate", "Bearer realm=\"evenkeel\"");
}

void ek_reply(ek_exchange *exchange, unsigned status, const char *content_type) {
    ek_bytes *content = &exchange->content;
    release_request(exchange);
    if (content_type != NULL && strcmp(content_type, EK_JSON_TYPE) == 0 && content->size > 0 &&
        content->data[content->size - 1] != '\n')
        ek_bytes_add_byte(content, '\n');
    ek_error error;
    if (content->failed
            ? ek_fail_memory(&error)
            : content->size <= EK_UNCHARGED_BYTES || ek_account_charge(&exchange->memory, content->size, &error)) {
        exchange->status = status;
        exchange->content_type = content_type;
    } else {
        ek_reply_problem(exchange, &error);
    }
}

static bool add_headers(const ek_exchange *exchange, struct MHD_Response *response) {
    const char *origin = exchange->allowed_origin;
    const struct {
        const char *name, *value;
    } usual[] = {
        {"Content-Type", exchange->content_type},
        {"X-Request-Id", exchange->id},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", exchange->response == NULL ? "no-store" : "no-cache"},
        {"Access-Control-Allow-Origin", origin},
        {"Access-Control-Expose-Headers", origin != NULL ? "Location, Retry-After, X-Request-Id" : NULL},
        {"Vary", origin != NULL ? "Origin" : NULL},
    };
    bool added = true;
    for (size_t index = 0; index < sizeof usual / sizeof *usual; index++)
        if (usual[index].value != NULL)
            added &= MHD_add_response_header(response, usual[index].name, usual[index].value) == MHD_YES;
    for (size_t index = 0; index < exchange->header_count; index++)
        added &=
            MHD_add_response_header(response, exchange->headers[index].name, exchange->headers[index].value) == MHD_YES;
    return added;
}

bool ek_queue_reply(ek_exchange *exchange) {
    struct MHD_Response *response = exchange->response;
    if (response == NULL) {
        exchange->reply_size = exchange->content.size;
        response =
            MHD_create_response_from_buffer(exchange->content.size, exchange->content.data, MHD_RESPMEM_PERSISTENT);
    }
    if (response == NULL) return false;
    exchange->is_queued = !exchange->client_left && add_headers(exchange, response) && ek_finish_probing(exchange) &&
                          MHD_queue_response(exchange->connection, exchange->status, response) == MHD_YES;
    MHD_destroy_response(response);
    exchange->response = NULL;
    return exchange->is_queued;
}

void ek_suspend(ek_exchange *exchange) {
    exchange->is_suspended = true;
    MHD_suspend_connection(exchange->connection);
    LIST_INSERT_HEAD(&exchange->service->daemon.suspended, exchange, suspended);
    ek_daemon_keep_watch(&exchange->service->daemon);
}

void ek_resume(ek_exchange *exchange) {
    exchange->is_suspended = false;
    exchange->on_tick = NULL;
    LIST_REMOVE(exchange, suspended);
    MHD_resume_connection(exchange->connection);
    ek_daemon_run_soon(&exchange->service->daemon);
}
