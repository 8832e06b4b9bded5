/* POST /v1/jobs: the request is checked on the pool, and then stored. */
#ifndef EK_HTTP_ROUTES_NEW_JOB_H
#define EK_HTTP_ROUTES_NEW_JOB_H

#include "http/request.h"

ek_handler ek_handle_new_job;

#endif
