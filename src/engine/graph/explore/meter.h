/* Counts the work of running turns again and again, as `max_replay_work` in chain.h describes it. */
#ifndef EK_GRAPH_METER_H
#define EK_GRAPH_METER_H

#include "engine/graph/explore/builder.h"

enum { EK_WORK_PER_RUN = 32, EK_WORK_PER_QUESTION = 8 };

/* All zeros is ready. */
typedef struct {
    uint64_t work; /* the caller adds to this all but the game's own instructions */
    uint64_t next_check;
    uint64_t turn_work; /* those instructions, for one run */
    bool knows_turn_work;
} ek_replay_meter;

bool ek_replay_meter_check(ek_replay_meter *meter, const ek_graph_builder *builder);

/* Between runs. False once the cap is sure to be passed, or the budget says to stop. */
static inline bool ek_replay_meter_allows(ek_replay_meter *meter, const ek_graph_builder *builder) {
    return meter->work < meter->next_check || ek_replay_meter_check(meter, builder);
}

#endif
