#include "engine/players/equilibrium/explore/fingerprint.h"

#include <endian.h>
#include <string.h>

static uint64_t scramble(uint64_t word, uint64_t factor) {
    ek_uint128 product = (ek_uint128)(word ^ factor >> 7) * factor;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Two Feistel rounds, so no step can merge two fingerprints, and each spreads the word over both halves. */
static eq_fingerprint absorb(eq_fingerprint print, uint64_t word) {
    print.low ^= word;
    print.high += scramble(print.low, 0x9e3779b97f4a7c15U);
    print.low += scramble(print.high, 0xd1342543de82ef95U);
    return print;
}

eq_fingerprint eq_fingerprint_bytes(eq_fingerprint print, const void *bytes, size_t size) {
    print = absorb(print, size);
    const char *next = bytes;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        print = absorb(print, le64toh(word));
    }
    for (word = 0; size > 0; size--) word = word << 8 | (uint8_t)next[size - 1];
    return absorb(print, word);
}

static eq_fingerprint absorb_atom(eq_fingerprint print, uint8_t kind, ek_atom atom) {
    if (kind == EK_FLAT_TEXT) return eq_fingerprint_bytes(print, atom.symbol->text, atom.symbol->length);
    return kind == EK_FLAT_NIL || kind == EK_FLAT_TABLE ? print : absorb(print, (uint64_t)atom.integer);
}

/* A view is one value and a decision at least three, so neither can pass for the other. */
static eq_fingerprint fingerprint_of(size_t side, const ek_flat *shown) {
    eq_fingerprint print = absorb((eq_fingerprint){0}, side);
    for (const ek_flat_node *node = shown->nodes; node < shown->nodes + shown->count; node++) {
        print = absorb(print, (uint64_t)node->span << 16 | (uint64_t)node->key_kind << 8 | node->kind);
        print = absorb_atom(absorb_atom(print, node->key_kind, node->key), node->kind, node->value);
    }
    return print;
}

bool eq_observe_turn(ek_instance *instance, size_t side, ek_flat *shown, eq_fingerprint *print, ek_error *error) {
    ek_flat_clear(shown);
    if (!instance->setup->game->view(instance, side, shown, error)) return false;
    if (shown->failed) return ek_fail_memory(error);
    *print = fingerprint_of(side, shown);
    return true;
}

bool eq_observe_decision(const ek_decision *decision, ek_flat *shown, eq_fingerprint *print, ek_error *error) {
    ek_flat_clear(shown);
    if (!ek_decision_flatten(decision, shown, error)) return false;
    *print = fingerprint_of(decision->side, shown);
    return true;
}
