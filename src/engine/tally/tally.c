#include "engine/tally/tally.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const ek_measure_tally *ek_tally_find(const ek_tally *tally, const char *name) {
    ek_symbol symbol = ek_symbol_of(name);
    size_t number = ek_names_find(&tally->names, &symbol);
    return number != EK_NO_NAME ? &tally->measures[number] : NULL;
}

static bool has_room_for(ek_tally *tally, bool is_counter) {
    bool full = is_counter ? tally->counter_count == EK_MAX_COUNTERS
                           : tally->measure_count - tally->counter_count == EK_MAX_MEASURES + 1;
    if (full) *(is_counter ? &tally->too_many_counters : &tally->too_many_measures) = true;
    return !full;
}

/* Arrays here double whenever their count reaches a power of two, so they need no capacity. NULL without memory. */
static void *with_room_for_one_more(void *items, size_t count, size_t size) {
    return (count & (count - 1)) != 0 ? items : realloc(items, (count == 0 ? 1 : 2 * count) * size);
}

static ek_measure_tally *add_measure(ek_tally *tally, const ek_symbol *name, bool is_counter) {
    if (!has_room_for(tally, is_counter)) return NULL;
    ek_measure_tally *measures = with_room_for_one_more(tally->measures, tally->measure_count, sizeof *measures);
    if (measures != NULL) tally->measures = measures;
    if (measures == NULL || !ek_names_add(&tally->names, name)) {
        tally->out_of_memory = true;
        return NULL;
    }
    tally->counter_count += is_counter;
    measures[tally->measure_count] = (ek_measure_tally){.is_counter = is_counter};
    return &measures[tally->measure_count++];
}

ek_measure_tally *ek_tally_measure(ek_tally *tally, const ek_symbol *name, bool is_counter) {
    size_t number = ek_names_find(&tally->names, name);
    if (number >= tally->measure_count) return add_measure(tally, name, is_counter);
    if (tally->measures[number].is_counter == is_counter) return &tally->measures[number];
    memcpy(tally->clash, tally->names.items[number].text, sizeof tally->clash);
    return NULL;
}

static void add_value(ek_tally *tally, ek_symbol name, bool is_counter, int64_t value, uint64_t games) {
    ek_measure_tally *measure = ek_tally_measure(tally, &name, is_counter);
    if (measure != NULL && !ek_histogram_add(measure, value, games)) tally->out_of_memory = true;
}

void ek_tally_add_measure(ek_tally *tally, const char *name, int64_t value, uint64_t games) {
    if (games > 0) add_value(tally, ek_symbol_of(name), false, value, games);
}

uint64_t ek_tally_games(const ek_tally *tally) {
    uint64_t games = tally->unfinished;
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) games += tally->outcomes[i];
    return games;
}

static void merge_totals(ek_tally *into, const ek_tally *from) {
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) into->outcomes[i] += from->outcomes[i];
    into->unfinished += from->unfinished;
    into->notices |= from->notices;
    into->out_of_memory |= from->out_of_memory;
    into->too_many_measures |= from->too_many_measures;
    into->too_many_counters |= from->too_many_counters;
    if (from->clash[0] != '\0') memcpy(into->clash, from->clash, sizeof into->clash);
    for (size_t i = 0; i < from->measure_count; i++) {
        ek_symbol name = ek_names_symbol(&from->names, i);
        ek_measure_tally *measure = ek_tally_measure(into, &name, from->measures[i].is_counter);
        if (measure != NULL && !ek_histogram_merge(measure, &from->measures[i])) into->out_of_memory = true;
    }
}

static void free_totals(ek_tally *tally) {
    for (size_t i = 0; i < tally->measure_count; i++) ek_histogram_free(&tally->measures[i]);
    free(tally->measures);
    ek_names_free(&tally->names);
}

void ek_tally_group_by(ek_tally *tally, const char *by) {
    snprintf(tally->by, sizeof tally->by, "%s", by);
    tally->group_width = 1;
}

static void widen_groups(ek_tally *tally) {
    tally->group_width = ek_wider_groups(tally->group_width);
    size_t kept = 0;
    for (size_t i = 0; i < tally->group_count; i++) {
        ek_tally_group group = tally->groups[i];
        group.value = ek_group_start(group.value, tally->group_width);
        if (kept > 0 && tally->groups[kept - 1].value == group.value) {
            merge_totals(&tally->groups[kept - 1].tally, &group.tally);
            free_totals(&group.tally);
        } else {
            tally->groups[kept++] = group;
        }
    }
    tally->group_count = kept;
}

static void limit_groups(ek_tally *tally) {
    while (tally->group_count > EK_MAX_GROUPS && tally->groups[EK_MAX_GROUPS].value != EK_NO_VALUE) widen_groups(tally);
}

/* The tally of the group that holds `value`, which is added if it is new. NULL without memory. */
static ek_tally *group_for(ek_tally *tally, int64_t value) {
    int64_t start = ek_group_start(value, tally->group_width);
    size_t low = 0, high = tally->group_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tally->groups[middle].value == start) return &tally->groups[middle].tally;
        if (tally->groups[middle].value < start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    ek_tally_group *groups = realloc(tally->groups, (tally->group_count + 1) * sizeof *groups);
    if (groups == NULL) {
        tally->out_of_memory = true;
        return NULL;
    }
    tally->groups = groups;
    memmove(groups + low + 1, groups + low, (tally->group_count++ - low) * sizeof *groups);
    groups[low] = (ek_tally_group){.value = start};
    return &groups[low].tally;
}

static int64_t value_in_game(const char *name, const ek_ending *ending, uint64_t turns, const ek_counters *counters) {
    if (strcmp(name, EK_TURNS) == 0) return (int64_t)turns;
    for (size_t i = 0; i < ending->measure_count; i++)
        if (strcmp(ending->measures[i].name, name) == 0) return ending->measures[i].value;
    const ek_counter *counter = counters != NULL ? ek_counters_find(counters, name) : NULL;
    return counter != NULL ? counter->total : EK_NO_VALUE;
}

int64_t ek_game_measure(const char *name, const ek_ending *ending, uint64_t turns, const ek_counters *counters) {
    int64_t value = value_in_game(name, ending, turns, counters);
    return value != EK_NO_VALUE ? value : 0;
}

static void add_to_totals(ek_tally *tally, const ek_ending *ending, uint64_t turns, const ek_counters *counters) {
    tally->outcomes[ending->outcome]++;
    ek_tally_add_measure(tally, EK_TURNS, (int64_t)turns, 1);
    for (size_t i = 0; i < ending->measure_count; i++)
        ek_tally_add_measure(tally, ending->measures[i].name, ending->measures[i].value, 1);
    if (counters == NULL) return;
    tally->out_of_memory |= counters->out_of_memory;
    for (const ek_counter *used = counters->used; used != NULL && used < counters->used + counters->used_count; used++)
        add_value(tally, ek_names_symbol(&counters->names, used->name), true, used->total, 1);
}

void ek_tally_add_counted_game(ek_tally *tally, const ek_ending *ending, uint64_t turns, const ek_counters *counters) {
    add_to_totals(tally, ending, turns, counters);
    if (!ek_tally_is_grouped(tally)) return;
    bool by_outcome = strcmp(tally->by, EK_BY_OUTCOME) == 0;
    ek_tally *group =
        group_for(tally, by_outcome ? (int64_t)ending->outcome : value_in_game(tally->by, ending, turns, counters));
    if (group != NULL) add_to_totals(group, ending, turns, counters);
    limit_groups(tally);
}

void ek_tally_merge(ek_tally *into, const ek_tally *from) {
    merge_totals(into, from);
    if (!ek_tally_is_grouped(from)) return;
    if (!ek_tally_is_grouped(into)) ek_tally_group_by(into, from->by);
    while (into->group_width < from->group_width) widen_groups(into);
    for (size_t i = 0; i < from->group_count; i++) {
        ek_tally *group = group_for(into, from->groups[i].value);
        if (group != NULL) merge_totals(group, &from->groups[i].tally);
    }
    limit_groups(into);
}

bool ek_fail_counted_and_returned(const char *name, ek_error *error) {
    return ek_fail(error, EK_BAD_SCRIPT, "script",
                   "The script both counts \"%s\" and returns it as a measure when a game ends. Do one or the other: "
                   "a counter is reported without being returned.",
                   name);
}

bool ek_tally_check(const ek_tally *tally, ek_error *error) {
    bool out_of_memory = tally->out_of_memory;
    for (size_t i = 0; i < tally->group_count; i++) out_of_memory |= tally->groups[i].tally.out_of_memory;
    if (out_of_memory) return ek_fail_memory(error);
    if (tally->too_many_measures)
        return ek_fail(error, EK_BAD_SCRIPT, "script", "The script names more than %d measures in all.",
                       EK_MAX_MEASURES);
    if (tally->too_many_counters)
        return ek_fail(error, EK_BAD_SCRIPT, "script", "The script names more than %d counters in all.",
                       EK_MAX_COUNTERS);
    return tally->clash[0] == '\0' || ek_fail_counted_and_returned(tally->clash, error);
}

void ek_tally_free(ek_tally *tally) {
    for (size_t i = 0; i < tally->group_count; i++) free_totals(&tally->groups[i].tally);
    free(tally->groups);
    free_totals(tally);
    *tally = (ek_tally){0};
}
