#include "engine/tally/histogram.h"

#include <stdlib.h>
#include <string.h>

static bool reserve_bins(ek_measure_tally *measure, size_t count) {
    if (count <= measure->bin_capacity) return true;
    size_t capacity = 2 * count + 2;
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

bool ek_histogram_add(ek_measure_tally *measure, int64_t value, uint64_t games) {
    if (measure->count == 0 || value > measure->max) measure->max = value;
    measure->count += games;
    measure->sum += (ek_int128)value * games;
    measure->sum_of_squares += (ek_uint128)((ek_int128)value * value) * games;
    return add_to_bins(measure, value, games);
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

bool ek_histogram_merge(ek_measure_tally *into, const ek_measure_tally *from) {
    if (from->count == 0) return true;
    if (into->count == 0 || from->max > into->max) into->max = from->max;
    into->count += from->count;
    into->sum += from->sum;
    into->sum_of_squares += from->sum_of_squares;
    return merge_bins(into, from);
}

void ek_histogram_free(ek_measure_tally *measure) { free(measure->bins); }
