/* The exact figures of the turns, and of the measures that endings carry. Names and points live in `arena`. */
#ifndef EK_CHAIN_MEASURES_H
#define EK_CHAIN_MEASURES_H

#include "engine/graph/flow.h"

/* A distribution lists values until this much is left. */
#define EK_UNLISTED 1e-12

typedef struct {
    ek_work *work;
    const ek_markov *markov;
    const ek_flow *flow;
    double finished; /* the chance that a game ends; above 0 */
    ek_arena *arena;
} ek_measuring;

bool ek_measure_turns(const ek_measuring *measuring, uint64_t turns_before, ek_solve_depth depth,
                      ek_measure_figures *figures);

/* Adds to `figures` those of the endings' measures that some game has. */
bool ek_measure_endings(const ek_measuring *measuring, const ek_endings *endings, ek_figures *figures);

/* Copies `count` points to the arena as those of `figures`. */
bool ek_keep_points(const ek_measuring *measuring, const ek_point *points, size_t count, ek_measure_figures *figures);

/* Rounding must not leave a mean outside the range, or give a spread to a single value. */
void ek_set_moments(ek_measure_figures *figures, double mean, double variance);

#endif
