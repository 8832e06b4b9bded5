/* The numbers behind a report, whichever method found them. */
#ifndef EK_FIGURES_H
#define EK_FIGURES_H

#include "base/arena.h"
#include "engine/tally.h"

typedef struct {
    int64_t value;
    double probability;
    uint64_t count; /* in a simulation */
} ek_point;

/* Everything but `share` is conditional on a finished game that has the measure. */
typedef struct {
    const char *name;
    double share;   /* of the finished games; exactly 1 where all have it */
    uint64_t count; /* in a simulation */
    double mean, stddev;
    int64_t min, max;
    bool unbounded;   /* no `max` */
    ek_point *points; /* ascending, from `min` */
    size_t point_count;
    double tail; /* the probability above the last point */
    uint64_t tail_count;
} ek_measure_figures;

typedef struct {
    uint64_t games; /* 0 when exact */
    double outcomes[EK_MAX_OUTCOMES], unfinished;
    uint64_t counts[EK_MAX_OUTCOMES], unfinished_count; /* in a simulation */
    double error_bound; /* when exact: proven, on every outcome, and at most EK_EXACT_BOUND */
    uint64_t states;    /* when exact */
    size_t measure_count;
    ek_measure_figures measures[EK_MAX_MEASURES + 1]; /* in any order; none where no game ends */
} ek_figures;

#define EK_EXACT_BOUND 1e-9

/* Leaves out the measures. The tally has at least one game. */
void ek_outcomes_from_tally(const ek_tally *tally, ek_figures *figures);

/* Names and points live in `arena`. */
void ek_figures_from_tally(const ek_tally *tally, ek_arena *arena, ek_figures *figures);

const ek_measure_figures *ek_find_measure(const ek_figures *figures, const char *name); /* or NULL */

#endif
