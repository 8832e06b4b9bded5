/* Value iteration from 1 everywhere, with 0 for the endings. Every sweep leaves an upper bound. */
#include "engine/graph/explore/frontier.h"

enum { FIRST_SWEEPS = 2, MOST_SWEEPS = 256 };

typedef struct {
    const ek_targets *targets;
    const ek_graph *graph;
    double *bounds; /* by node */
} bounder;

static double bound_at(const bounder *frontier, uint32_t target) {
    const ek_graph *graph = frontier->graph;
    target = ek_targets_past_reward(frontier->targets, target);
    uint32_t number = target & ~EK_TAG_MASK;
    if ((target & EK_TAG_MASK) == EK_TAG_ENDING) return 0;
    if ((target & EK_TAG_MASK) == EK_TAG_NODE) return frontier->bounds[number];
    return number < graph->state_count ? frontier->bounds[graph->state_nodes[number]] : 1;
}

static void update(const bounder *frontier, uint32_t node) {
    const ek_rows *nodes = &frontier->graph->nodes;
    bool is_draw = frontier->graph->owners[node] == EK_NO_OWNER;
    double bound = 0;
    EK_EACH_EDGE (edge, nodes, node) {
        double there = bound_at(frontier, nodes->targets[edge]);
        bound = is_draw ? bound + nodes->chances[edge] * there : fmax(bound, there);
    }
    frontier->bounds[node] = bound > EK_NEGLIGIBLE_FRONTIER / 1e10 ? bound : EK_NEGLIGIBLE_FRONTIER / 1e10;
}

/* The last state first. A turn's nodes stand together, each after those that it leads to. */
static void sweep(ek_work *work, const bounder *frontier) {
    const ek_graph *graph = frontier->graph;
    for (uint32_t state = graph->state_count; state-- > 0;) {
        for (uint32_t node = state == 0 ? 0 : graph->state_nodes[state - 1] + 1; node <= graph->state_nodes[state];
             node++) {
            update(frontier, node);
            ek_work_tick(work, 2 * (uint64_t)ek_row_length(&graph->nodes, node));
        }
    }
}

bool ek_bound_frontier(ek_work *work, const ek_targets *targets, const ek_graph *graph, double *bound) {
    bounder frontier = {targets, graph, NULL};
    if (!EK_TRIM(work, frontier.bounds, graph->nodes.count)) return false;
    for (uint32_t node = 0; node < graph->nodes.count; node++) frontier.bounds[node] = 1;
    *bound = 1;
    for (int sweeps = 1; sweeps <= MOST_SWEEPS && *bound >= EK_NEGLIGIBLE_FRONTIER; sweeps++) {
        double before = *bound;
        sweep(work, &frontier);
        *bound = frontier.bounds[graph->state_nodes[EK_BEGINNING]];
        if (sweeps >= FIRST_SWEEPS && *bound > before / 2) break;
    }
    ek_work_free(work, frontier.bounds);
    return true;
}
