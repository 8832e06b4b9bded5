#include "study/trial/sample.h"

static size_t tallies_used(const ek_sample *sample) {
    size_t used = EK_MOST_TALLIES;
    while (used > 1 && ek_tally_games(&sample->tallies[used - 1]) == 0) used--;
    return used;
}

uint64_t ek_sample_games(const ek_sample *sample) {
    uint64_t games = 0;
    for (size_t i = 0; i < EK_MOST_TALLIES; i++) games += ek_tally_games(&sample->tallies[i]);
    return games;
}

void ek_sample_merge(ek_sample *into, const ek_sample *from) {
    for (size_t i = 0, used = tallies_used(from); i < used; i++) ek_tally_merge(&into->tallies[i], &from->tallies[i]);
}

const ek_tally *ek_sample_total(const ek_sample *sample, ek_tally *scratch) {
    size_t used = tallies_used(sample);
    if (used == 1) return &sample->tallies[0];
    for (size_t i = 0; i < used; i++) ek_tally_merge(scratch, &sample->tallies[i]);
    return scratch;
}

void ek_sample_pack(const ek_sample *sample, ek_bytes *out) {
    for (size_t i = 0, used = tallies_used(sample); i < used; i++) ek_tally_pack(&sample->tallies[i], out);
}

bool ek_sample_unpack(ek_reader *reader, ek_sample *sample) {
    for (size_t i = 0; i < EK_MOST_TALLIES && (i == 0 || reader->left > 0); i++)
        if (!ek_tally_unpack(reader, &sample->tallies[i])) return false;
    return reader->left == 0;
}

void ek_sample_free(ek_sample *sample) {
    for (size_t i = 0; i < EK_MOST_TALLIES; i++) ek_tally_free(&sample->tallies[i]);
}
