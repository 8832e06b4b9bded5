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

enum { EK_PENDING_STATES = 16 };

/* A branch whose state has not been looked up yet. */
typedef struct {
    uint32_t branch, reward;
    uint32_t hash, key_end; /* its key ends here in `pending_keys`, and the next one starts */
} ek_pending_state;

/* All zeros is empty. */
typedef struct {
    ek_pending_state pending[EK_PENDING_STATES];
    uint32_t pending_count;
    uint8_t *pending_keys;
    ek_keys reward_nodes; /* each a target and a reward */
} ek_targets;

/* Makes `*target` a reward node that leads there, unless the reward is EK_NO_REWARD. */
bool ek_targets_add_reward(ek_work *work, ek_targets *targets, uint32_t reward, uint32_t *target);

/* Notes that this branch leads to the state with this key, which is copied. There must be room. */
bool ek_targets_defer_state(ek_work *work, ek_targets *targets, const ek_graph *graph, uint32_t branch, uint32_t reward,
                            const void *key, size_t size);

/* Looks up the pending states together, which hides most of the wait for memory, and gives their branches targets. */
bool ek_targets_resolve(ek_work *work, ek_targets *targets, ek_graph *graph, ek_branch *branches);

/* Once every state is listed: adds the reward nodes, and gives every edge its final target. */
bool ek_targets_finish(ek_work *work, const ek_targets *targets, ek_graph *graph);

void ek_targets_free(ek_work *work, ek_targets *targets);

bool ek_fail_states(const ek_budget *budget, ek_error *error);

#endif
