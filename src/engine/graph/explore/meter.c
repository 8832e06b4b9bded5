#include "engine/graph/explore/meter.h"

#include "base/text/text.h"

enum { WORK_PER_CHECK = 1 << 13, WORK_WORTH_WEIGHING = 1 << 19 };

/* Once the work is large enough to matter, asks the game what a turn costs. Its faults are left for the search. */
static bool weigh_turns(ek_replay_meter *meter, const ek_setup *setup, ek_work *work) {
    if (meter->knows_turn_work || meter->work < WORK_WORTH_WEIGHING || setup->game->turn_work == NULL) return true;
    meter->knows_turn_work = true;
    double instructions = 0;
    if (!setup->game->turn_work(setup, &instructions, work->budget, work->error))
        return work->error->code == EK_BAD_SCRIPT;
    meter->turn_work = (uint64_t)instructions;
    return true;
}

/* Each state that is still to be listed will have to be loaded and run at least once. */
static uint64_t least_work(const ek_replay_meter *meter, const ek_graph_builder *builder) {
    const ek_keys *keys = &builder->graph->state_keys;
    uint32_t next = builder->graph->state_count;
    uint64_t least = meter->work + builder->transitions * meter->turn_work;
    if (next >= keys->count) return least;
    return least + (keys->starts[keys->count] - keys->starts[next]) +
           (EK_WORK_PER_RUN + meter->turn_work) * (keys->count - next);
}

bool ek_replay_meter_check(ek_replay_meter *meter, const ek_graph_builder *builder) {
    ek_work *work = builder->work;
    uint64_t cap = builder->options->max_replay_work;
    if (cap != 0 && !weigh_turns(meter, builder->setup, work)) return false;
    if (cap != 0 && least_work(meter, builder) > cap)
        return ek_fail(work->error, EK_BEYOND_LIMIT, NULL,
                       "Exploring this game would pass the limit of %s units of work.", ek_grouped(cap).text);
    meter->next_check = meter->work + WORK_PER_CHECK;
    return ek_budget_check(work->budget, work->error);
}
