/* Read before message.c, the one part of the cluster that names the protocol version. */
#include "base/version.h"

#undef EK_PROTOCOL_VERSION
#define EK_PROTOCOL_VERSION 999
