/* The routes that the loop's thread answers from what it has at hand. */
#include <stdio.h>
#include <string.h>

#include "base/version.h"
#include "http/routes.h"
#include "http/service.h"
#include "web/assets.h"

static const char content_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

void ek_handle_health(ek_exchange *exchange) {
    ek_bytes_add_text(&exchange->content, "{\"status\":\"ok\",\"version\":\"" EK_VERSION "\"}");
    ek_reply(exchange, MHD_HTTP_OK, EK_JSON_TYPE);
}

bool ek_fail_draining(ek_error *error) {
    return ek_fail(error, EK_CANCELLED, NULL,
                   "The server is shutting down, and is draining the work in hand. Try again once it is back.");
}

/* A server without its store is still ready: direct requests work. */
void ek_handle_readiness(ek_exchange *exchange) {
    if (exchange->service->is_draining) {
        ek_error error;
        ek_fail_draining(&error);
        ek_reply_problem(exchange, &error);
        return;
    }
    ek_bytes_format(&exchange->content, "{\"status\":\"ready\",\"jobs\":%s}",
                    exchange->service->jobs != NULL ? "true" : "false");
    ek_reply(exchange, MHD_HTTP_OK, EK_JSON_TYPE);
}

static void reply_with_file(ek_exchange *exchange, unsigned status, const char *type, const char *data, size_t size) {
    exchange->response = MHD_create_response_from_buffer(size, (void *)data, MHD_RESPMEM_PERSISTENT);
    exchange->content.failed = exchange->response == NULL;
    exchange->reply_size = status == MHD_HTTP_OK ? size : 0;
    ek_reply(exchange, status, type);
}

void ek_handle_openapi(ek_exchange *exchange) {
    reply_with_file(exchange, MHD_HTTP_OK, EK_JSON_TYPE, ek_openapi_json, strlen(ek_openapi_json));
}

void ek_handle_asset(ek_exchange *exchange) {
    const ek_asset *asset = ek_asset_find(exchange->path);
    if (asset == NULL) {
        ek_error error;
        ek_fail(&error, EK_NOT_FOUND, NULL, "The dashboard has no file \"%s\". Reload its page.", exchange->parameter);
        ek_reply_problem(exchange, &error);
        return;
    }
    const char *known = ek_header(exchange, "If-None-Match");
    unsigned status = known != NULL && strstr(known, asset->etag) != NULL ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
    bool compress = ek_header_weight(exchange, "Accept-Encoding", "gzip") > 0;
    /* A weak tag, since the two encodings share it. */
    snprintf(exchange->header_text, sizeof exchange->header_text, "W/%s", asset->etag);
    ek_reply_header(exchange, "ETag", exchange->header_text);
    ek_reply_header(exchange, "Vary", "Accept-Encoding");
    ek_reply_header(exchange, "Content-Security-Policy", content_policy);
    if (compress) ek_reply_header(exchange, "Content-Encoding", "gzip");
    reply_with_file(exchange, status, asset->content_type, compress ? asset->gzip : asset->data,
                    compress ? asset->gzip_size : asset->size);
}
