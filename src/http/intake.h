/* libmicrohttpd's three callbacks for a request, from its first line to its log line. */
#ifndef EK_HTTP_INTAKE_H
#define EK_HTTP_INTAKE_H

#include <microhttpd.h>

/* Gives the new ek_exchange, which the other two find in `*state`. */
void *ek_intake_open(void *service, const char *target, struct MHD_Connection *connection);

/* Called with the head, with each piece of the body, at the body's end, and again after each resumption. */
enum MHD_Result ek_intake_step(void *unused, struct MHD_Connection *connection, const char *path, const char *method,
                               const char *version, const char *piece, size_t *piece_size, void **state);

void ek_intake_close(void *unused, struct MHD_Connection *connection, void **state,
                     enum MHD_RequestTerminationCode ending);

#endif
