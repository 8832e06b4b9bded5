/* What turns add to a game's counters. Each different list of amounts is a reward, numbered from 1. */
#ifndef EK_GRAPH_REWARDS_H
#define EK_GRAPH_REWARDS_H

#include "engine/graph/keys.h"
#include "engine/tally/counters.h"

enum { EK_NO_REWARD = 0 }; /* of a turn that counts nothing */

typedef struct {
    int64_t counter, amount;
} ek_increment;

/* All zeros is empty. */
typedef struct {
    ek_keys lists;
    ek_measure_name *names; /* by counter */
    size_t counter_count;
} ek_rewards;

/* The reward for what one turn has counted, new or old; EK_NO_KEY after a failure. Every call must bring the same
 * `counters`, whose numbers it takes over. */
uint32_t ek_rewards_add(ek_work *work, ek_rewards *rewards, const ek_counters *counters);

/* Including EK_NO_REWARD. */
static inline uint32_t ek_rewards_count(const ek_rewards *rewards) { return rewards->lists.count + 1; }

/* `reward` is not EK_NO_REWARD. */
static inline const ek_increment *ek_rewards_at(const ek_rewards *rewards, uint32_t reward, size_t *count) {
    const void *list = ek_keys_at(&rewards->lists, reward - 1, count);
    *count /= sizeof(ek_increment);
    return list;
}

/* What each reward adds to one counter, or NULL after a failure. The caller frees it. */
int64_t *ek_rewards_amounts(ek_work *work, const ek_rewards *rewards, size_t counter);

void ek_rewards_free(ek_work *work, ek_rewards *rewards);

bool ek_fail_counter_overflow(const char *name, ek_error *error);

#endif
