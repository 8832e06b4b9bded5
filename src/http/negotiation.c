#include "http/negotiation.h"

#include <stdlib.h>
#include <string.h>

/* How a list such as Accept ranks one thing, which several of its items may cover. */
typedef struct {
    const char *header;
    const char *const *names; /* those that cover it, the most specific first; it ends in NULL */
    size_t name, position;    /* of the most specific item that was found */
    double weight;            /* 0 if none was */
    size_t items_seen;
} rank;

static double weight_of(const char *item) {
    for (const char *end = item + strcspn(item, ","); (item += strcspn(item, ",;")) < end;) {
        item += 1 + strspn(item + 1, " \t");
        if (strncasecmp(item, "q=", 2) == 0) return strtod(item + 2, NULL);
    }
    return 1;
}

/* A list may be spread over several lines. */
static enum MHD_Result read_line(void *context, enum MHD_ValueKind kind, const char *header, const char *line) {
    (void)kind;
    rank *self = context;
    if (line == NULL || strcasecmp(header, self->header) != 0) return MHD_YES;
    for (const char *item = line; *(item += strspn(item, ", \t")) != '\0';
         item += strcspn(item, ","), self->items_seen++) {
        size_t length = strcspn(item, ",; \t");
        for (size_t name = 0; name < self->name && self->names[name] != NULL; name++) {
            if (strlen(self->names[name]) != length || strncasecmp(item, self->names[name], length) != 0) continue;
            self->name = name;
            self->position = self->items_seen;
            self->weight = weight_of(item);
        }
    }
    return MHD_YES;
}

static rank rank_in(const ek_http_request *request, const char *header, const char *const *names) {
    rank found = {.header = header, .names = names, .name = SIZE_MAX};
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, read_line, &found);
    return found;
}

#define RANK(request, header, ...) rank_in(request, header, (const char *const[]){__VA_ARGS__, NULL})

/* Of equal weights, the more specific item wins, and then the earlier. */
bool ek_prefers_csv(const ek_http_request *request) {
    rank csv = RANK(request, "Accept", "text/csv", "text/*", "*/*");
    if (!(csv.weight > 0)) return false;
    rank json = RANK(request, "Accept", "application/json", "application/*", "*/*");
    if (csv.weight != json.weight) return csv.weight > json.weight;
    return csv.name != json.name ? csv.name < json.name : csv.position < json.position;
}

bool ek_accepts_gzip(const ek_http_request *request) {
    return RANK(request, "Accept-Encoding", "gzip", "x-gzip", "*").weight > 0;
}

bool ek_client_has_version(const ek_http_request *request, const char *etag) {
    const char *known = ek_header(request, "If-None-Match");
    return known != NULL && (strstr(known, etag) != NULL || RANK(request, "If-None-Match", "*").weight > 0);
}

/* Some clients put a character set in Content-Encoding, so only the codings that compress are refused. */
bool ek_check_body_encoding(const ek_http_request *request, ek_error *error) {
    const ek_bytes *body = &request->body;
    bool is_compressed =
        body->size > 0 &&
        ((body->size > 1 && memcmp(body->data, "\x1f\x8b", 2) == 0) ||
         RANK(request, "Content-Encoding", "gzip", "x-gzip", "deflate", "br", "zstd", "compress").weight > 0);
    return !is_compressed || ek_fail(error, EK_UNSUPPORTED_ENCODING, NULL,
                                     "The request's body is compressed. Send it as it is, without Content-Encoding.");
}
