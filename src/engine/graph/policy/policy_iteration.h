/* Finds the options that push a payoff up or down, one component of the graph at a time, last first. */
#ifndef EK_GRAPH_POLICY_ITERATION_H
#define EK_GRAPH_POLICY_ITERATION_H

#include "engine/graph/components.h"
#include "engine/graph/graph.h"
#include "engine/graph/policy/improvement.h"

/* What one run is to find. The endings' payoffs are their entries in the iteration's `values`. */
typedef struct {
    int aims[EK_NO_OWNER + 1]; /* by owner: +1 to raise the payoff, -1 to lower it, 0 to keep the pick */
    const bool *barred;        /* by edge: options that may not be taken; or NULL */
    const bool *wanted;        /* by node: those to settle, which must lead to no others; or NULL for all */

    bool is_mean;          /* as ek_improve_mean finds, rather than ek_improve_chances */
    const double *rewards; /* for a mean, by node: what each visit adds; or NULL */
    bool keep_picks;       /* for chances */
} ek_policy_goal;

typedef struct {
    ek_work *work;
    const ek_graph *graph;
    uint32_t *picks; /* by node: the edge taken at a choice */
    ek_wide *values; /* by target */

    /* Of the last run, as in ek_improvement. */
    bool stalls, gains_for_ever;

    ek_components components;
    uint32_t *places; /* by target: its place in the components' order */
    ek_subgame subgame;
    ek_improvement improvement;
} ek_policy_iteration;

bool ek_policy_iteration_open(ek_work *work, const ek_graph *graph, ek_policy_iteration *iteration);

/* Settles the picks and values. */
bool ek_policy_iteration_run(ek_policy_iteration *iteration, const ek_policy_goal *goal);

void ek_policy_iteration_close(ek_policy_iteration *iteration);

static inline ek_wide *ek_ending_values(const ek_policy_iteration *iteration) {
    return &iteration->values[iteration->graph->nodes.count];
}

static inline double ek_start_value(const ek_policy_iteration *iteration) {
    return iteration->values[iteration->graph->state_nodes[EK_BEGINNING]].high;
}

/* A copy of the picks and the values, to go back to. */
typedef struct {
    uint32_t *picks;
    ek_wide *values;
} ek_policy_snapshot;

bool ek_snapshot_take(const ek_policy_iteration *iteration, ek_policy_snapshot *snapshot);
void ek_snapshot_restore(ek_policy_iteration *iteration, const ek_policy_snapshot *snapshot);
void ek_snapshot_free(ek_work *work, ek_policy_snapshot *snapshot);

#endif
