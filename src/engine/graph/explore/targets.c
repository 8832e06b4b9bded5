#include "engine/graph/explore/targets.h"

#include <string.h>

#include "base/text/text.h"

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

static reward_node reward_node_at(const ek_keys *reward_nodes, uint32_t number) {
    size_t size;
    reward_node node;
    memcpy(&node, ek_keys_at(reward_nodes, number, &size), sizeof node);
    return node;
}

uint32_t ek_targets_past_reward(const ek_targets *targets, uint32_t target) {
    if ((target & EK_TAG_MASK) != EK_TAG_REWARD) return target;
    return reward_node_at(&targets->reward_nodes, target & ~EK_TAG_MASK).target;
}

static uint32_t find_pending(const ek_targets *targets, ek_pending_state wanted, const void *key) {
    if (!(targets->hash_filter >> wanted.hash % 64 & 1)) return targets->pending_count;
    uint32_t place = 0;
    for (; place < targets->pending_count; place++) {
        const ek_pending_state *held = &targets->pending[place];
        if (held->hash == wanted.hash && held->reward == wanted.reward && held->key_size == wanted.key_size &&
            (wanted.key_size == 0 || memcmp(targets->pending_keys + held->key_start, key, wanted.key_size) == 0))
            break;
    }
    return place;
}

bool ek_targets_defer_state(ek_work *work, ek_targets *targets, uint32_t reward, const void *key, size_t size,
                            uint32_t *target) {
    ek_pending_state state = {.hash = ek_key_hash(key, size), .reward = reward, .key_size = (uint32_t)size};
    uint32_t place = find_pending(targets, state, key);
    *target = EK_FIRST_PENDING + place;
    if (place < targets->pending_count) return true;
    if (place > 0) state.key_start = targets->pending[place - 1].key_start + targets->pending[place - 1].key_size;
    if (!EK_RESERVE(work, targets->pending_keys, state.key_start + size)) return false;
    if (size > 0) memcpy(targets->pending_keys + state.key_start, key, size);
    targets->pending[targets->pending_count++] = state;
    targets->hash_filter |= UINT64_C(1) << state.hash % 64;
    return true;
}

static bool look_up_pending(ek_work *work, ek_targets *targets, ek_keys *states, uint32_t *found) {
    for (int stage = 0; states->count > KEYS_WORTH_PREFETCHING && stage < EK_KEY_PREFETCH_STAGES; stage++)
        for (uint32_t i = 0; i < targets->pending_count; i++) ek_keys_prefetch(states, targets->pending[i].hash, stage);
    for (uint32_t i = 0; i < targets->pending_count; i++) {
        const ek_pending_state *state = &targets->pending[i];
        uint32_t number =
            ek_keys_add_hashed(work, states, targets->pending_keys + state->key_start, state->key_size, state->hash);
        if (number == EK_NO_KEY) return false;
        if (number >= work->budget->limits.states) return ek_fail_states(work->budget, work->error);
        found[i] = EK_TAG_STATE | (number + 1);
        if (!ek_targets_add_reward(work, targets, state->reward, &found[i])) return false;
    }
    return true;
}

static inline void replace_if_pending(uint32_t *target, const uint32_t *found) {
    if (*target - EK_FIRST_PENDING < EK_PENDING_STATES) *target = found[*target - EK_FIRST_PENDING];
}

bool ek_targets_resolve(ek_work *work, ek_targets *targets, ek_graph *graph, ek_branch *branches, size_t count) {
    uint32_t found[EK_PENDING_STATES] = {0};
    if (!look_up_pending(work, targets, &graph->state_keys, found)) return false;
    for (size_t i = 0; i < count; i++) replace_if_pending(&branches[i].target, found);
    for (; targets->settled_edges < graph->nodes.edge_count; targets->settled_edges++)
        replace_if_pending(&graph->nodes.targets[targets->settled_edges], found);
    targets->pending_count = 0;
    targets->hash_filter = 0;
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
        reward_node node = reward_node_at(reward_nodes, number);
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
    case EK_TAG_STATE:
        return number < graph->state_count ? graph->state_nodes[number]
                                           : graph->nodes.count + ek_endings_truncation(&graph->endings);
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
