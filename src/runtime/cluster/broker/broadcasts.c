#include "runtime/cluster/broker/broadcasts.h"

#include <inttypes.h>
#include <string.h>

#include "base/version.h"

enum { MAX_BROADCASTS_AT_ONCE = 1024 };

static void log_mismatch(const ek_broker *broker, uint64_t protocol, const char *release) {
    bool is_server = broker->role == EK_AS_SERVER;
    ek_log_line(broker->log,
                "event=engine_mismatch detail=\"A %s has protocol version %" PRIu64 " (release %.*s), and this %s has "
                "protocol version %" PRIu64 " (release %s). They cannot work together, so the worker takes no work "
                "from the server. Run the same release on both.\"",
                is_server ? "worker" : "server", protocol, (int)strspn(release, "0123456789."), release,
                is_server ? "server" : "worker", ek_protocol_version(), EK_VERSION);
}

ek_broadcasts ek_broker_read_broadcasts(ek_broker *broker) {
    ek_broadcasts heard = {0};
    bool owes_answer = false;
    natsMsg *received;
    for (int count = 0;
         count < MAX_BROADCASTS_AT_ONCE && natsSubscription_NextMsg(&received, broker->broadcasts, 0) == NATS_OK;
         count++) {
        ek_message message;
        if (!ek_read_nats_message(received, &message) || message.kind != EK_MESSAGE_HELLO) {
            heard.others++;
        } else if (message.protocol == ek_protocol_version()) {
            heard.hellos++;
        } else {
            heard.mismatches++;
            log_mismatch(broker, message.protocol, ek_unpack_text(&message.body));
            owes_answer |= ek_unpack_unsigned(&message.body) == 0;
        }
        natsMsg_Destroy(received);
    }
    if (owes_answer) ek_broker_send_hello(broker, true);
    return heard;
}
