#include "engine/graph/markov.h"

#include <string.h>

/* Marks in `places` while the states are being sorted out. */
#define CAN_END (UINT32_MAX - 1)
#define CANNOT_END (UINT32_MAX - 2)

static bool leads_to_an_end(const ek_rows *rows, const uint32_t *order, ek_span span, const uint32_t *places) {
    for (uint32_t i = span.first; i < span.end; i++) EK_EACH_EDGE(edge, rows, order[i]) {
            if (rows->targets[edge] >= rows->count || places[rows->targets[edge]] == CAN_END) return true;
        }
    return false;
}

/* Gives the number of states to keep. The beginning is always among them. */
static uint32_t mark_states(const ek_rows *rows, const ek_components *components, uint32_t *places) {
    uint32_t kept = 0, passed = 0;
    memset(places, 0xff, rows->count * sizeof *places);
    for (uint32_t end = components->count; end > 0;) {
        ek_span span = ek_component_before(&components->cycles, &passed, end);
        bool can_end = span.first == 0 || leads_to_an_end(rows, components->order, span, places);
        for (uint32_t i = span.first; i < span.end; i++) places[components->order[i]] = can_end ? CAN_END : CANNOT_END;
        if (can_end) kept += span.end - span.first;
        end = span.first;
    }
    return kept;
}

/* Drops from the components the states that cannot end, and numbers the rest. */
static void number_states(ek_components *components, uint32_t kept, uint32_t *places) {
    ek_cycles *cycles = &components->cycles;
    uint32_t placed = 0, passed = 0, cycles_kept = 0;
    for (uint32_t first = 0; first < components->count;) {
        ek_span span = ek_component_from(cycles, &passed, first);
        uint32_t start = placed;
        for (; first < span.end; first++) {
            uint32_t state = components->order[first];
            bool can_end = places[state] == CAN_END;
            places[state] = can_end ? placed : kept;
            if (can_end) components->order[placed++] = state;
        }
        if (placed - start > 1) cycles->spans[cycles_kept++] = (ek_span){start, placed};
    }
    cycles->count = cycles_kept;
    components->count = kept;
}

static void copy_row(const ek_rows *from, uint32_t state, ek_markov *markov, uint32_t kept) {
    ek_rows *to = &markov->states;
    EK_EACH_EDGE(edge, from, state) {
        if (from->targets[edge] == state) ek_rows_put(to, to->count, from->chances[edge]);
    }
    EK_EACH_EDGE(edge, from, state) {
        uint32_t next = from->targets[edge];
        if (next == state) continue;
        if (next >= from->count) markov->ending_reached[next - from->count] = true;
        ek_rows_put(to, next < from->count ? markov->places[next] : next - from->count + kept + 1, from->chances[edge]);
    }
    ek_rows_close(to);
}

static bool copy_states(ek_work *work, const ek_graph *graph, const ek_components *components, ek_markov *markov) {
    const ek_rows *from = &graph->nodes;
    ek_rows *to = &markov->states;
    uint32_t kept = components->count;
    size_t edges = 0;
    for (uint32_t state = 0; state < from->count; state++)
        if (markov->places[state] < kept) edges += ek_row_length(from, state);
    if (!EK_ALLOC(work, to->starts, kept + 1) || !EK_TRIM(work, to->targets, edges) ||
        !EK_TRIM(work, to->chances, edges) || (graph->decisions != NULL && !EK_ALLOC(work, markov->decisions, kept)))
        return false;
    if (!EK_ALLOC(work, markov->ending_reached, markov->ending_count)) return false;
    for (uint32_t place = 0; place < kept; place++) {
        uint32_t state = components->order[place];
        copy_row(from, state, markov, kept);
        if (graph->decisions != NULL) markov->decisions[place] = graph->decisions[state];
        if (!ek_work_spend(work, ek_row_length(from, state))) return false;
    }
    return true;
}

bool ek_markov_make(ek_work *work, ek_graph *graph, ek_markov *markov) {
    /* Without an open choice, exploring has made one node for each state, in their order. */
    if (graph->open_sides != 0 && !ek_graph_flatten(work, graph)) return false;
    *markov = (ek_markov){.ending_count = ek_endings_count(&graph->endings), .roundings = graph->roundings};
    ek_components components;
    if (!ek_components_find(work, &graph->nodes, EK_BEGINNING, &components) ||
        !EK_ALLOC(work, markov->places, graph->state_count))
        return false;
    uint32_t kept = mark_states(&graph->nodes, &components, markov->places);
    markov->can_be_endless = kept < components.count;
    number_states(&components, kept, markov->places);
    if (!copy_states(work, graph, &components, markov)) return false;
    markov->cycles = components.cycles;
    ek_work_free(work, components.order);
    ek_graph_free_nodes(work, graph);
    return true;
}

bool ek_markov_system(ek_work *work, const ek_markov *markov, ek_span span, ek_system *system) {
    const ek_rows *rows = &markov->states;
    if (!ek_system_start(work, system, span.end - span.first, rows->starts[span.end] - rows->starts[span.first]))
        return false;
    for (uint32_t state = span.first; state < span.end; state++) {
        ek_wide exit = {0, 0};
        EK_EACH_EDGE(edge, rows, state) {
            uint32_t target = rows->targets[edge];
            if (target >= span.end) {
                ek_wide_accumulate(&exit, rows->chances[edge]);
            } else if (target != state) {
                ek_rows_put(&system->links, target - span.first, rows->chances[edge]);
            }
        }
        ek_system_close_node(system, exit.high + exit.low);
    }
    return ek_system_prepare(work, system);
}
