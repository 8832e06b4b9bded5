#include "study/tasks/tune/optimiser/failures.h"

#include <stdlib.h>

/* 0 for a signal that depends on nothing, which no rule set can be blamed for. */
static uint64_t hash_of(const ek_linear_model *model, size_t signal, const int32_t *levels) {
    const bool *depends = model->signals[signal].depends;
    uint64_t hash = 0;
    for (size_t j = 0; model->signals[signal].covariance != NULL && j < model->space->variable_count; j++) {
        if (!depends[j]) continue;
        hash = ((hash ^ (uint32_t)levels[j]) + (signal << 32) + 1) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    return hash;
}

static int by_hash(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

ek_known_failures ek_list_failures(const ek_linear_model *model, const ek_search_points *tried, ek_arena *arena) {
    const ek_space *space = model->space;
    ek_known_failures failures = {
        model, ek_arena_alloc(arena, tried->count * space->signal_count, sizeof *failures.hashes), 0};
    if (failures.hashes == NULL) return failures;
    for (const ek_search_point *point = tried->items; point < tried->items + tried->count; point++)
        for (size_t k = 0; point->pooled != NULL && k < space->signal_count; k++) {
            ek_reading reading = point->pooled[k];
            uint64_t hash = ek_magnitude(space, k, reading.value) - 2 * reading.error > reading.limit
                                ? hash_of(model, k, point->levels)
                                : 0;
            if (hash != 0) failures.hashes[failures.count++] = hash;
        }
    qsort(failures.hashes, failures.count, sizeof *failures.hashes, by_hash);
    return failures;
}

size_t ek_count_failures(const ek_known_failures *failures, const int32_t *levels) {
    size_t count = 0;
    for (size_t k = 0; failures->count > 0 && k < failures->model->space->signal_count; k++) {
        uint64_t hash = hash_of(failures->model, k, levels);
        count += hash != 0 && bsearch(&hash, failures->hashes, failures->count, sizeof hash, by_hash) != NULL;
    }
    return count;
}
