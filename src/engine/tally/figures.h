/* The numbers behind a report, whichever method found them. */
#ifndef EK_ENGINE_TALLY_FIGURES_H
#define EK_ENGINE_TALLY_FIGURES_H

#include "base/arena.h"
#include "engine/tally/tally.h"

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
    bool unbounded;       /* no `max` */
    bool unbounded_below; /* no `min`, which then holds the first point's value; under 1e-12 lies below that */
    ek_point *points;     /* ascending, from `min` */
    size_t point_count;
    double tail; /* the probability above the last point */
    uint64_t tail_count;
} ek_measure_figures;

typedef struct {
    uint64_t games; /* 0 when exact */
    double outcomes[EK_MAX_OUTCOMES], unfinished;
    uint64_t counts[EK_MAX_OUTCOMES], unfinished_count; /* in a simulation */
    double error_bound;           /* when exact: proven, on every outcome, and at most EK_EXACT_BOUND */
    double objective_bound;       /* when exact, under an objective: proven, on how far its mean is from the optimum */
    uint64_t states;              /* when exact */
    size_t measure_count;         /* at most EK_MAX_ALL_MEASURES */
    ek_measure_figures *measures; /* in any order; none where no game ends */

    /* Where the finished games are grouped. */
    struct ek_group_figures *groups; /* ascending, and then the games without the measure */
    size_t group_count;
    int64_t group_width; /* a group holds this many values, from its own up; 0 where there is no grouping */
} ek_figures;

typedef struct ek_group_figures {
    int64_t value;      /* an outcome's index, or the lowest value of a measure that the group holds */
    bool missing;       /* these games lack the measure, so there is no value */
    double share;       /* of all games */
    ek_figures figures; /* of its games alone */
} ek_group_figures;

#define EK_EXACT_BOUND 1e-9

/* Leaves out the measures. The tally has at least one game. */
void ek_outcomes_from_tally(const ek_tally *tally, ek_figures *figures);

/* The measures and groups live in `arena`. `objective` is the measure that is played for, or NULL. Like a counter, it
 * is 0 in a finished game that lacks it, provided that some game has it. */
void ek_figures_with_objective(const ek_tally *tally, const char *objective, ek_arena *arena, ek_figures *figures);

static inline void ek_figures_from_tally(const ek_tally *tally, ek_arena *arena, ek_figures *figures) {
    ek_figures_with_objective(tally, NULL, arena, figures);
}

const ek_measure_figures *ek_find_measure(const ek_figures *figures, const char *name); /* or NULL */

#endif
