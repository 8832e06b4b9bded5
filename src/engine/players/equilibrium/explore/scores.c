#include "engine/players/equilibrium/explore/scores.h"

#include <stdlib.h>
#include <string.h>

#include "engine/graph/reward/rewards.h"

static uint32_t add_key(ek_work *work, ek_keys *keys, const ek_bytes *key) {
    if (!key->failed) return ek_keys_add(work, keys, key->data, key->size);
    ek_fail_memory(work->error);
    return EK_NO_KEY;
}

uint32_t eq_scores_add_ending(ek_work *work, eq_scores *scores, const ek_ending *ending) {
    scores->key.size = 0;
    ek_pack_unsigned(&scores->key, ending->outcome);
    ek_pack_unsigned(&scores->key, ending->sharers);
    for (size_t i = 0; i < ending->measure_count; i++) {
        ek_pack_text(&scores->key, ending->measures[i].name);
        ek_pack_signed(&scores->key, ending->measures[i].value);
    }
    return add_key(work, &scores->endings, &scores->key);
}

void eq_scores_ending(const eq_scores *scores, uint32_t number, ek_ending *ending) {
    ek_reader reader = {0};
    reader.data = ek_keys_at(&scores->endings, number, &reader.left);
    ending->outcome = ek_unpack_unsigned(&reader);
    ending->sharers = (uint32_t)ek_unpack_unsigned(&reader);
    for (ending->measure_count = 0; reader.left > 0; ending->measure_count++) {
        ending->measures[ending->measure_count].name = ek_unpack_text(&reader);
        ending->measures[ending->measure_count].value = ek_unpack_signed(&reader);
    }
}

static int compare_names(const void *left, const void *right) {
    return (int)(((const eq_count *)left)->name - ((const eq_count *)right)->name);
}

static uint32_t add_counts_key(ek_work *work, eq_scores *scores) {
    uint32_t number = add_key(work, &scores->counts, &scores->key);
    return number == EK_NO_KEY ? number : number + 1;
}

uint32_t eq_scores_add_counts(ek_work *work, eq_scores *scores) {
    const ek_counters *counters = &scores->counters;
    scores->key.failed |= counters->out_of_memory;
    if (counters->used_count == 0 && !scores->key.failed) return EQ_NO_COUNTS;
    scores->key.size = 0;
    for (size_t i = 0; i < counters->used_count; i++) {
        ek_bytes_add(&scores->key, &(eq_count){counters->used[i].name, counters->used[i].total}, sizeof(eq_count));
    }
    if (!scores->key.failed) qsort(scores->key.data, counters->used_count, sizeof(eq_count), compare_names);
    return add_counts_key(work, scores);
}

uint32_t eq_scores_sum(ek_work *work, eq_scores *scores, uint32_t counts, uint32_t more) {
    if (counts == EQ_NO_COUNTS || more == EQ_NO_COUNTS) return counts + more;
    size_t left_count, right_count;
    const eq_count *left = eq_scores_counts(scores, counts, &left_count);
    const eq_count *right = eq_scores_counts(scores, more, &right_count);
    scores->key.size = 0;
    for (size_t i = 0, j = 0; i < left_count || j < right_count;) {
        bool left_first = j == right_count || (i < left_count && left[i].name < right[j].name);
        eq_count sum = left_first ? left[i++] : right[j++];
        if (!left_first && i < left_count && left[i].name == sum.name) sum.amount += left[i++].amount;
        if (llabs(sum.amount) > EK_MAX_MEASURE_VALUE) {
            ek_fail_counter_overflow(scores->counters.names.items[sum.name].text, work->error);
            return EK_NO_KEY;
        }
        ek_bytes_add(&scores->key, &sum, sizeof sum);
    }
    return add_counts_key(work, scores);
}

/* Every key is a whole number of eq_count, so each is aligned as the first is. */
const eq_count *eq_scores_counts(const eq_scores *scores, uint32_t number, size_t *count) {
    *count = 0;
    if (number == EQ_NO_COUNTS) return NULL;
    const void *counts = ek_keys_at(&scores->counts, number - 1, count);
    *count /= sizeof(eq_count);
    return counts;
}

double eq_scores_measure(const eq_scores *scores, uint32_t ending, uint32_t counts, uint32_t turns, const char *name) {
    ek_ending ended = {0};
    if (ending != EK_NO_KEY) eq_scores_ending(scores, ending, &ended);
    int64_t value = ek_game_measure(name, &ended, turns, NULL);
    size_t count;
    const eq_count *added = eq_scores_counts(scores, counts, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(scores->counters.names.items[added[i].name].text, name) == 0) value += added[i].amount;
    }
    return (double)value;
}

void eq_scores_free(eq_scores *scores) {
    ek_counters_free(&scores->counters);
    ek_bytes_free(&scores->key);
}
