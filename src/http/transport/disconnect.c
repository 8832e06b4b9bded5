/* A client that has hung up and one that has only shut its sending side (as `nc -N` does) look the same until something
 * is written to them: the first answers with a reset. Every reply starts with "HTTP/1.1 ", so those bytes can be sent
 * early, one at a time. If the client is still there, we finish that status line ourselves, and libmicrohttpd's own
 * becomes the value of a header. */
#include "http/transport/disconnect.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>

#include "base/budget.h"

static const char reply_start[] = "HTTP/1.1 ";
static const double FIRST_PROBE_GAP = 0.125;

ek_client_state ek_poll_client(int socket) {
    struct pollfd client = {.fd = socket, .events = POLLRDHUP};
    if (poll(&client, 1, 0) <= 0) return EK_CLIENT_PRESENT;
    return client.revents & (POLLERR | POLLHUP) ? EK_CLIENT_GONE : EK_CLIENT_SILENT;
}

static bool send_now(int socket, const char *text, size_t length) {
    return send(socket, text, length, MSG_DONTWAIT | MSG_NOSIGNAL) == (ssize_t)length;
}

/* The gaps double, so that nine bytes last for half a minute. */
bool ek_client_has_left(int socket, ek_disconnect_probe *probe) {
    ek_client_state state = ek_poll_client(socket);
    if (state == EK_CLIENT_SILENT && reply_start[probe->bytes_sent] != '\0' && ek_now() >= probe->next_at) {
        probe->next_at = ek_now() + FIRST_PROBE_GAP * (1 << probe->bytes_sent);
        probe->bytes_sent += send_now(socket, &reply_start[probe->bytes_sent], 1);
        state = ek_poll_client(socket);
    }
    return state == EK_CLIENT_GONE;
}

bool ek_finish_probing(int socket, const ek_disconnect_probe *probe, unsigned status) {
    if (probe->bytes_sent == 0) return true;
    char rest[128];
    int length = snprintf(rest, sizeof rest, "%s%u %s\r\nX-Status-Line: ", &reply_start[probe->bytes_sent], status,
                          MHD_get_reason_phrase_for(status));
    return send_now(socket, rest, (size_t)length);
}
