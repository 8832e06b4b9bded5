/* `evenkeel serve`. */
#ifndef EK_HTTP_SERVER_H
#define EK_HTTP_SERVER_H

#include <stddef.h>

#include "base/error.h"
#include "runtime/cluster/options.h"

/* Text is borrowed until ek_serve returns. The caller checks the numbers' ranges, and ek_serve checks the text. */
typedef struct {
    const char *host;   /* a name or an address */
    unsigned port;      /* 0 for any free one */
    unsigned workers;   /* 1 to EK_MAX_WORKERS */
    bool simd;          /* false for --simd off */
    const char *data;   /* the job store's folder, or NULL for the user's state folder */
    double max_seconds; /* of a direct request; above 0 */
    size_t max_memory;  /* in bytes; above 0 */
    const char *token;  /* or NULL */
    bool is_public;     /* make no token, even beyond loopback */
    const char *cors;   /* origins with commas between them, or "*"; or NULL */
    ek_nats_options nats;
} ek_server_options;

/* What `evenkeel serve` does without flags. */
ek_server_options ek_server_defaults(void);

/* Serves until SIGTERM or SIGINT, and then gives true. False means that it could not start: EK_BAD_REQUEST for an
 * option that is wrong in itself, else another code. Call it once, on the main thread, before any other has started. */
bool ek_serve(const ek_server_options *options, ek_error *error);

#endif
