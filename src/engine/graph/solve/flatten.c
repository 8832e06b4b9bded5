#include "engine/graph/solve/flatten.h"

#include <string.h>

#define WITHIN_TURN UINT32_MAX

/* Until the rows are complete, their targets are the states, then the endings, and then the reward nodes. */
typedef struct {
    ek_work *work;
    const ek_graph *graph;
    uint32_t *targets; /* by node, or WITHIN_TURN */
    uint32_t first_reward;
    ek_branches waiting;
    double decisions; /* of the turn at hand */
    unsigned deepest;
} flattening;

static uint32_t target_of(const flattening *flat, uint32_t edge) {
    const ek_rows *nodes = &flat->graph->nodes;
    uint32_t next = nodes->targets[edge];
    return next >= nodes->count ? next - nodes->count + flat->graph->state_count : flat->targets[next];
}

/* The limit on a turn's draws bounds the depth. */
static bool gather(flattening *flat, uint32_t node, double chance, unsigned depth) {
    const ek_graph *graph = flat->graph;
    const ek_rows *nodes = &graph->nodes;
    if (depth > flat->deepest) flat->deepest = depth;
    if (graph->decisions != NULL) flat->decisions += chance * graph->decisions[node];
    EK_EACH_EDGE (edge, nodes, node) {
        if (nodes->chances[edge] == 0) continue;
        uint32_t target = target_of(flat, edge);
        double share = chance * nodes->chances[edge];
        if (!(target == WITHIN_TURN ? gather(flat, nodes->targets[edge], share, depth + 1)
                                    : ek_branches_push(flat->work, &flat->waiting, target, share)))
            return false;
    }
    return ek_work_spend(flat->work, ek_row_length(nodes, node));
}

static bool number_targets(flattening *flat) {
    const ek_graph *graph = flat->graph;
    if (!EK_ALLOC(flat->work, flat->targets, graph->nodes.count)) return false;
    memset(flat->targets, 0xff, graph->first_reward_node * sizeof *flat->targets);
    for (uint32_t state = 0; state < graph->state_count; state++) {
        flat->targets[graph->state_nodes[state]] = state;
        ek_work_tick(flat->work, 1);
    }
    for (uint32_t node = graph->first_reward_node; node < graph->nodes.count; node++)
        flat->targets[node] = flat->first_reward + node - graph->first_reward_node;
    return true;
}

static bool move_rewards_to_edges(const flattening *flat, ek_turn_graph *turns) {
    const ek_graph *graph = flat->graph;
    if (!EK_ALLOC(flat->work, turns->rewards, turns->rows.edge_count)) return false;
    for (uint32_t edge = 0; edge < turns->rows.edge_count; edge++) {
        ek_work_tick(flat->work, 1);
        if (turns->rows.targets[edge] < flat->first_reward) continue;
        uint32_t number = turns->rows.targets[edge] - flat->first_reward;
        turns->rewards[edge] = graph->node_rewards[number];
        turns->rows.targets[edge] = target_of(flat, graph->nodes.starts[graph->first_reward_node + number]);
    }
    return true;
}

static bool multiply_out(ek_work *work, const ek_graph *graph, ek_turn_graph *turns) {
    flattening flat = {.work = work, .graph = graph, .first_reward = graph->state_count + turns->ending_count};
    if (!number_targets(&flat) || (graph->decisions != NULL && !EK_ALLOC(work, turns->decisions, graph->state_count)))
        return false;
    for (uint32_t state = 0; state < graph->state_count; state++) {
        flat.decisions = 0;
        if (!gather(&flat, graph->state_nodes[state], 1, 1) || !ek_branches_merge(work, &flat.waiting, 0) ||
            !ek_branches_to_row(work, &flat.waiting, 0, &turns->rows))
            return false;
        if (turns->decisions != NULL) turns->decisions[state] = flat.decisions;
    }
    if (graph->node_rewards != NULL && !move_rewards_to_edges(&flat, turns)) return false;
    ek_work_free(work, flat.targets);
    ek_branches_free(work, &flat.waiting);
    turns->roundings = flat.deepest * (graph->roundings + 1) + 2;
    return true;
}

bool ek_graph_flatten(ek_work *work, ek_graph *graph, ek_turn_graph *turns) {
    *turns = (ek_turn_graph){.ending_count = ek_endings_count(&graph->endings),
                             .truncation = ek_endings_truncation(&graph->endings),
                             .roundings = graph->roundings};
    if (graph->open_sides != 0 || graph->node_rewards != NULL) {
        if (!multiply_out(work, graph, turns)) return false;
    } else {
        /* Exploring has made one node for each state, in their order. */
        turns->rows = graph->nodes;
        turns->decisions = graph->decisions;
        graph->nodes = (ek_rows){0};
        graph->decisions = NULL;
    }
    ek_graph_free_nodes(work, graph);
    return true;
}
