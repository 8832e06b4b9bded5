/* The nodes within a turn form a tree, so multiplying them out makes no more edges than exploring did. */
#include <string.h>

#include "engine/graph/markov.h"

#define NO_STATE UINT32_MAX

typedef struct {
    ek_work *work;
    const ek_graph *graph;
    uint32_t *states; /* by node */
    ek_branches waiting;
    double decisions; /* of the turn at hand */
    unsigned deepest;
} flattening;

/* The limit on a turn's draws bounds the depth. */
static bool gather(flattening *flat, uint32_t node, double chance, unsigned depth) {
    const ek_graph *graph = flat->graph;
    const ek_rows *nodes = &graph->nodes;
    if (depth > flat->deepest) flat->deepest = depth;
    if (graph->decisions != NULL) flat->decisions += chance * graph->decisions[node];
    EK_EACH_EDGE(edge, nodes, node) {
        if (nodes->chances[edge] == 0) continue;
        uint32_t next = nodes->targets[edge];
        uint32_t target = next >= nodes->count ? next - nodes->count + graph->state_count : flat->states[next];
        double share = chance * nodes->chances[edge];
        if (!(target == NO_STATE ? gather(flat, next, share, depth + 1)
                                 : ek_branches_push(flat->work, &flat->waiting, target, share)))
            return false;
    }
    return ek_work_spend(flat->work, ek_row_length(nodes, node));
}

bool ek_graph_flatten(ek_work *work, ek_graph *graph) {
    flattening flat = {.work = work, .graph = graph};
    ek_rows turns = {0};
    double *decisions = NULL;
    if (!EK_ALLOC(work, flat.states, graph->nodes.count)) return false;
    if (graph->decisions != NULL && !EK_ALLOC(work, decisions, graph->state_count)) return false;
    memset(flat.states, 0xff, graph->nodes.count * sizeof *flat.states);
    for (uint32_t state = 0; state < graph->state_count; state++) flat.states[graph->state_nodes[state]] = state;
    for (uint32_t state = 0; state < graph->state_count; state++) {
        flat.decisions = 0;
        if (!gather(&flat, graph->state_nodes[state], 1, 1) || !ek_branches_merge(work, &flat.waiting, 0) ||
            !ek_branches_to_row(work, &flat.waiting, 0, &turns))
            return false;
        if (decisions != NULL) decisions[state] = flat.decisions;
    }
    ek_work_free(work, flat.states);
    ek_branches_free(work, &flat.waiting);
    ek_rows_free(work, &graph->nodes);
    ek_work_free(work, graph->decisions);
    graph->nodes = turns;
    graph->decisions = decisions;
    graph->roundings = flat.deepest * (graph->roundings + 1) + 2;
    return true;
}
