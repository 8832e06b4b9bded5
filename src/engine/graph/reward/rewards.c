#include "engine/graph/reward/rewards.h"

#include "base/text/text.h"

uint32_t ek_rewards_add(ek_work *work, ek_rewards *rewards, const ek_counters *counters) {
    if (counters->out_of_memory) {
        ek_fail_memory(work->error);
        return EK_NO_KEY;
    }
    if (counters->used_count == 0) return EK_NO_REWARD;
    if (!EK_RESERVE(work, rewards->names, counters->names.count)) return EK_NO_KEY;
    for (; rewards->counter_count < counters->names.count; rewards->counter_count++)
        rewards->names[rewards->counter_count] = counters->names.items[rewards->counter_count];
    ek_increment list[EK_MAX_COUNTERS];
    for (size_t i = 0; i < counters->used_count; i++)
        list[i] = (ek_increment){counters->used[i].name, counters->used[i].total};
    uint32_t number = ek_keys_add(work, &rewards->lists, list, counters->used_count * sizeof *list);
    return number == EK_NO_KEY ? number : number + 1;
}

int64_t *ek_rewards_amounts(ek_work *work, const ek_rewards *rewards, size_t counter) {
    int64_t *amounts;
    if (!EK_ALLOC(work, amounts, ek_rewards_count(rewards))) return NULL;
    for (uint32_t reward = 1; reward < ek_rewards_count(rewards); reward++) {
        size_t count;
        const ek_increment *list = ek_rewards_at(rewards, reward, &count);
        for (size_t i = 0; i < count; i++)
            if ((size_t)list[i].counter == counter) amounts[reward] = list[i].amount;
        ek_work_tick(work, count);
    }
    return amounts;
}

void ek_rewards_free(ek_work *work, ek_rewards *rewards) {
    ek_keys_free(work, &rewards->lists);
    ek_work_free(work, rewards->names);
    *rewards = (ek_rewards){0};
}

bool ek_fail_counter_overflow(const char *name, ek_error *error) {
    return ek_fail(error, EK_BAD_SCRIPT, "script",
                   "The counter \"%s\" overflows: a game's total must stay within %s of 0. Count in larger units.",
                   name, ek_grouped(EK_MAX_MEASURE_VALUE).text);
}
