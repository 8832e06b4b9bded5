/* One request and what has been made of its response. A handler either responds at once, or suspends the request and
 * responds later; whoever suspended it may keep a pointer until resuming it. */
#ifndef EK_HTTP_REQUEST_H
#define EK_HTTP_REQUEST_H

#include "base/account.h"
#include "http/transport/daemon.h"
#include "http/transport/disconnect.h"
#include "study/tasks/registry.h"

enum { EK_MAX_REQUEST_ID = 64, EK_MAX_EXTRA_HEADERS = 8 };

typedef struct ek_service ek_service;

typedef struct {
    unsigned status; /* 0 until there is a response */
    const char *content_type;
    ek_bytes content;
    struct MHD_Response *prepared; /* in place of `content`, for a file or a stream */
    size_t size;                   /* for the log */
    const char *allowed_origin;
    struct {
        const char *name, *value;
    } headers[EK_MAX_EXTRA_HEADERS];
    size_t header_count;
    char header_text[64]; /* room for one header's value */
} ek_http_response;

typedef struct {
    ek_service *service;
    ek_daemon *daemon;
    struct MHD_Connection *connection;
    char id[EK_MAX_REQUEST_ID + 1];
    char method[16];
    char *path;         /* decoded, without a trailing slash */
    bool names_folder;  /* it had one */
    const char *query;  /* as it was sent, or NULL */
    char parameter[96]; /* what stood for the route's {name} */
    ek_task task;       /* on a task's route */
    ek_bytes body;
    ek_account memory; /* the body, and then the response */
    ek_arena arena;
    ek_http_response response;

    ek_suspension suspension;
    ek_disconnect_probe probe;
    bool client_left;
    void (*on_close)(void *state); /* or NULL; for a handler's state, before the arena is freed */
    void *state;
} ek_http_request;

typedef void ek_handler(ek_http_request *request);

/* Call these on the loop's thread. */

/* The first with that name, or NULL. */
const char *ek_header(const ek_http_request *request, const char *name);

int ek_http_socket(const ek_http_request *request);

/* Suspend only in a handler or a stream's reader. */
void ek_suspend(ek_http_request *request);
void ek_resume(ek_http_request *request);

#endif
