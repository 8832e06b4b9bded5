/* The table of routes, and the handlers that it names. */
#ifndef EK_HTTP_ROUTES_H
#define EK_HTTP_ROUTES_H

#include "http/exchange.h"

typedef void ek_handler(ek_exchange *exchange);

enum {
    EK_GUARDED = 1,  /* passes the access checks */
    EK_DEFERRED = 2, /* waits for another thread, so it is refused while the server drains */
    EK_STORED = 4    /* needs the job store */
};

struct ek_route {
    const char *path; /* "{...}" stands for one segment; also the route's label in the metrics */
    unsigned needs;
    ek_handler *get, *post, *remove; /* GET serves HEAD too */
    ek_task task;                    /* for ek_handle_study */
};

enum { EK_ROUTE_COUNT = 18 };
extern const ek_route ek_routes[EK_ROUTE_COUNT];

/* From the request's head: finds its route, and says whether this client may use it with this method. */
bool ek_route_admit(ek_exchange *exchange, ek_error *error);

/* Once an admitted request is whole. */
void ek_route_handle(ek_exchange *exchange);

/* on_pool.c */
ek_handler ek_handle_study, ek_handle_game_list, ek_handle_game, ek_handle_new_job;

/* Ends all the direct work in hand with this reason. */
void ek_cancel_requests(ek_service *service, const ek_error *reason);

/* job_routes.c */
ek_handler ek_handle_job_list, ek_handle_job, ek_handle_job_deletion;

/* For a suspended exchange whose job has been checked. */
void ek_store_new_job(ek_exchange *exchange);

/* Readies the exchange's ek_job_answer, whose owner is the exchange. */
ek_job_answer *ek_expect_job_answer(ek_exchange *exchange, ek_bytes *out,
                                    void (*done)(void *exchange, const ek_error *failure));

/* events.c */
ek_handler ek_handle_job_events;

/* pages.c */
ek_handler ek_handle_health, ek_handle_readiness, ek_handle_openapi, ek_handle_asset;
bool ek_fail_draining(ek_error *error);

/* metrics.c */
ek_handler ek_handle_metrics;

#endif
