/* The rule sets that the optimiser has tried, with what is known of each. */
#ifndef EK_STUDY_TASKS_TUNE_OPTIMISER_POINTS_H
#define EK_STUDY_TASKS_TUNE_OPTIMISER_POINTS_H

#include "base/arena.h"
#include "study/tasks/tune/optimiser/space.h"

typedef struct {
    const int32_t *levels;
    uint64_t hash;
    size_t changes;
    double size, cost;
    ek_reading *latest, *pooled; /* for each signal; NULL until it has been measured, and if it cannot be */
    double loss;                 /* how far the signals are from their bands, all together */
    double worst;                /* the largest signal, as a multiple of its limit */
    double error;                /* the largest standard error */
    bool is_met;                 /* with room to spare for its errors, since the best of many is mostly the luckiest */
    bool may_be_met;             /* within its errors */
    double miss;                 /* for the caller to keep */
    unsigned measured;           /* how many times */
} ek_search_point;

typedef struct {
    const ek_space *space;
    ek_arena *arena;
    ek_search_point *items;
    size_t count, capacity;
} ek_search_points;

/* The index of the point with these levels, or `count`. */
size_t ek_points_find(const ek_search_points *points, const int32_t *levels);

/* Copies the levels. False when it is full, or without memory. */
bool ek_points_add(ek_search_points *points, const int32_t *levels);

/* Pools new readings with any earlier ones. */
void ek_points_record(ek_search_points *points, size_t index, const ek_reading *readings);

#endif
