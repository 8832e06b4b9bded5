/* A job's server-sent events: `progress` whenever it has changed, and last the name of its ending. The next event is
 * made only once the last has been taken, so a slow reader skips some and holds no more than one. */
#ifndef EK_HTTP_ROUTES_JOB_EVENTS_H
#define EK_HTTP_ROUTES_JOB_EVENTS_H

#include "http/request.h"

ek_handler ek_handle_job_events;

#endif
