#ifndef EK_HTTP_TRANSPORT_LINGERING_H
#define EK_HTTP_TRANSPORT_LINGERING_H

#include <stddef.h>

/* Sockets that were refused in mid-upload. Closing one at once would reset it, and the client would see a broken pipe
 * instead of the reason. So each is kept for a few seconds, and what arrives is thrown away. All zeros is none. */
enum { EK_MAX_LINGERING = 64 };
typedef struct {
    struct {
        int socket;
        double until;
    } entries[EK_MAX_LINGERING];
    size_t count;
} ek_lingering;

/* Keeps a duplicate of `socket`, if there is room. */
void ek_linger(ek_lingering *lingering, int socket);

/* Closes those that are finished or out of time at `now`. */
void ek_drain_lingering(ek_lingering *lingering, double now);

#endif
