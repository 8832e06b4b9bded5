/* The manual as HTML, and the OpenAPI document, inside the program. Any thread may ask; the results are static. */
#ifndef EK_HTTP_MANUAL_MANUAL_H
#define EK_HTTP_MANUAL_MANUAL_H

#include "base/error.h"
#include "web/assets.h"

/* A page may also go by its source's name, or by none of its extensions: jobs.html, jobs.md or jobs. */
const ek_asset *ek_manual_find(const char *name, ek_error *error);

const ek_asset *ek_openapi_file(void);

#endif
