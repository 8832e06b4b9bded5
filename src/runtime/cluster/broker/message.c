#include "runtime/cluster/broker/message.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>

#include "base/version.h"

static const char MAGIC[] = "evenkeel";

uint64_t ek_protocol_version(void) { return EK_PROTOCOL_VERSION; }

ek_name ek_server_subject(const char *server) {
    ek_name name;
    snprintf(name.text, sizeof name.text, "evenkeel.server.%s", server);
    return name;
}

ek_name ek_queue_subject(void) {
    ek_name name;
    snprintf(name.text, sizeof name.text, "evenkeel.work.%d", EK_PROTOCOL_VERSION);
    return name;
}

ek_name ek_queue_stream(void) {
    ek_name name;
    snprintf(name.text, sizeof name.text, "EVENKEEL_WORK_%d", EK_PROTOCOL_VERSION);
    return name;
}

/* FNV-1a, in the byte order of the wire. It finds accidents; the broker's credentials keep out forgers. */
static uint64_t checksum(const uint8_t *data, size_t size) {
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (size_t index = 0; index < size; index++) sum = (sum ^ data[index]) * UINT64_C(0x100000001b3);
    return htole64(sum);
}

void ek_message_begin(ek_bytes *out, ek_message_kind kind, const ek_batch_id *id) {
    static const ek_batch_id nothing;
    if (id == NULL) id = &nothing;
    out->size = 0;
    out->failed = false;
    ek_pack_text(out, MAGIC);
    ek_pack_unsigned(out, EK_PROTOCOL_VERSION);
    ek_pack_unsigned(out, kind);
    ek_pack_text(out, id->server);
    ek_pack_unsigned(out, id->job);
    ek_pack_unsigned(out, id->batch);
}

void ek_message_seal(ek_bytes *out) {
    uint64_t sum = checksum(out->data, out->size);
    ek_bytes_add(out, &sum, sizeof sum);
}

/* The id becomes part of a subject. */
static bool is_server_id(const char *text) {
    return strlen(text) == EK_SERVER_ID_LENGTH && strspn(text, "0123456789abcdef") == EK_SERVER_ID_LENGTH;
}

bool ek_message_read(const void *data, size_t size, ek_message *message) {
    uint64_t sum;
    if (size < sizeof MAGIC + sizeof sum || memcmp(data, MAGIC, sizeof MAGIC) != 0) return false;
    ek_reader reader = {.data = data, .left = size - sizeof sum};
    memcpy(&sum, reader.data + reader.left, sizeof sum);
    if (sum != checksum(reader.data, reader.left)) return false;
    ek_unpack_text(&reader);
    *message = (ek_message){.protocol = ek_unpack_unsigned(&reader)};
    uint64_t kind = ek_unpack_unsigned(&reader);
    const char *server = ek_unpack_text(&reader);
    message->id.job = ek_unpack_unsigned(&reader);
    message->id.batch = ek_unpack_unsigned(&reader);
    message->body = reader;
    if (reader.failed || kind >= EK_MESSAGE_COUNT) return false;
    message->kind = (ek_message_kind)kind;
    if (is_server_id(server))
        memcpy(message->id.server, server, sizeof message->id.server);
    else if (kind != EK_MESSAGE_HELLO && kind != EK_MESSAGE_DROPPED)
        return false;
    return message->protocol == EK_PROTOCOL_VERSION || kind == EK_MESSAGE_HELLO;
}

/* A year: far above any real time, and low enough that sums stay finite. */
static bool is_duration(double seconds) { return seconds >= 0 && seconds < 31557600; }

static void pack_bytes(ek_bytes *out, const uint8_t *data, size_t size) {
    ek_pack_unsigned(out, size);
    if (size > 0) ek_bytes_add(out, data, size);
}

/* Points into the reader's bytes. */
static const uint8_t *unpack_bytes(ek_reader *reader, size_t *size) {
    uint64_t length = ek_unpack_unsigned(reader);
    reader->failed |= length > reader->left;
    *size = reader->failed ? 0 : (size_t)length;
    const uint8_t *data = reader->data;
    reader->data += *size;
    reader->left -= *size;
    return data;
}

size_t ek_packed_unit_size(const ek_unit *unit) {
    enum { MAX_NUMBERS_BYTES = 5 * 10 };
    return MAX_NUMBERS_BYTES + unit->description_size;
}

void ek_batch_pack(const ek_batch *batch, ek_bytes *out) {
    ek_pack_real(out, batch->seconds);
    for (const ek_unit *unit = batch->units; unit < batch->units + batch->count; unit++) {
        ek_pack_unsigned(out, unit->kind);
        ek_pack_unsigned(out, unit->trial);
        ek_pack_unsigned(out, unit->first);
        ek_pack_unsigned(out, unit->count);
        pack_bytes(out, unit->description, unit->description_size);
    }
}

bool ek_batch_unpack(ek_reader *reader, ek_batch *batch) {
    batch->seconds = ek_unpack_real(reader);
    for (batch->count = 0; reader->left > 0 && !reader->failed; batch->count++) {
        uint64_t kind = ek_unpack_unsigned(reader);
        if (batch->count == EK_MAX_BATCH_UNITS || (kind != EK_UNIT_TRIAL && kind != EK_UNIT_BLOCKS)) return false;
        ek_unit *unit = &batch->units[batch->count];
        *unit = (ek_unit){.kind = (ek_unit_kind)kind};
        unit->trial = ek_unpack_unsigned(reader);
        unit->first = ek_unpack_unsigned(reader);
        unit->count = ek_unpack_unsigned(reader);
        unit->description = unpack_bytes(reader, &unit->description_size);
    }
    return !reader->failed && batch->count > 0 && is_duration(batch->seconds);
}

void ek_outcome_pack(const ek_outcome *outcome, ek_bytes *out) {
    ek_pack_real(out, outcome->seconds);
    ek_pack_text(out, outcome->failure);
    pack_bytes(out, outcome->result, outcome->size);
}

bool ek_outcome_unpack(ek_reader *reader, ek_outcome *outcome) {
    outcome->seconds = ek_unpack_real(reader);
    outcome->failure = ek_unpack_text(reader);
    outcome->result = unpack_bytes(reader, &outcome->size);
    return !reader->failed && is_duration(outcome->seconds);
}
