#include "engine/players/learned/network/network.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64, MAX_RARE_ROWS = NETWORK_MAX_ROWS * 3 / 4 };

static size_t row_count(const learned_network *network) { return (size_t)network->rows.count + 1; }

/* Gives `network` arrays of this capacity that hold the first `rows` of `from`, which may be itself. */
static bool allocate(learned_network *network, size_t capacity, const learned_network *from, size_t rows) {
    learned_row *weights = aligned_alloc(_Alignof(learned_row), capacity * sizeof *weights);
    learned_row_history *histories = calloc(capacity, sizeof *histories);
    if (weights == NULL || histories == NULL) {
        free(weights);
        free(histories);
        return false;
    }
    weights[0] = (learned_row){0};
    if (rows > 0) memcpy(weights, from->weights, rows * sizeof *weights);
    if (rows > 0) memcpy(histories, from->histories, rows * sizeof *histories);
    free(network->weights);
    free(network->histories);
    network->weights = weights;
    network->histories = histories;
    network->capacity = capacity;
    return true;
}

bool learned_network_open(learned_network *network) {
    *network = (learned_network){0};
    return learned_dictionary_open(&network->rows) && allocate(network, FIRST_CAPACITY, network, 0);
}

bool learned_network_copy(learned_network *copy, const learned_network *network) {
    *copy = (learned_network){0};
    return learned_dictionary_copy(&copy->rows, &network->rows) &&
           allocate(copy, network->capacity, network, row_count(network));
}

void learned_network_free(learned_network *network) {
    learned_dictionary_free(&network->rows);
    free(network->weights);
    free(network->histories);
    *network = (learned_network){0};
}

bool learned_network_blend(learned_network *mean, const learned_network *network, float share) {
    learned_network blend;
    bool copied = learned_network_copy(&blend, network);
    for (size_t row = 1; copied && row < row_count(mean) && row < row_count(network); row++) {
        const float *restrict old = mean->weights[row].units;
        float *restrict units = blend.weights[row].units;
        for (size_t unit = 0; unit < LEARNED_WIDTH; unit++) units[unit] = old[unit] + share * (units[unit] - old[unit]);
    }
    learned_network_free(mean);
    *mean = blend;
    return copied;
}

size_t learned_network_bytes(const learned_network *network) {
    if (network->capacity == 0) return 0;
    return learned_dictionary_bytes(&network->rows) +
           network->capacity * (sizeof *network->weights + sizeof *network->histories);
}

bool learned_network_look_up(const learned_network *network, const learned_feature *features, size_t count,
                             learned_term *terms) {
    const learned_dictionary rows = network->rows;
    bool found = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = learned_dictionary_find(&rows, features[i].name);
        terms[i] = (learned_term){row, features[i].weight};
        found &= row != 0;
    }
    return found;
}

/* 0 without memory. */
static uint32_t add_row(learned_network *network, uint64_t name) {
    size_t rows = row_count(network);
    if (rows == network->capacity && !allocate(network, 2 * rows, network, rows)) return 0;
    return learned_dictionary_add(&network->rows, name);
}

bool learned_network_grow(learned_network *network, const learned_feature *features, size_t count, uint64_t seed,
                          float spread, learned_term *terms) {
    for (size_t i = 0; i < count; i++) {
        size_t limit = features[i].kind == FEATURE_RARE ? MAX_RARE_ROWS : NETWORK_MAX_ROWS;
        if (terms[i].row == 0) terms[i].row = learned_dictionary_find(&network->rows, features[i].name);
        if (terms[i].row != 0 || row_count(network) >= limit) continue;
        terms[i].row = add_row(network, features[i].name);
        if (terms[i].row == 0) return false;
        ek_random random = ek_random_stream(seed, EK_STREAM_STRATEGY, features[i].name);
        float own = features[i].kind == FEATURE_RARE ? 0 : spread;
        for (size_t unit = 0; unit < LEARNED_WIDTH; unit++)
            network->weights[terms[i].row].units[unit] = own * ((float)(ek_random_next(&random) >> 40) * 0x1p-23F - 1);
    }
    return true;
}

static void pack_float(ek_bytes *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    uint8_t bytes[4] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)};
    ek_bytes_add(out, bytes, sizeof bytes);
}

static float unpack_float(ek_reader *reader) {
    reader->failed |= reader->left < 4;
    if (reader->failed) return 0;
    uint32_t bits = 0;
    for (unsigned i = 0; i < 4; i++) bits |= (uint32_t)reader->data[i] << 8 * i;
    reader->data += 4;
    reader->left -= 4;
    float number;
    memcpy(&number, &bits, sizeof number);
    reader->failed |= !(number > -1e30F && number < 1e30F);
    return number;
}

void learned_network_pack(const learned_network *network, ek_bytes *out) {
    uint64_t *names = calloc(row_count(network), sizeof *names);
    out->failed |= names == NULL;
    if (names == NULL) return;
    ek_pack_unsigned(out, network->rows.count);
    learned_dictionary_list(&network->rows, names);
    for (size_t row = 1; row < row_count(network); row++) {
        ek_pack_unsigned(out, names[row - 1] >> DICTIONARY_NUMBER_BITS);
        ek_pack_unsigned(out, network->histories[row].updates);
        pack_float(out, network->histories[row].mean_square);
        for (size_t unit = 0; unit < LEARNED_WIDTH; unit++) pack_float(out, network->weights[row].units[unit]);
    }
    free(names);
}

bool learned_network_unpack(ek_reader *reader, learned_network *network) {
    uint64_t count = ek_unpack_unsigned(reader);
    if (count >= NETWORK_MAX_ROWS || !learned_network_open(network)) return false;
    for (uint64_t i = 0; i < count && !reader->failed; i++) {
        uint32_t row = add_row(network, ek_unpack_unsigned(reader) << DICTIONARY_NUMBER_BITS);
        if (row == 0) return false;
        network->histories[row].updates = (uint32_t)ek_unpack_unsigned(reader);
        network->histories[row].mean_square = unpack_float(reader);
        reader->failed |= network->histories[row].mean_square < 0;
        for (size_t unit = 0; unit < LEARNED_WIDTH; unit++) network->weights[row].units[unit] = unpack_float(reader);
    }
    return !reader->failed;
}
