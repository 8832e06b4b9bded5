#include "http/transport/lingering.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/budget.h"

static const double LINGER_SECONDS = 5;

void ek_linger(ek_lingering *lingering, int socket) {
    int duplicate = lingering->count < EK_MAX_LINGERING ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (duplicate < 0) return;
    lingering->entries[lingering->count].socket = duplicate;
    lingering->entries[lingering->count++].until = ek_now() + LINGER_SECONDS;
}

/* With MSG_TRUNC, TCP drops the bytes without copying them. */
static bool may_send_more(int socket) {
    enum { MAX_READS = 64 };
    char unread[1 << 16];
    ssize_t size = 1;
    for (int reads = 0; size > 0 && reads < MAX_READS; reads++)
        size = recv(socket, unread, sizeof unread, MSG_DONTWAIT | MSG_TRUNC);
    return size > 0 || (size < 0 && errno == EAGAIN);
}

void ek_drain_lingering(ek_lingering *lingering, double now) {
    for (size_t index = lingering->count; index-- > 0;) {
        if (now < lingering->entries[index].until && may_send_more(lingering->entries[index].socket)) continue;
        close(lingering->entries[index].socket);
        lingering->entries[index] = lingering->entries[--lingering->count];
    }
}
