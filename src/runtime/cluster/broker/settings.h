/* From the --nats flags to libnats' options. */
#ifndef EK_RUNTIME_CLUSTER_BROKER_SETTINGS_H
#define EK_RUNTIME_CLUSTER_BROKER_SETTINGS_H

#include <nats/nats.h>

#include "runtime/cluster/broker/address.h"
#include "runtime/cluster/options.h"

/* The first flag that is given besides --nats itself, or NULL. */
const char *ek_first_nats_extra(const ek_nats_options *nats);

/* Sets the brokers, the credentials and TLS. A flag that is wrong in itself, or names a file that cannot be used, gives
 * EK_BAD_REQUEST. */
bool ek_apply_nats_flags(const ek_nats_options *nats, const ek_broker_address *address, natsOptions *options,
                         ek_error *error);

#endif
