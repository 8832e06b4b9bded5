/* What the exact figures of every kind of measure share: the solved chain, and how a distribution is listed. */
#ifndef EK_GRAPH_DISTRIBUTION_H
#define EK_GRAPH_DISTRIBUTION_H

#include "engine/graph/chain.h"
#include "engine/graph/solve/flow.h"

/* A distribution lists values until this much is left. */
#define EK_UNLISTED 1e-12

/* Past this, the 90th percentile is among the points whatever the rounding. */
#define EK_PAST_QUANTILES 0.900001

typedef struct {
    ek_work *work;
    ek_arena *arena; /* for names and points */
    ek_solve_depth depth;
    const ek_graph *graph; /* for its endings and rewards */
    uint64_t turns_before;
    ek_measure_source objective;
    bool is_truncated; /* some dice were not followed to their end */

    const ek_markov *markov;
    const ek_flow *flow;
    const uint32_t *origins; /* by the chain's ending: the graph's; NULL where they are the same */
    double finished;         /* the chance that a game ends; above 0 */
} ek_measuring;

static inline double ek_ending_chance(const ek_measuring *measuring, uint32_t ending) {
    return measuring->flow->endings[ending].moments[EK_CHANCE];
}

static inline uint32_t ek_ending_origin(const ek_measuring *measuring, uint32_t ending) {
    return measuring->origins != NULL ? measuring->origins[ending] : ending;
}

/* Sorts the points and adds up those of equal value. Gives how many are left. */
size_t ek_merge_points(ek_work *work, ek_point *points, size_t count);

/* The range comes first, since rounding must not leave a mean outside it, or give a spread to a single value. */
void ek_set_moments(ek_measure_figures *figures, double mean, double variance);
void ek_set_moments_from_points(const ek_point *points, size_t count, ek_measure_figures *figures);

/* Gives `figures` those of these ascending points that are worth listing, and adds the others to its tail. */
bool ek_list_points(const ek_measuring *measuring, const ek_point *points, size_t count, ek_measure_figures *figures);

/* Gives it all of them. */
bool ek_keep_points(const ek_measuring *measuring, const ek_point *points, size_t count, ek_measure_figures *figures);

#endif
