/* The files inside the program: the OpenAPI document, the dashboard and the manual. */
#ifndef EK_HTTP_ROUTES_FILES_H
#define EK_HTTP_ROUTES_FILES_H

#include "http/request.h"

ek_handler ek_handle_openapi, ek_handle_asset, ek_handle_manual;

#endif
