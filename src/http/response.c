#include "http/response.h"

#include <string.h>
#include <sys/socket.h>
#include <zlib.h>

#include "runtime/store/store.h"
#include "wire/wire.h"

void ek_add_header(ek_http_request *request, const char *name, const char *value) {
    if (request->response.header_count == EK_MAX_EXTRA_HEADERS) return;
    request->response.headers[request->response.header_count].name = name;
    request->response.headers[request->response.header_count++].value = value;
}

static void release_body(ek_http_request *request) {
    ek_bytes_free(&request->body);
    ek_account_close(&request->memory);
}

void ek_respond_problem(ek_http_request *request, const ek_error *error) {
    release_body(request);
    ek_bytes_free(&request->response.content);
    ek_wire_problem(error, &request->response.content);
    ek_bytes_add_byte(&request->response.content, '\n');
    request->response.status = (unsigned)ek_error_http_status(error->code);
    request->response.content_type = "application/problem+json";
    if (request->response.status == MHD_HTTP_SERVICE_UNAVAILABLE)
        ek_add_header(request, "Retry-After", error->code == EK_STORE_FAILED ? "30" : "1");
    if (request->response.status == MHD_HTTP_UNAUTHORIZED)
        ek_add_header(request, "WWW-Authenticate", "Bearer realm=\"evenkeel\"");
    if (error->code == EK_UNSUPPORTED_ENCODING) ek_add_header(request, "Accept-Encoding", "identity");
}

void ek_respond(ek_http_request *request, unsigned status, const char *content_type) {
    ek_bytes *content = &request->response.content;
    release_body(request);
    if (content_type != NULL && strcmp(content_type, EK_JSON_TYPE) == 0 && content->size > 0 &&
        content->data[content->size - 1] != '\n')
        ek_bytes_add_byte(content, '\n');
    ek_error error;
    if (content->failed
            ? ek_fail_memory(&error)
            : content->size <= EK_UNCHARGED_BYTES || ek_account_charge(&request->memory, content->size, &error)) {
        request->response.status = status;
        request->response.content_type = content_type;
    } else {
        ek_respond_problem(request, &error);
    }
}

void ek_respond_static(ek_http_request *request, unsigned status, const char *content_type, const void *data,
                       size_t size) {
    ek_http_response *response = &request->response;
    response->prepared = MHD_create_response_from_buffer(size, (void *)data, MHD_RESPMEM_PERSISTENT);
    response->content.failed = response->prepared == NULL;
    response->size = status == MHD_HTTP_OK ? size : 0;
    ek_respond(request, status, content_type);
}

void ek_gzip_response(ek_http_request *request) {
    enum { GZIP_WINDOW = MAX_WBITS + 16, MEMORY_LEVEL = 8 };
    ek_bytes *content = &request->response.content, packed = {0};
    z_stream stream = {.next_in = content->data, .avail_in = (uInt)content->size};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) return;
    stream.avail_out = (uInt)deflateBound(&stream, content->size);
    stream.next_out = ek_bytes_room(&packed, stream.avail_out);
    if (stream.next_out != NULL && deflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out < content->size) {
        memcpy(content->data, packed.data, stream.total_out);
        content->size = stream.total_out;
        ek_add_header(request, "Content-Encoding", "gzip");
    }
    deflateEnd(&stream);
    ek_bytes_free(&packed);
}

void *ek_new_handler_state(ek_http_request *request, size_t size) {
    request->state = ek_arena_alloc(&request->arena, 1, size);
    if (request->state == NULL) {
        ek_error error;
        ek_fail_memory(&error);
        ek_respond_problem(request, &error);
    }
    return request->state;
}

static bool add_headers(const ek_http_request *request, struct MHD_Response *response) {
    const char *origin = request->response.allowed_origin;
    const struct {
        const char *name, *value;
    } usual[] = {
        {"Content-Type", request->response.content_type},
        {"X-Request-Id", request->id},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", request->response.prepared == NULL ? "no-store" : "no-cache"},
        {"Access-Control-Allow-Origin", origin},
        {"Access-Control-Expose-Headers", origin != NULL ? "Location, Retry-After, X-Request-Id" : NULL},
        {"Vary", origin != NULL ? "Origin" : NULL},
    };
    bool added = true;
    for (size_t index = 0; index < sizeof usual / sizeof *usual; index++)
        if (usual[index].value != NULL)
            added &= MHD_add_response_header(response, usual[index].name, usual[index].value) == MHD_YES;
    for (size_t index = 0; index < request->response.header_count; index++)
        added &= MHD_add_response_header(response, request->response.headers[index].name,
                                         request->response.headers[index].value) == MHD_YES;
    return added;
}

bool ek_queue_response(ek_http_request *request) {
    struct MHD_Response *response = request->response.prepared;
    if (response == NULL) {
        request->response.size = request->response.content.size;
        response = MHD_create_response_from_buffer(request->response.content.size, request->response.content.data,
                                                   MHD_RESPMEM_PERSISTENT);
    }
    if (response == NULL) return false;
    unsigned status = request->response.status;
    bool is_queued = !request->client_left && add_headers(request, response) &&
                     ek_finish_probing(ek_http_socket(request), &request->probe, status) &&
                     MHD_queue_response(request->connection, status, response) == MHD_YES;
    MHD_destroy_response(response);
    request->response.prepared = NULL;
    return is_queued;
}

void ek_send_problem_now(ek_http_request *request, const ek_error *error) {
    ek_http_response *response = &request->response;
    ek_respond_problem(request, error);
    response->size = response->content.size;
    ek_bytes text = {0};
    ek_bytes_format(&text, "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %zu\r\n\r\n%s",
                    response->status, MHD_get_reason_phrase_for(response->status), response->content_type,
                    response->size, ek_bytes_text(&response->content));
    if (!text.failed) send(ek_http_socket(request), text.data, text.size, MSG_DONTWAIT | MSG_NOSIGNAL);
    ek_bytes_free(&text);
    shutdown(ek_http_socket(request), SHUT_WR);
    ek_daemon_linger(request->daemon, ek_http_socket(request));
}
