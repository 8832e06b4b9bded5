#include "http/routes/files.h"

#include <stdio.h>

#include "http/manual/manual.h"
#include "http/negotiation.h"
#include "http/response.h"

static const char content_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static void respond_with_file(ek_http_request *request, const ek_asset *file) {
    ek_http_response *response = &request->response;
    unsigned status = ek_client_has_version(request, file->etag) ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
    bool compress = ek_accepts_gzip(request);
    /* A weak tag, since the two encodings share it. */
    snprintf(response->header_text, sizeof response->header_text, "W/%s", file->etag);
    ek_add_header(request, "ETag", response->header_text);
    ek_add_header(request, "Vary", "Accept-Encoding");
    ek_add_header(request, "Content-Security-Policy", content_policy);
    if (compress) ek_add_header(request, "Content-Encoding", "gzip");
    ek_respond_static(request, status, file->content_type, compress ? file->gzip : file->data,
                      compress ? file->gzip_size : file->size);
}

void ek_handle_openapi(ek_http_request *request) { respond_with_file(request, ek_openapi_file()); }

void ek_handle_asset(ek_http_request *request) {
    const ek_asset *file = ek_asset_find(request->path);
    if (file != NULL) {
        respond_with_file(request, file);
        return;
    }
    ek_error error;
    ek_fail(&error, EK_NOT_FOUND, NULL, "The dashboard has no file \"%s\". Reload its page.", request->parameter);
    ek_respond_problem(request, &error);
}

/* The manual's links are relative, so that they hold under a proxy's prefix. A page's address must fit them. */
void ek_handle_manual(ek_http_request *request) {
    ek_error error;
    bool is_index = request->parameter[0] == '\0';
    const ek_asset *file = ek_manual_find(is_index ? "index" : request->parameter, &error);
    if (file == NULL) {
        ek_respond_problem(request, &error);
    } else if (is_index != request->names_folder) {
        ek_add_header(request, "Location",
                      is_index ? "manual/" : ek_arena_format(&request->arena, "../%s", request->parameter));
        ek_respond(request, MHD_HTTP_MOVED_PERMANENTLY, NULL);
    } else {
        respond_with_file(request, file);
    }
}
