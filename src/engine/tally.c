#include "engine/tally.h"

#include <stdlib.h>
#include <string.h>

const ek_measure_tally *ek_tally_find(const ek_tally *tally, const char *name) {
    for (size_t i = 0; i < tally->measure_count; i++)
        if (tally->measures[i].name[0] == name[0] && strcmp(tally->measures[i].name, name) == 0)
            return &tally->measures[i];
    return NULL;
}

static ek_measure_tally *find_or_add(ek_tally *tally, const char *name) {
    const ek_measure_tally *found = ek_tally_find(tally, name);
    if (found != NULL) return &tally->measures[found - tally->measures];
    if (tally->measure_count == EK_MAX_MEASURES + 1) {
        tally->too_many_measures = true;
        return NULL;
    }
    ek_measure_tally *measure = &tally->measures[tally->measure_count++];
    *measure = (ek_measure_tally){.max = INT64_MIN};
    memcpy(measure->name, name, strnlen(name, EK_MAX_NAME));
    return measure;
}

static bool reserve_bins(ek_measure_tally *measure, size_t count) {
    if (count <= measure->bin_capacity) return true;
    size_t capacity = count < 32 ? 64 : 2 * count;
    if (capacity > EK_MAX_VALUES) capacity = EK_MAX_VALUES;
    ek_bin *bins = realloc(measure->bins, capacity * sizeof *bins);
    if (bins == NULL) return false;
    measure->bins = bins;
    measure->bin_capacity = capacity;
    return true;
}

static size_t first_bin_from(const ek_measure_tally *measure, int64_t value) {
    size_t low = 0, high = measure->bin_count;
    if (high == 0 || measure->bins[high - 1].value < value) return high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (measure->bins[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A value that falls off the end can never come back, since the bins below it only grow in number. So the bins that
 * remain are complete, in whatever order the games came. */
static bool add_to_bins(ek_measure_tally *measure, int64_t value, uint64_t games) {
    size_t at = first_bin_from(measure, value);
    if (at < measure->bin_count && measure->bins[at].value == value) {
        measure->bins[at].count += games;
        return true;
    }
    if (at == EK_MAX_VALUES) return true;
    if (measure->bin_count == EK_MAX_VALUES) measure->bin_count--;
    if (!reserve_bins(measure, measure->bin_count + 1)) return false;
    memmove(measure->bins + at + 1, measure->bins + at, (measure->bin_count++ - at) * sizeof(ek_bin));
    measure->bins[at] = (ek_bin){value, games};
    return true;
}

void ek_tally_add_measure(ek_tally *tally, const char *name, int64_t value, uint64_t games) {
    ek_measure_tally *measure = games == 0 ? NULL : find_or_add(tally, name);
    if (measure == NULL) return;
    measure->count += games;
    measure->sum += (ek_int128)value * games;
    measure->sum_of_squares += (ek_uint128)((ek_int128)value * value) * games;
    if (value > measure->max) measure->max = value;
    if (!add_to_bins(measure, value, games)) tally->out_of_memory = true;
}

void ek_tally_add_game(ek_tally *tally, const ek_ending *ending, uint64_t turns) {
    tally->outcomes[ending->outcome]++;
    ek_tally_add_measure(tally, EK_TURNS, (int64_t)turns, 1);
    for (size_t i = 0; i < ending->measure_count; i++)
        ek_tally_add_measure(tally, ending->measures[i].name, ending->measures[i].value, 1);
}

uint64_t ek_tally_games(const ek_tally *tally) {
    uint64_t games = tally->unfinished;
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) games += tally->outcomes[i];
    return games;
}

static bool merge_bins(ek_measure_tally *into, const ek_measure_tally *from) {
    size_t capacity = into->bin_count + from->bin_count, count = 0, a = 0, b = 0;
    if (capacity > EK_MAX_VALUES) capacity = EK_MAX_VALUES;
    ek_bin *bins = malloc((capacity + 1) * sizeof *bins);
    if (bins == NULL) return false;
    while (count < capacity && (a < into->bin_count || b < from->bin_count)) {
        bool own_first = b == from->bin_count || (a < into->bin_count && into->bins[a].value <= from->bins[b].value);
        ek_bin bin = own_first ? into->bins[a++] : from->bins[b++];
        if (own_first && b < from->bin_count && from->bins[b].value == bin.value) bin.count += from->bins[b++].count;
        bins[count++] = bin;
    }
    free(into->bins);
    into->bins = bins;
    into->bin_count = count;
    into->bin_capacity = capacity;
    return true;
}

void ek_tally_merge(ek_tally *into, const ek_tally *from) {
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) into->outcomes[i] += from->outcomes[i];
    into->unfinished += from->unfinished;
    into->out_of_memory |= from->out_of_memory;
    into->too_many_measures |= from->too_many_measures;
    for (size_t i = 0; i < from->measure_count; i++) {
        const ek_measure_tally *part = &from->measures[i];
        ek_measure_tally *measure = find_or_add(into, part->name);
        if (measure == NULL) continue;
        measure->count += part->count;
        measure->sum += part->sum;
        measure->sum_of_squares += part->sum_of_squares;
        if (part->max > measure->max) measure->max = part->max;
        if (!merge_bins(measure, part)) into->out_of_memory = true;
    }
}

void ek_tally_free(ek_tally *tally) {
    for (size_t i = 0; i < tally->measure_count; i++) free(tally->measures[i].bins);
    memset(tally, 0, offsetof(ek_tally, measures));
    tally->out_of_memory = tally->too_many_measures = false;
}
