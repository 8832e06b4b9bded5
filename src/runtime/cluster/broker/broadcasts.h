/* The messages that are sent to all servers, or to all workers. */
#ifndef EK_RUNTIME_CLUSTER_BROKER_BROADCASTS_H
#define EK_RUNTIME_CLUSTER_BROKER_BROADCASTS_H

#include "runtime/cluster/broker/connection.h"

typedef struct {
    unsigned hellos, mismatches; /* of this protocol version, and of another */
    unsigned others;
} ek_broadcasts;

/* Reads what has been said to all of this role. A hello of another protocol version is logged and answered, so that
 * both sides can say why they do not work together. */
ek_broadcasts ek_broker_read_broadcasts(ek_broker *broker);

#endif
