#include "engine/graph/explore/explore.h"

#include <string.h>

#include "engine/graph/explore/enumerator.h"
#include "engine/graph/explore/frontier.h"
#include "engine/graph/explore/size.h"

/* Exploring tries to stop at this many states, and whenever they have doubled. */
enum { FIRST_TRY_TO_STOP = 1 << 16 };

/* After this many, sample games cost little beside going on. */
enum { TRANSITIONS_BEFORE_SAMPLING = 1 << 19 };

typedef struct {
    ek_graph_builder builder;
    const ek_expander *expander;
    ek_enumerator *enumerator; /* where the game has no expander */
    uint8_t *key;              /* a copy, since listing a turn may move the stored keys */
} explorer;

static bool could_fit(const explorer *exploring) {
    const ek_graph_builder *builder = &exploring->builder;
    ek_work *work = builder->work;
    double states = exploring->expander->least_states(builder->setup, builder->lineup);
    uint64_t cap = builder->options->max_transitions;
    if (states > (double)work->budget->limits.states) return ek_fail_states(work->budget, work->error);
    return cap == 0 || states <= (double)cap || ek_fail_transitions(cap, work->error);
}

/* For a game that cannot count its states beforehand. Under a cap on transitions, exploring soon ends anyway. */
static bool may_yet_fit(const explorer *exploring) {
    const ek_graph_builder *builder = &exploring->builder;
    ek_work *work = builder->work;
    uint64_t limit = work->budget->limits.states;
    return exploring->expander != NULL || builder->options->max_transitions != 0 ||
           !ek_has_more_states(builder->setup, builder->lineup, limit, limit, work->budget) ||
           ek_fail_states(work->budget, work->error);
}

static bool list_turn(explorer *exploring, uint32_t state) {
    ek_graph_builder *builder = &exploring->builder;
    size_t size = 0;
    if (state != EK_BEGINNING) {
        const uint8_t *stored = ek_keys_at(&builder->graph->state_keys, state - 1, &size);
        if (!EK_RESERVE(builder->work, exploring->key, size)) return false;
        memcpy(exploring->key, stored, size);
    }
    ek_builder_start_turn(builder);
    if (exploring->expander == NULL) {
        ek_enumerate_turn(exploring->enumerator, state == EK_BEGINNING ? NULL : exploring->key, size);
    } else if (state == EK_BEGINNING) {
        exploring->expander->begin(builder->setup, builder->lineup, builder);
    } else {
        exploring->expander->turn(builder->setup, builder->lineup, exploring->key, size, builder);
    }
    return ek_builder_end_turn(builder);
}

static bool list_states(explorer *exploring) {
    ek_graph_builder *builder = &exploring->builder;
    const ek_graph *graph = builder->graph;
    bool may_stop = builder->options->may_truncate && exploring->expander == NULL;
    /* States come breadth first, so play can reach any that is up to `level_end` with at least `least_reach`. */
    uint32_t level_end = EK_BEGINNING;
    double least_reach = builder->rarest_leaf = 1;
    for (uint32_t state = EK_BEGINNING; state <= graph->state_keys.count && graph->frontier_bound == 0; state++) {
        bool had_few = builder->transitions < TRANSITIONS_BEFORE_SAMPLING;
        if (!list_turn(exploring, state)) return false;
        if (had_few && builder->transitions >= TRANSITIONS_BEFORE_SAMPLING && !may_yet_fit(exploring)) return false;
        if (state >= level_end) {
            level_end = graph->state_keys.count;
            least_reach *= builder->rarest_leaf;
        }
        bool is_time = state >= FIRST_TRY_TO_STOP && (state & (state - 1)) == 0 && least_reach < EK_NEGLIGIBLE_FRONTIER;
        if (may_stop && is_time && !ek_builder_try_to_stop(builder)) return false;
    }
    return true;
}

/* After a failure, `needs_next_way` says whether that was for a turn that seems to have no end. */
static bool list_turns(ek_graph_builder builder, ek_endless_turns way, bool *needs_next_way) {
    explorer exploring = {.builder = builder, .expander = builder.setup->game->expander};
    if (exploring.expander == NULL) exploring.enumerator = ek_enumerator_open(&exploring.builder, way);
    bool fine = exploring.expander != NULL ? could_fit(&exploring) : exploring.enumerator != NULL;
    fine = fine && list_states(&exploring);
    *needs_next_way = exploring.enumerator != NULL && ek_enumerator_needs_next_way(exploring.enumerator);
    ek_enumerator_close(exploring.enumerator);
    ek_work_free(builder.work, exploring.key);
    exploring.builder.failed = !fine;
    return ek_builder_finish(&exploring.builder);
}

static bool check_names(const ek_graph *graph, ek_error *error) {
    for (size_t i = 0; i < graph->rewards.counter_count; i++) {
        const char *name = graph->rewards.names[i].text;
        if (ek_graph_measure(graph, name).kind != EK_FROM_COUNTER) return ek_fail_counted_and_returned(name, error);
    }
    return true;
}

/* Only a game that needs it is truncated, so that any other keeps even its rarest branches. */
bool ek_graph_explore(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, const ek_chain_options *options,
                      ek_graph *graph) {
    ek_graph_builder builder = {.work = work, .setup = setup, .lineup = lineup, .options = options, .graph = graph};
    for (ek_endless_turns way = EK_REFUSE_LOOPS;; way++) {
        bool needs_next_way;
        if (list_turns(builder, way, &needs_next_way)) return check_names(graph, work->error);
        if (!needs_next_way || !options->may_truncate || way == EK_MERGE_LOOPS) return false;
        ek_graph_free(work, graph);
        work->met_fixed_limit = false;
        *work->error = (ek_error){0};
    }
}
