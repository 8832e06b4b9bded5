/* Who may ask. A token keeps out strangers on the network. The other checks keep out web pages, which a browser will
 * happily aim at a server on its own machine: by their Origin, and by Host when they point their own name at it. */
#ifndef EK_HTTP_ACCESS_H
#define EK_HTTP_ACCESS_H

#include "http/request.h"
#include "http/server.h"

typedef struct {
    const char *token;   /* or NULL */
    char made_token[49]; /* empty unless the server made its own */
    bool checks_host;
    const char *host; /* --host */
    ek_arena arena;
    ek_value *origins; /* a list, from --cors */
} ek_access;

/* Checks the options, which it borrows. Free it after a failure too. */
bool ek_access_init(ek_access *access, const ek_server_options *options, bool is_loopback, ek_error *error);
void ek_access_free(ek_access *access);

/* Sets the request's `allowed_origin` if --cors names the page that sent it. */
void ek_access_note_origin(const ek_access *access, ek_http_request *request);

/* For a guarded route, after ek_access_note_origin. A browser's OPTIONS carries no token, and needs none. */
bool ek_access_check(const ek_access *access, const ek_http_request *request, ek_error *error);

#endif
