/* Lists the turn of every state, in the order that they are found. */
#include <string.h>

#include "engine/graph/rerun.h"

typedef struct {
    ek_moves moves;
    const ek_expander *expander;
    ek_rerun *rerun; /* where the game has no expander */
    uint8_t *key;    /* a copy, since listing a turn may move the stored keys */
} explorer;

static bool could_fit(const explorer *exploring) {
    const ek_moves *moves = &exploring->moves;
    ek_work *work = moves->work;
    double states = exploring->expander->least_states(moves->setup, moves->lineup);
    uint64_t cap = moves->options->max_transitions;
    if (states > (double)work->budget->limits.states) return ek_fail_states(work->budget, work->error);
    return cap == 0 || states <= (double)cap || ek_fail_transitions(cap, work->error);
}

static bool list_turn(explorer *exploring, uint32_t state) {
    ek_moves *moves = &exploring->moves;
    size_t size = 0;
    if (state != EK_BEGINNING) {
        const uint8_t *stored = ek_keys_at(&moves->graph->state_keys, state - 1, &size);
        if (!EK_RESERVE(moves->work, exploring->key, size)) return false;
        memcpy(exploring->key, stored, size);
    }
    ek_moves_start_turn(moves);
    if (exploring->expander == NULL) {
        ek_rerun_list(exploring->rerun, state == EK_BEGINNING ? NULL : exploring->key, size);
    } else if (state == EK_BEGINNING) {
        exploring->expander->begin(moves->setup, moves->lineup, moves);
    } else {
        exploring->expander->turn(moves->setup, moves->lineup, exploring->key, size, moves);
    }
    return ek_moves_end_turn(moves);
}

bool ek_graph_explore(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, const ek_chain_options *options,
                      ek_graph *graph) {
    explorer exploring = {
        .moves = {.work = work, .setup = setup, .lineup = lineup, .options = options, .graph = graph},
        .expander = setup->game->expander,
    };
    if (exploring.expander == NULL) exploring.rerun = ek_rerun_open(&exploring.moves);
    bool fine = exploring.expander != NULL ? could_fit(&exploring) : exploring.rerun != NULL;
    for (uint32_t state = EK_BEGINNING; fine && state <= graph->state_keys.count; state++)
        fine = list_turn(&exploring, state);
    ek_rerun_close(exploring.rerun);
    ek_work_free(work, exploring.key);
    exploring.moves.failed = !fine;
    return ek_moves_finish(&exploring.moves);
}

void ek_graph_free_nodes(ek_work *work, ek_graph *graph) {
    ek_rows_free(work, &graph->nodes);
    ek_work_free(work, graph->owners);
    ek_work_free(work, graph->decisions);
    ek_work_free(work, graph->state_nodes);
    graph->owners = NULL;
    graph->decisions = NULL;
    graph->state_nodes = NULL;
}
