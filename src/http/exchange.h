/* One request and its reply. A handler either replies at once, or suspends the exchange and replies later. Nothing ends
 * a suspended exchange, not even a hang-up, so whoever suspended it may keep a pointer until resuming it. */
#ifndef EK_HTTP_EXCHANGE_H
#define EK_HTTP_EXCHANGE_H

#include <microhttpd.h>
#include <sys/queue.h>

#include "runtime/jobs/jobs.h"
#include "wire/wire.h"

#define EK_JSON_TYPE "application/json"
#define EK_CSV_TYPE "text/csv; charset=utf-8"

enum { EK_MAX_REQUEST_ID = 64, EK_MAX_EXTRA_HEADERS = 8, EK_STATUS_CLIENT_LEFT = 499 };

typedef struct ek_service ek_service;
typedef struct ek_route ek_route;

/* What is known of a client that has stopped sending. See hang_up.c. */
typedef struct {
    unsigned bytes_sent;
    double next_at;
} ek_probe;

typedef struct ek_exchange {
    ek_service *service;
    struct MHD_Connection *connection;
    enum { EK_AWAITING_HEAD, EK_AWAITING_BODY, EK_HANDLED } stage;
    double started;
    char id[EK_MAX_REQUEST_ID + 1];
    ek_account memory; /* the body, and then the reply */
    ek_arena arena;

    char method[16];
    const char *query;     /* as it was sent, or NULL */
    const ek_route *route; /* or NULL */
    char parameter[96];    /* what stood for the route's {name} */
    char *path;            /* decoded, without a trailing slash */
    const char *allowed_origin;
    ek_bytes body;
    size_t bytes_received;

    unsigned status; /* 0 until there is a reply */
    const char *content_type;
    ek_bytes content;
    struct MHD_Response *response; /* in place of `content`, for a file or a stream */
    size_t reply_size;
    struct {
        const char *name, *value;
    } headers[EK_MAX_EXTRA_HEADERS];
    size_t header_count;
    char header_text[64]; /* room for one header's value */
    bool is_refused_early, is_suspended, is_queued, client_left;

    LIST_ENTRY(ek_exchange) suspended;
    /* Called now and then while it is suspended, and may resume it. */
    void (*on_tick)(struct ek_exchange *exchange);
    ek_probe probe;
    ek_work work;

    /* What each kind of route keeps while it is suspended. */
    struct {
        ek_format format;
        bool prefers_csv;
    } study;
    struct {
        ek_job_answer answer;
        ek_task task;
        const char *game, *request;
    } job;
    struct {
        ek_bytes summary; /* the last one sent */
        double looked_at, written_at;
        bool is_ending;
    } stream;

    char target[]; /* the path as it was sent, its query, and room for `path` */
} ek_exchange;

/* Or NULL. Call it on the loop's thread. */
const char *ek_header(const ek_exchange *exchange, const char *name);

/* The weight that a header such as Accept gives to `choice`: 0 if it is not named. Of equals the first weighs most. */
double ek_header_weight(const ek_exchange *exchange, const char *name, const char *choice);
bool ek_prefers_csv(const ek_exchange *exchange);

int ek_exchange_socket(const ek_exchange *exchange);

/* The next three only write to the exchange, so the thread that has its work may call them. */

/* Replies with `content`. If there is no memory for that, the reply is a problem instead. */
void ek_reply(ek_exchange *exchange, unsigned status, const char *content_type);
void ek_reply_problem(ek_exchange *exchange, const ek_error *error);

/* Both are borrowed until the reply is queued. */
void ek_reply_header(ek_exchange *exchange, const char *name, const char *value);

/* Hands the reply to libmicrohttpd. False means that the connection must be closed. */
bool ek_queue_reply(ek_exchange *exchange);

/* Suspend only in a handler or a stream's reader. */
void ek_suspend(ek_exchange *exchange);
void ek_resume(ek_exchange *exchange);

#endif
