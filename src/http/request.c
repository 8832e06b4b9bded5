#include "http/request.h"

const char *ek_header(const ek_http_request *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

int ek_http_socket(const ek_http_request *request) { return ek_connection_socket(request->connection); }

void ek_suspend(ek_http_request *request) {
    ek_daemon_suspend(request->daemon, request->connection, &request->suspension);
}

void ek_resume(ek_http_request *request) {
    ek_daemon_resume(request->daemon, request->connection, &request->suspension);
}
