/* The value of --nats, read here rather than by libnats, whose complaints quote the text and so can show a password. */
#ifndef EK_RUNTIME_CLUSTER_BROKER_ADDRESS_H
#define EK_RUNTIME_CLUSTER_BROKER_ADDRESS_H

#include "base/error.h"

enum { EK_MAX_BROKERS = 16 };

typedef struct {
    const char *urls[EK_MAX_BROKERS]; /* for libnats: with their credentials, percent-decoded */
    int count;
    const char *shown; /* all of them, without credentials */
    bool has_credentials, wants_tls;
} ek_broker_address;

/* Reads [nats://|tls://][user:password@|token@]host[:port], or several with commas between them, each after the first
 * with its scheme. The text lives in `arena`. An error never quotes `text`. */
bool ek_read_broker_address(const char *text, ek_arena *arena, ek_broker_address *address, ek_error *error);

/* libnats puts a secret into JSON as it stands, so some characters cannot be sent. */
bool ek_check_broker_secret(const char *secret, const char *flag, ek_error *error);

#endif
