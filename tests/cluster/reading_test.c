/* The two readers of outside text: the broker's address, and messages. */
#include <stdio.h>

#include "runtime/cluster/broker/address.h"
#include "runtime/cluster/broker/message.h"
#include "support/server.h"

SERVER_SUITE(reading); /* Criterion leaks when suites that run together have different timeouts */

Test(reading, an_address_is_shown_without_its_credentials) {
    static const struct {
        const char *typed, *first_url, *shown;
    } cases[] = {
        {"broker", "nats://broker:4222", "nats://broker:4222"},
        {" NATS://a.b:1/ ", "nats://a.b:1", "nats://a.b:1"},
        {"tls://u:p@ss@[::1]:99", "tls://u:p@ss@[::1]:99", "tls://[::1]:99"},
        {"nats://u:1,2%2f%zz@a, tls://t@b", "nats://u:1,2/%zz@a:4222", "nats://a:4222,tls://b:4222"},
    };
    for (size_t index = 0; index < EK_COUNT(cases); index++) {
        ek_arena arena = {0};
        ek_broker_address address;
        ek_error error;
        cr_assert(ek_read_broker_address(cases[index].typed, &arena, &address, &error), "%s", error.detail);
        cr_assert_str_eq(address.urls[0], cases[index].first_url);
        cr_assert_str_eq(address.shown, cases[index].shown);
        ek_arena_free(&arena);
    }
}

Test(reading, a_malformed_address_is_refused) {
    const char *const *typed =
        WORDS("", "nats://", "u:p@", "a:0", "a:65536", "a:", "a,b", "a/b", "ws://a", "[::1", "a,");
    for (; *typed != NULL; typed++) {
        ek_arena arena = {0};
        ek_broker_address address;
        ek_error error;
        cr_assert_not(ek_read_broker_address(*typed, &arena, &address, &error), "%s", *typed);
        cr_assert_eq(error.code, EK_BAD_REQUEST);
        ek_arena_free(&arena);
    }
}

static ek_bytes batch_message(const char *server) {
    ek_batch_id id = {.job = 3, .batch = 300};
    snprintf(id.server, sizeof id.server, "%s", server);
    ek_bytes bytes = {0};
    ek_message_begin(&bytes, EK_MESSAGE_BATCH, &id);
    ek_batch_pack(&(ek_batch){.seconds = 1,
                              .count = 1,
                              .units = {{.kind = EK_UNIT_BLOCKS,
                                         .trial = UINT64_MAX,
                                         .description = (const uint8_t *)"a\0b",
                                         .description_size = 3}}},
                  &bytes);
    ek_message_seal(&bytes);
    return bytes;
}

Test(reading, a_message_is_read_only_while_every_bit_is_as_it_was_sent) {
    ek_bytes bytes = batch_message("0123456789abcdef");
    ek_message message;
    ek_batch batch;
    cr_assert(ek_message_read(bytes.data, bytes.size, &message) && ek_batch_unpack(&message.body, &batch));
    cr_assert(message.id.batch == 300 && batch.count == 1 && batch.units[0].trial == UINT64_MAX);
    cr_assert(batch.units[0].description_size == 3 && memcmp(batch.units[0].description, "a\0b", 3) == 0);
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        bytes.data[bit / 8] ^= 1 << bit % 8;
        cr_assert_not(ek_message_read(bytes.data, bytes.size, &message));
        bytes.data[bit / 8] ^= 1 << bit % 8;
        cr_assert_not(ek_message_read(bytes.data, bit / 8, &message));
    }
    ek_bytes_free(&bytes);
}

Test(reading, a_server_id_cannot_change_a_subject) {
    ek_bytes bytes = batch_message("0123456789abcd >");
    ek_message message;
    cr_assert_not(ek_message_read(bytes.data, bytes.size, &message));
    ek_bytes_free(&bytes);
}
