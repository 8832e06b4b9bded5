#include "study/tasks/tune/optimiser/points.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The loss counts from this share of a signal's limit, so that it still guides a search that is nearly there. */
static const double AIM = 0.7;

static uint64_t hash_of(const ek_space *space, const int32_t *levels) {
    uint64_t hash = 0;
    for (size_t i = 0; i < space->variable_count; i++)
        hash = (hash ^ (uint32_t)levels[i]) * UINT64_C(0x100000001b3) + 1;
    return hash;
}

size_t ek_points_find(const ek_search_points *points, const int32_t *levels) {
    uint64_t hash = hash_of(points->space, levels);
    size_t at = 0, bytes = points->space->variable_count * sizeof *levels;
    while (at < points->count &&
           (points->items[at].hash != hash || memcmp(points->items[at].levels, levels, bytes) != 0))
        at++;
    return at;
}

bool ek_points_add(ek_search_points *points, const int32_t *levels) {
    const ek_space *space = points->space;
    int32_t *copy =
        points->count < points->capacity ? ek_arena_alloc(points->arena, space->variable_count, sizeof *copy) : NULL;
    if (copy == NULL) return false;
    ek_search_point point = {.levels = copy, .hash = hash_of(space, levels), .loss = INFINITY, .worst = INFINITY};
    for (size_t i = 0; i < space->variable_count; i++) {
        copy[i] = levels[i];
        point.changes += levels[i] != 0;
        point.size += space->variables[i].size * abs(levels[i]);
    }
    point.cost = ek_cost(point.changes, point.size);
    points->items[points->count++] = point;
    return true;
}

static ek_reading pool(ek_reading before, ek_reading now) {
    double a = before.error * before.error, b = now.error * now.error;
    if (a == 0 || b == 0) return b == 0 ? now : before;
    return (ek_reading){(before.value * b + now.value * a) / (a + b), sqrt(a * b / (a + b)), now.limit};
}

static void judge(const ek_space *space, ek_search_point *point) {
    double sum = 0;
    point->worst = point->error = 0;
    point->is_met = point->may_be_met = true;
    for (size_t k = 0; k < space->signal_count; k++) {
        ek_reading reading = point->pooled[k];
        double magnitude = ek_magnitude(space, k, reading.value), excess = fmax(0, magnitude - AIM * reading.limit);
        sum += excess * excess;
        point->worst = fmax(point->worst, magnitude / reading.limit);
        if (magnitude > 0) point->error = fmax(point->error, reading.error);
        point->is_met &= (space->is_one_sided[k] && magnitude == 0) || magnitude + 1.5 * reading.error <= reading.limit;
        point->may_be_met &= magnitude - reading.error <= reading.limit;
    }
    point->loss = sqrt(sum);
}

void ek_points_record(ek_search_points *points, size_t index, const ek_reading *readings) {
    ek_search_point *point = &points->items[index];
    size_t count = points->space->signal_count;
    bool is_first = point->latest == NULL;
    ek_reading *room = is_first ? ek_arena_alloc(points->arena, 2 * count, sizeof *room) : point->latest;
    if (room == NULL) return;
    point->latest = room;
    point->pooled = room + count;
    for (size_t k = 0; k < count; k++) {
        point->latest[k] = readings[k];
        point->pooled[k] = is_first ? readings[k] : pool(point->pooled[k], readings[k]);
    }
    point->measured++;
    judge(points->space, point);
}
