/* The job routes that are one query of the store. */
#ifndef EK_HTTP_ROUTES_JOBS_H
#define EK_HTTP_ROUTES_JOBS_H

#include "http/request.h"

ek_handler ek_handle_job_list, ek_handle_job, ek_handle_job_deletion;

#endif
