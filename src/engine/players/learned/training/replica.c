#include "engine/players/learned/training/replica.h"

bool learned_replica_copy(learned_replica *copy, const learned_replica *replica) {
    *copy = *replica;
    copy->halfway = copy->mean = (learned_network){0};
    return learned_network_copy(&copy->network, &replica->network) &&
           (replica->halfway.capacity == 0 || learned_network_copy(&copy->halfway, &replica->halfway)) &&
           (replica->mean.capacity == 0 || learned_network_copy(&copy->mean, &replica->mean));
}

void learned_replica_free(learned_replica *replica) {
    learned_network_free(&replica->network);
    learned_network_free(&replica->halfway);
    learned_network_free(&replica->mean);
    *replica = (learned_replica){0};
}

size_t learned_replica_bytes(const learned_replica *replica) {
    return learned_network_bytes(&replica->network) + learned_network_bytes(&replica->halfway) +
           learned_network_bytes(&replica->mean);
}

static void pack_moments(const learned_moments *moments, ek_bytes *out) {
    ek_pack_real(out, moments->count);
    ek_pack_real(out, moments->sum);
    ek_pack_real(out, moments->sum_of_squares);
}

static void pack_optional(const learned_network *network, ek_bytes *out) {
    ek_pack_unsigned(out, network->capacity > 0);
    if (network->capacity > 0) learned_network_pack(network, out);
}

void learned_replica_pack(const learned_replica *replica, ek_bytes *out) {
    ek_pack_unsigned(out, replica->scales.batches);
    ek_pack_unsigned(out, replica->scales.tick);
    ek_pack_unsigned(out, replica->scales.is_contested);
    ek_pack_real(out, replica->scales.advantage_square);
    ek_pack_real(out, replica->scales.points);
    ek_pack_real(out, replica->scales.points_square);
    for (size_t step = 0; step <= LEARNED_CURVE_STEPS; step++) ek_pack_real(out, replica->curve[step]);
    pack_moments(&replica->gain, out);
    pack_moments(&replica->rewards, out);
    learned_network_pack(&replica->network, out);
    pack_optional(&replica->halfway, out);
    pack_optional(&replica->mean, out);
}

static double unpack_finite(ek_reader *reader) {
    double number = ek_unpack_real(reader);
    reader->failed |= !(number > -1e30 && number < 1e30);
    return number;
}

static void unpack_moments(ek_reader *reader, learned_moments *moments) {
    moments->count = unpack_finite(reader);
    moments->sum = unpack_finite(reader);
    moments->sum_of_squares = unpack_finite(reader);
}

static bool unpack_optional(ek_reader *reader, learned_network *network) {
    return ek_unpack_unsigned(reader) == 0 || learned_network_unpack(reader, network);
}

bool learned_replica_unpack(ek_reader *reader, learned_replica *replica) {
    replica->scales.batches = ek_unpack_unsigned(reader);
    replica->scales.tick = ek_unpack_unsigned(reader);
    replica->scales.is_contested = ek_unpack_unsigned(reader) != 0;
    replica->scales.advantage_square = unpack_finite(reader);
    replica->scales.points = unpack_finite(reader);
    replica->scales.points_square = unpack_finite(reader);
    for (size_t step = 0; step <= LEARNED_CURVE_STEPS; step++) replica->curve[step] = unpack_finite(reader);
    unpack_moments(reader, &replica->gain);
    unpack_moments(reader, &replica->rewards);
    return learned_network_unpack(reader, &replica->network) && unpack_optional(reader, &replica->halfway) &&
           unpack_optional(reader, &replica->mean) && !reader->failed;
}
