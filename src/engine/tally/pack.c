/* A tally as bytes, for checkpoints and other machines. The first number is that of the outcomes, plus flags for what
 * else follows. A tally without counters, groups or notices has no flags, and so the bytes of every stored checkpoint.
 */
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "engine/tally/tally.h"

/* No count comes near this, and sums of counts below it cannot wrap. */
#define MAX_COUNT (UINT64_C(1) << 44)

enum {
    HAS_COUNTERS = 1 << 8,
    HAS_GROUPS = 1 << 9,
    HAS_NOTICES = 1 << 10,
    FLAGS = HAS_COUNTERS | HAS_GROUPS | HAS_NOTICES
};

static void pack_wide(ek_bytes *out, ek_uint128 number) {
    ek_pack_unsigned(out, (uint64_t)number);
    ek_pack_unsigned(out, (uint64_t)(number >> 64));
}

static ek_uint128 unpack_wide(ek_reader *reader) {
    uint64_t low = ek_unpack_unsigned(reader);
    return (ek_uint128)ek_unpack_unsigned(reader) << 64 | low;
}

static void pack_measure(const ek_measure_tally *measure, ek_bytes *out) {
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

static int compare_names(const void *first, const void *second) {
    return strcmp((*(const ek_measure_name *const *)first)->text, (*(const ek_measure_name *const *)second)->text);
}

static void pack_totals(const ek_tally *tally, ek_bytes *out) {
    size_t outcomes = EK_MAX_OUTCOMES;
    while (outcomes > 0 && tally->outcomes[outcomes - 1] == 0) outcomes--;
    ek_pack_unsigned(out, outcomes | (tally->counter_count > 0 ? HAS_COUNTERS : 0) |
                              (ek_tally_is_grouped(tally) ? HAS_GROUPS : 0) | (tally->notices != 0 ? HAS_NOTICES : 0));
    if (tally->notices != 0) ek_pack_unsigned(out, tally->notices);
    for (size_t i = 0; i < outcomes; i++) ek_pack_unsigned(out, tally->outcomes[i]);
    ek_pack_unsigned(out, tally->unfinished);
    ek_pack_unsigned(out, tally->measure_count);
    const ek_measure_name *sorted[EK_MAX_ALL_MEASURES];
    for (size_t i = 0; i < tally->measure_count; i++) sorted[i] = &tally->names.items[i];
    qsort((void *)sorted, tally->measure_count, sizeof(const ek_measure_name *), compare_names);
    for (size_t i = 0; i < tally->measure_count; i++) {
        const ek_measure_tally *measure = &tally->measures[sorted[i] - tally->names.items];
        ek_pack_text(out, sorted[i]->text);
        if (tally->counter_count > 0) ek_pack_unsigned(out, measure->is_counter);
        pack_measure(measure, out);
    }
}

void ek_tally_pack(const ek_tally *tally, ek_bytes *out) {
    pack_totals(tally, out);
    if (!ek_tally_is_grouped(tally)) return;
    ek_pack_text(out, tally->by);
    ek_pack_unsigned(out, (uint64_t)tally->group_width);
    ek_pack_unsigned(out, tally->group_count);
    for (size_t i = 0; i < tally->group_count; i++) {
        ek_pack_signed(out, tally->groups[i].value);
        pack_totals(&tally->groups[i].tally, out);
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

static bool is_name(const char *text) { return strlen(text) <= EK_MAX_NAME && ek_utf8_valid(text, strlen(text)); }

static bool unpack_measure(ek_reader *reader, ek_tally *tally, uint64_t finished, bool may_be_counter) {
    const char *name = ek_unpack_text(reader);
    if (!is_name(name) || ek_tally_find(tally, name) != NULL) return false;
    ek_symbol symbol = ek_symbol_of(name);
    ek_measure_tally *measure = ek_tally_measure(tally, &symbol, may_be_counter && unpack_up_to(reader, 1) == 1);
    if (measure == NULL) return false;
    measure->count = unpack_up_to(reader, finished);
    measure->max = ek_unpack_signed(reader);
    measure->sum = (ek_int128)unpack_wide(reader);
    measure->sum_of_squares = unpack_wide(reader);
    ek_int128 largest_sum = (ek_int128)measure->count << 32;
    return measure->sum >= -largest_sum && measure->sum <= largest_sum && unpack_bins(reader, measure);
}

static bool unpack_totals(ek_reader *reader, ek_tally *tally, bool *has_groups) {
    uint64_t head = ek_unpack_unsigned(reader), outcomes = head & ~(uint64_t)FLAGS;
    *has_groups = head & HAS_GROUPS;
    if (outcomes > EK_MAX_OUTCOMES) return false;
    if (head & HAS_NOTICES) tally->notices = (unsigned)unpack_up_to(reader, UINT32_MAX);
    for (size_t i = 0; i < outcomes; i++) tally->outcomes[i] = unpack_up_to(reader, MAX_COUNT);
    uint64_t finished = ek_tally_games(tally);
    tally->unfinished = unpack_up_to(reader, MAX_COUNT);
    for (uint64_t left = unpack_up_to(reader, EK_MAX_ALL_MEASURES); left > 0; left--)
        if (!unpack_measure(reader, tally, finished, head & HAS_COUNTERS)) return false;
    return !reader->failed;
}

static bool unpack_grouping(ek_reader *reader, ek_tally *tally) {
    const char *by = ek_unpack_text(reader);
    int64_t width = (int64_t)unpack_up_to(reader, MAX_COUNT);
    if (by[0] == '\0' || !is_name(by)) return false;
    ek_tally_group_by(tally, by);
    while (tally->group_width < width) tally->group_width = ek_wider_groups(tally->group_width);
    return tally->group_width == width;
}

static bool is_next_group(const ek_tally *tally, const ek_tally_group *group) {
    int64_t value = group->value;
    if (group > tally->groups && value <= group[-1].value) return false;
    if (strcmp(tally->by, EK_BY_OUTCOME) == 0)
        return value >= 0 && value < EK_MAX_OUTCOMES && group->tally.outcomes[value] > 0;
    return value > -(int64_t)MAX_COUNT && value == ek_group_start(value, tally->group_width);
}

/* Together the groups must hold just the finished games. */
static bool unpack_groups(ek_reader *reader, ek_tally *tally) {
    size_t count = unpack_up_to(reader, EK_MAX_GROUPS + 1);
    if (count > 0 && (tally->groups = calloc(count, sizeof *tally->groups)) == NULL) return false;
    uint64_t grouped[EK_MAX_OUTCOMES] = {0};
    while (tally->group_count < count) {
        ek_tally_group *group = &tally->groups[tally->group_count++];
        group->value = ek_unpack_signed(reader);
        bool nested;
        if (!unpack_totals(reader, &group->tally, &nested) || nested || !is_next_group(tally, group) ||
            group->tally.unfinished > 0 || ek_tally_games(&group->tally) == 0)
            return false;
        for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) grouped[i] += group->tally.outcomes[i];
    }
    return !reader->failed && memcmp(grouped, tally->outcomes, sizeof grouped) == 0;
}

bool ek_tally_unpack(ek_reader *reader, ek_tally *tally) {
    bool has_groups;
    if (!unpack_totals(reader, tally, &has_groups)) return false;
    return !has_groups || (unpack_grouping(reader, tally) && unpack_groups(reader, tally));
}
