/* Every task's own route. */
#ifndef EK_HTTP_ROUTES_TASKS_H
#define EK_HTTP_ROUTES_TASKS_H

#include "http/request.h"

ek_handler ek_handle_task;

#endif
