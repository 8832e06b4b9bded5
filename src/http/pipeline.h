/* Takes each request from its first line, through its route, to its line in the log. */
#ifndef EK_HTTP_PIPELINE_H
#define EK_HTTP_PIPELINE_H

#include "http/access.h"

typedef struct {
    ek_service *service;
    const ek_access *access;
    ek_daemon daemon;
    unsigned responses_owed; /* whole requests whose responses have not been sent in full */
    char id_prefix[9];
    uint64_t requests_seen;
} ek_pipeline;

/* Fill in the first two members, and zero the rest. Takes `listener`, even on failure. Stop it through its daemon. */
bool ek_pipeline_start(ek_pipeline *pipeline, uv_loop_t *loop, int listener, ek_error *error);

#endif
