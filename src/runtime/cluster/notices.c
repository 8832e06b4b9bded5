/* What a link says to, and hears from, all of the other role. */
#include <inttypes.h>
#include <string.h>

#include "base/version.h"
#include "runtime/cluster/link.h"

enum { MOST_NOTICES_AT_ONCE = 1024 };

void ek_link_say_hello(ek_link *link, bool is_answer) {
    ek_bytes hello = {0};
    ek_message_begin(&hello, EK_SAY_HELLO, NULL);
    ek_pack_text(&hello, EK_VERSION);
    ek_pack_unsigned(&hello, is_answer);
    ek_link_send(link, link->role == EK_AS_SERVER ? EK_ALL_WORKERS : EK_ALL_SERVERS, &hello);
    ek_bytes_free(&hello);
}

static void log_mismatch(const ek_link *link, uint64_t engine, const char *release) {
    bool is_server = link->role == EK_AS_SERVER;
    ek_log_line(link->log,
                "event=engine_mismatch detail=\"A %s has engine version %" PRIu64 " (release %.*s), and this %s has "
                "engine version %" PRIu64 " (release %s). Their results would differ, so the worker takes no work "
                "from the server. Run the same release on both.\"",
                is_server ? "worker" : "server", engine, (int)strspn(release, "0123456789."), release,
                is_server ? "server" : "worker", ek_engine_version(), EK_VERSION);
}

ek_notices ek_link_hear_notices(ek_link *link) {
    ek_notices heard = {0};
    bool owes_answer = false;
    natsMsg *received;
    for (int count = 0;
         count < MOST_NOTICES_AT_ONCE && natsSubscription_NextMsg(&received, link->notices, 0) == NATS_OK; count++) {
        ek_message message;
        if (!ek_read_nats_message(received, &message) || message.kind != EK_SAY_HELLO) {
            heard.others++;
        } else if (message.engine == ek_engine_version()) {
            heard.hellos++;
        } else {
            heard.mismatches++;
            log_mismatch(link, message.engine, ek_unpack_text(&message.body));
            owes_answer |= ek_unpack_unsigned(&message.body) == 0;
        }
        natsMsg_Destroy(received);
    }
    if (owes_answer) ek_link_say_hello(link, true);
    return heard;
}
