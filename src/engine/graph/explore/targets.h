/* The targets of edges while a graph is explored. A state's node is unknown until its turn is listed, and endings and
 * reward nodes come after all other nodes, so until then a target is a tag and a number of that kind. */
#ifndef EK_GRAPH_TARGETS_H
#define EK_GRAPH_TARGETS_H

#include "engine/graph/graph.h"

#define EK_TAG_STATE UINT32_C(0)
#define EK_TAG_NODE (UINT32_C(1) << 30)
#define EK_TAG_ENDING (UINT32_C(2) << 30)
#define EK_TAG_REWARD (UINT32_C(3) << 30)
#define EK_TAG_MASK (UINT32_C(3) << 30)

/* Looking up a state waits for memory three times, so states are looked up in batches, which wait together. Until then
 * a state's target is this plus its place in the batch. */
#define EK_FIRST_PENDING (EK_TAG_STATE | (EK_TAG_NODE - EK_PENDING_STATES))

enum { EK_PENDING_STATES = 48 };

typedef struct {
    uint32_t hash, reward;
    uint32_t key_start, key_size; /* in `pending_keys` */
} ek_pending_state;

/* All zeros is empty. */
typedef struct {
    ek_pending_state pending[EK_PENDING_STATES];
    uint32_t pending_count;
    uint8_t *pending_keys;
    uint64_t hash_filter;   /* a bit for the hash of each */
    uint32_t settled_edges; /* of the graph: none of these is pending */
    ek_keys reward_nodes;   /* each a target and a reward */
} ek_targets;

/* Makes `*target` a reward node that leads there, unless the reward is EK_NO_REWARD. */
bool ek_targets_add_reward(ek_work *work, ek_targets *targets, uint32_t reward, uint32_t *target);

/* Where a reward node leads; any other target as it is. */
uint32_t ek_targets_past_reward(const ek_targets *targets, uint32_t target);

/* Gives the pending target for this state and reward: the same one until the next ek_targets_resolve. There must be
 * room for another. */
bool ek_targets_defer_state(ek_work *work, ek_targets *targets, uint32_t reward, const void *key, size_t size,
                            uint32_t *target);

/* Looks up the pending states, and replaces their targets in the graph's edges and in these branches. */
bool ek_targets_resolve(ek_work *work, ek_targets *targets, ek_graph *graph, ek_branch *branches, size_t count);

/* Adds the reward nodes, and gives every edge its final target: EK_TRUNCATED for a state that was not listed. */
bool ek_targets_finish(ek_work *work, const ek_targets *targets, ek_graph *graph);

void ek_targets_free(ek_work *work, ek_targets *targets);

bool ek_fail_states(const ek_budget *budget, ek_error *error);

#endif
