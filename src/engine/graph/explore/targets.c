#include "engine/graph/explore/targets.h"

#include <string.h>

#include "base/text.h"

/* A set of fewer keys stays in the cache. */
enum { KEYS_WORTH_PREFETCHING = 1 << 14 };

typedef struct {
    uint32_t target, reward;
} reward_node;

bool ek_fail_states(const ek_budget *budget, ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL, "This game has more than %s states, the limit for an exact solve.",
                   ek_grouped(budget->limits.states).text);
}

bool ek_targets_add_reward(ek_work *work, ek_targets *targets, uint32_t reward, uint32_t *target) {
    if (reward == EK_NO_REWARD) return true;
    uint32_t number = ek_keys_add(work, &targets->reward_nodes, &(reward_node){*target, reward}, sizeof(reward_node));
    *target = EK_TAG_REWARD | number;
    return number != EK_NO_KEY;
}

bool ek_targets_defer_state(ek_work *work, ek_targets *targets, const ek_graph *graph, uint32_t branch, uint32_t reward,
                            const void *key, size_t size) {
    uint32_t hash = ek_key_hash(key, size);
    ek_keys_prefetch(&graph->state_keys, hash, 0);
    size_t start = targets->pending_count == 0 ? 0 : targets->pending[targets->pending_count - 1].key_end;
    if (!EK_RESERVE(work, targets->pending_keys, start + size)) return false;
    if (size > 0) memcpy(targets->pending_keys + start, key, size);
    targets->pending[targets->pending_count++] = (ek_pending_state){branch, reward, hash, (uint32_t)(start + size)};
    return true;
}

bool ek_targets_resolve(ek_work *work, ek_targets *targets, ek_graph *graph, ek_branch *branches) {
    const ek_pending_state *first = targets->pending, *end = first + targets->pending_count;
    targets->pending_count = 0;
    for (int stage = 1; graph->state_keys.count > KEYS_WORTH_PREFETCHING && stage < EK_KEY_PREFETCH_STAGES; stage++)
        for (const ek_pending_state *state = first; state < end; state++)
            ek_keys_prefetch(&graph->state_keys, state->hash, stage);
    uint32_t start = 0;
    for (const ek_pending_state *state = first; state < end; start = state++->key_end) {
        uint32_t number = ek_keys_add_hashed(work, &graph->state_keys, targets->pending_keys + start,
                                             state->key_end - start, state->hash);
        if (number == EK_NO_KEY) return false;
        if (number >= work->budget->limits.states) return ek_fail_states(work->budget, work->error);
        branches[state->branch].target = EK_TAG_STATE | (number + 1);
        if (!ek_targets_add_reward(work, targets, state->reward, &branches[state->branch].target)) return false;
    }
    return true;
}

static bool append_reward_nodes(ek_work *work, const ek_keys *reward_nodes, ek_graph *graph) {
    graph->first_reward_node = graph->nodes.count;
    if (reward_nodes->count == 0) return true;
    size_t node_count = (size_t)graph->nodes.count + reward_nodes->count;
    if (!EK_ALLOC(work, graph->node_rewards, reward_nodes->count) || !EK_TRIM(work, graph->owners, node_count) ||
        (graph->decisions != NULL && !EK_TRIM(work, graph->decisions, node_count)))
        return false;
    for (uint32_t number = 0; number < reward_nodes->count; number++) {
        size_t size;
        reward_node node;
        memcpy(&node, ek_keys_at(reward_nodes, number, &size), sizeof node);
        graph->node_rewards[number] = node.reward;
        graph->owners[graph->nodes.count] = EK_NO_OWNER;
        if (graph->decisions != NULL) graph->decisions[graph->nodes.count] = 0;
        if (!ek_rows_open(work, &graph->nodes, 1) || !ek_work_spend(work, 1)) return false;
        ek_rows_put(&graph->nodes, node.target, 1);
        ek_rows_close(&graph->nodes);
    }
    return true;
}

static uint32_t final_target(const ek_graph *graph, uint32_t target) {
    uint32_t number = target & ~EK_TAG_MASK;
    switch (target & EK_TAG_MASK) {
    case EK_TAG_STATE: return graph->state_nodes[number];
    case EK_TAG_ENDING: return graph->nodes.count + number;
    case EK_TAG_REWARD: return graph->first_reward_node + number;
    default: return number;
    }
}

bool ek_targets_finish(ek_work *work, const ek_targets *targets, ek_graph *graph) {
    if (!append_reward_nodes(work, &targets->reward_nodes, graph)) return false;
    ek_rows *nodes = &graph->nodes;
    for (uint32_t edge = 0; edge < nodes->edge_count; edge++) {
        nodes->targets[edge] = final_target(graph, nodes->targets[edge]);
        ek_work_tick(work, 1);
    }
    return EK_TRIM(work, nodes->targets, nodes->edge_count) && EK_TRIM(work, nodes->chances, nodes->edge_count);
}

void ek_targets_free(ek_work *work, ek_targets *targets) {
    ek_work_free(work, targets->pending_keys);
    ek_keys_free(work, &targets->reward_nodes);
}
