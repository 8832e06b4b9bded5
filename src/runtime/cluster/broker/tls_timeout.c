#include "runtime/cluster/broker/tls_timeout.h"

#include <openssl/ssl.h>
#include <sys/socket.h>

static struct timeval timeout;
static _Thread_local bool has_timed_out;

/* The limits bind only while the socket blocks, which it stops doing after the handshake. */
static void on_handshake_step(const SSL *session, int step, int result) {
    if (step & SSL_CB_HANDSHAKE_START) {
        setsockopt(SSL_get_fd(session), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
        setsockopt(SSL_get_fd(session), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    }
    if (step == SSL_CB_CONNECT_EXIT) has_timed_out = result < 0 && BIO_should_retry(SSL_get_rbio(session));
}

static void on_new_session(void *session, void *data, CRYPTO_EX_DATA *slots, int index, long number, void *context) {
    (void)data, (void)slots, (void)index, (void)number, (void)context;
    SSL_set_info_callback(session, on_handshake_step);
}

/* OpenSSL calls the constructor of an index of extra data for every session that anyone makes. */
bool ek_limit_tls_handshakes(int milliseconds, ek_error *error) {
    timeout = (struct timeval){.tv_sec = milliseconds / 1000, .tv_usec = milliseconds % 1000 * 1000};
    return SSL_get_ex_new_index(0, NULL, on_new_session, NULL, NULL) >= 0 || ek_fail_memory(error);
}

bool ek_tls_handshake_timed_out(void) { return has_timed_out; }
