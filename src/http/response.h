/* Making and sending a response. */
#ifndef EK_HTTP_RESPONSE_H
#define EK_HTTP_RESPONSE_H

#include "http/request.h"

#define EK_JSON_TYPE "application/json"
#define EK_CSV_TYPE "text/csv; charset=utf-8"

/* The next five only write to the request, so the thread that has its work may call them. */

/* Responds with `content`. If there is no memory for that, the response is a problem instead. */
void ek_respond(ek_http_request *request, unsigned status, const char *content_type);
void ek_respond_problem(ek_http_request *request, const ek_error *error);

/* With bytes that last as long as the process. */
void ek_respond_static(ek_http_request *request, unsigned status, const char *content_type, const void *data,
                       size_t size);

/* After ek_respond: compresses the content, if there is the memory. */
void ek_gzip_response(ek_http_request *request);

/* Both are borrowed until the response is queued. */
void ek_add_header(ek_http_request *request, const char *name, const char *value);

/* Zeroed room that lasts as long as the request. Without memory it responds with that problem, and gives NULL. */
void *ek_new_handler_state(ek_http_request *request, size_t size);

/* Hands the response to libmicrohttpd. False means that the connection must be closed. */
bool ek_queue_response(ek_http_request *request);

/* Writes a problem straight to the socket and ends the connection, for when the library has no room left to. */
void ek_send_problem_now(ek_http_request *request, const ek_error *error);

#endif
