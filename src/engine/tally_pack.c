/* A tally as bytes, for checkpoints and other machines. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "engine/tally.h"

/* No count comes near this, and sums of counts below it cannot wrap. */
#define MAX_COUNT (UINT64_C(1) << 44)

static void pack_wide(ek_bytes *out, ek_uint128 number) {
    ek_pack_unsigned(out, (uint64_t)number);
    ek_pack_unsigned(out, (uint64_t)(number >> 64));
}

static ek_uint128 unpack_wide(ek_reader *reader) {
    uint64_t low = ek_unpack_unsigned(reader);
    return (ek_uint128)ek_unpack_unsigned(reader) << 64 | low;
}

static void pack_measure(const ek_measure_tally *measure, ek_bytes *out) {
    ek_pack_text(out, measure->name);
    ek_pack_unsigned(out, measure->count);
    ek_pack_signed(out, measure->max);
    pack_wide(out, (ek_uint128)measure->sum);
    pack_wide(out, measure->sum_of_squares);
    ek_pack_unsigned(out, measure->bin_count);
    for (size_t i = 0; i < measure->bin_count; i++) {
        ek_pack_signed(out, measure->bins[i].value);
        ek_pack_unsigned(out, measure->bins[i].count);
    }
}

void ek_tally_pack(const ek_tally *tally, ek_bytes *out) {
    size_t outcomes = EK_MAX_OUTCOMES;
    while (outcomes > 0 && tally->outcomes[outcomes - 1] == 0) outcomes--;
    ek_pack_unsigned(out, outcomes);
    for (size_t i = 0; i < outcomes; i++) ek_pack_unsigned(out, tally->outcomes[i]);
    ek_pack_unsigned(out, tally->unfinished);
    ek_pack_unsigned(out, tally->measure_count);
    for (const ek_measure_tally *last = NULL;;) {
        const ek_measure_tally *next = NULL;
        for (const ek_measure_tally *measure = tally->measures; measure < tally->measures + tally->measure_count;
             measure++) {
            bool unpacked = last == NULL || strcmp(measure->name, last->name) > 0;
            if (unpacked && (next == NULL || strcmp(measure->name, next->name) < 0)) next = measure;
        }
        if (next == NULL) return;
        pack_measure(next, out);
        last = next;
    }
}

static uint64_t unpack_up_to(ek_reader *reader, uint64_t max) {
    uint64_t number = ek_unpack_unsigned(reader);
    if (number > max) reader->failed = true;
    return reader->failed ? 0 : number;
}

static bool unpack_bins(ek_reader *reader, ek_measure_tally *measure) {
    size_t count = unpack_up_to(reader, EK_MAX_VALUES);
    if (count == 0 || (measure->bins = calloc(count, sizeof(ek_bin))) == NULL) return false;
    measure->bin_capacity = count;
    uint64_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t value = ek_unpack_signed(reader);
        uint64_t games = unpack_up_to(reader, MAX_COUNT);
        if (games == 0 || value > measure->max || (i > 0 && value <= measure->bins[i - 1].value)) return false;
        measure->bins[measure->bin_count++] = (ek_bin){value, games};
        listed += games;
    }
    return count == EK_MAX_VALUES ? listed <= measure->count : listed == measure->count;
}

static bool unpack_measure(ek_reader *reader, ek_tally *tally, uint64_t finished) {
    const char *name = ek_unpack_text(reader);
    size_t length = strlen(name);
    if (length > EK_MAX_NAME || !ek_utf8_valid(name, length) || ek_tally_find(tally, name) != NULL) return false;
    ek_measure_tally *measure = &tally->measures[tally->measure_count++];
    *measure = (ek_measure_tally){.count = unpack_up_to(reader, finished)};
    memcpy(measure->name, name, length + 1);
    measure->max = ek_unpack_signed(reader);
    measure->sum = (ek_int128)unpack_wide(reader);
    measure->sum_of_squares = unpack_wide(reader);
    ek_int128 largest_sum = (ek_int128)measure->count << 32;
    return measure->sum >= -largest_sum && measure->sum <= largest_sum && unpack_bins(reader, measure);
}

bool ek_tally_unpack(ek_reader *reader, ek_tally *tally) {
    size_t outcomes = unpack_up_to(reader, EK_MAX_OUTCOMES);
    for (size_t i = 0; i < outcomes; i++) tally->outcomes[i] = unpack_up_to(reader, MAX_COUNT);
    uint64_t finished = ek_tally_games(tally);
    tally->unfinished = unpack_up_to(reader, MAX_COUNT);
    for (uint64_t left = unpack_up_to(reader, EK_MAX_MEASURES + 1); left > 0; left--)
        if (!unpack_measure(reader, tally, finished)) return false;
    return !reader->failed;
}
