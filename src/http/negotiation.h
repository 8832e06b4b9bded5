/* What a request's headers say about formats, codings and cached copies (RFC 9110). Call these on the loop's thread. */
#ifndef EK_HTTP_NEGOTIATION_H
#define EK_HTTP_NEGOTIATION_H

#include "http/request.h"

bool ek_prefers_csv(const ek_http_request *request);
bool ek_accepts_gzip(const ek_http_request *request);

/* By If-None-Match. `etag` has its double quotes. */
bool ek_client_has_version(const ek_http_request *request, const char *etag);

/* Refuses a compressed body, whether or not the request says so. */
bool ek_check_body_encoding(const ek_http_request *request, ek_error *error);

#endif
