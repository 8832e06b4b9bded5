/* libnats does its TLS handshakes on a blocking socket, outside its own time limits and with the connection's lock
 * held. It offers no way to that socket, but OpenSSL does. */
#ifndef EK_RUNTIME_CLUSTER_BROKER_TLS_TIMEOUT_H
#define EK_RUNTIME_CLUSTER_BROKER_TLS_TIMEOUT_H

#include "base/error.h"

/* From now on, a handshake of this process fails once the peer has been silent for this long. Call it once. */
bool ek_limit_tls_handshakes(int milliseconds, ek_error *error);

/* Whether that is how the calling thread's last handshake ended. */
bool ek_tls_handshake_timed_out(void);

#endif
