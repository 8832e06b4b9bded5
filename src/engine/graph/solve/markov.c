#include "engine/graph/solve/markov.h"

#include <string.h>

/* Marks in `places` while the states are being sorted out. */
#define CAN_END (UINT32_MAX - 1)
#define CANNOT_END (UINT32_MAX - 2)

static bool is_truncation(const ek_turn_graph *turns, uint32_t target) {
    return target >= turns->rows.count && target - turns->rows.count == turns->truncation;
}

static bool leads_to_an_end(const ek_turn_graph *turns, uint32_t state, const uint32_t *places) {
    EK_EACH_EDGE (edge, &turns->rows, state) {
        uint32_t target = turns->rows.targets[edge];
        if (target >= turns->rows.count ? !is_truncation(turns, target) : places[target] == CAN_END) return true;
    }
    return false;
}

/* Gives the number of states to keep. The beginning is always among them. */
static uint32_t mark_states(ek_work *work, const ek_turn_graph *turns, const ek_components *components,
                            uint32_t *places) {
    uint32_t kept = 0, passed = 0;
    memset(places, 0xff, turns->rows.count * sizeof *places);
    for (uint32_t end = components->count; end > 0;) {
        ek_span span = ek_component_before(&components->cycles, &passed, end);
        bool can_end = span.first == 0;
        for (uint32_t i = span.first; i < span.end && !can_end; i++) {
            can_end = leads_to_an_end(turns, components->order[i], places);
            ek_work_tick(work, 8);
        }
        for (uint32_t i = span.first; i < span.end; i++) places[components->order[i]] = can_end ? CAN_END : CANNOT_END;
        if (can_end) kept += span.end - span.first;
        end = span.first;
    }
    return kept;
}

/* Drops from the components the states that cannot end, and numbers the rest. */
static void number_states(ek_work *work, ek_components *components, uint32_t kept, uint32_t *places) {
    ek_cycles *cycles = &components->cycles;
    uint32_t placed = 0, passed = 0, cycles_kept = 0;
    for (uint32_t first = 0; first < components->count;) {
        ek_span span = ek_component_from(cycles, &passed, first);
        uint32_t start = placed;
        for (; first < span.end; first++) {
            uint32_t state = components->order[first];
            ek_work_tick(work, 2);
            bool can_end = places[state] == CAN_END;
            places[state] = can_end ? placed : kept;
            if (can_end) components->order[placed++] = state;
        }
        if (placed - start > 1) cycles->spans[cycles_kept++] = (ek_span){start, placed};
    }
    cycles->count = cycles_kept;
    components->count = kept;
}

static void copy_edge(const ek_turn_graph *turns, uint32_t edge, uint32_t kept, ek_markov *markov) {
    const ek_rows *from = &turns->rows;
    ek_rows *to = &markov->states;
    uint32_t next = from->targets[edge], target = kept;
    if (next < from->count) {
        target = markov->places[next];
    } else if (is_truncation(turns, next)) {
        markov->truncated[to->count] += from->chances[edge];
    } else {
        markov->ending_reached[next - from->count] = true;
        target = next - from->count + kept + 1;
    }
    if (turns->rewards != NULL) markov->rewards[to->edge_count] = turns->rewards[edge];
    ek_rows_put(to, target, from->chances[edge]);
}

static void copy_row(const ek_turn_graph *turns, uint32_t state, uint32_t kept, ek_markov *markov) {
    EK_EACH_EDGE (edge, &turns->rows, state) {
        if (turns->rows.targets[edge] == state) copy_edge(turns, edge, kept, markov);
    }
    EK_EACH_EDGE (edge, &turns->rows, state) {
        if (turns->rows.targets[edge] != state) copy_edge(turns, edge, kept, markov);
    }
    ek_rows_close(&markov->states);
}

static bool make_room(ek_work *work, const ek_turn_graph *turns, uint32_t kept, ek_markov *markov) {
    ek_rows *to = &markov->states;
    size_t edges = 0;
    for (uint32_t state = 0; state < turns->rows.count; state++)
        if (markov->places[state] < kept) edges += ek_row_length(&turns->rows, state);
    return EK_ALLOC(work, to->starts, kept + 1) && EK_TRIM(work, to->targets, edges) &&
           EK_TRIM(work, to->chances, edges) && EK_ALLOC(work, markov->ending_reached, markov->ending_count) &&
           (turns->decisions == NULL || EK_ALLOC(work, markov->decisions, kept)) &&
           (turns->rewards == NULL || EK_ALLOC(work, markov->rewards, edges)) &&
           (turns->truncation == EK_NO_KEY || EK_ALLOC(work, markov->truncated, kept));
}

static bool copy_states(ek_work *work, const ek_turn_graph *turns, const ek_components *components, ek_markov *markov) {
    if (!make_room(work, turns, components->count, markov)) return false;
    for (uint32_t place = 0; place < components->count; place++) {
        uint32_t state = components->order[place];
        copy_row(turns, state, components->count, markov);
        if (turns->decisions != NULL) markov->decisions[place] = turns->decisions[state];
        if (!ek_work_spend(work, ek_row_length(&turns->rows, state))) return false;
    }
    return true;
}

static bool truncates_where_no_game_ends(const ek_turn_graph *turns, const ek_markov *markov) {
    for (uint32_t state = 0; state < turns->rows.count; state++) {
        if (markov->places[state] != ek_endless(markov)) continue;
        EK_EACH_EDGE (edge, &turns->rows, state) {
            if (is_truncation(turns, turns->rows.targets[edge])) return true;
        }
    }
    return false;
}

/* Keeps the rows as `counted`, and adds up the edges that differ only in their rewards. */
static bool merge_rewards(ek_work *work, ek_markov *markov) {
    const ek_rows *counted = &markov->counted;
    markov->counted = markov->states;
    markov->states = (ek_rows){0};
    markov->roundings += 2;
    ek_branches waiting = {0};
    for (uint32_t state = 0; state < counted->count; state++) {
        EK_EACH_EDGE (edge, counted, state) {
            if (!ek_branches_push(work, &waiting, counted->targets[edge], counted->chances[edge])) return false;
        }
        if (!ek_branches_merge(work, &waiting, 0) || !ek_branches_to_row(work, &waiting, 0, &markov->states) ||
            !ek_work_spend(work, ek_row_length(counted, state)))
            return false;
    }
    ek_branches_free(work, &waiting);
    return true;
}

bool ek_markov_make(ek_work *work, ek_turn_graph *turns, ek_markov *markov) {
    *markov = (ek_markov){.ending_count = turns->ending_count, .roundings = turns->roundings};
    ek_components components;
    if (!ek_components_find(work, &turns->rows, EK_BEGINNING, &components) ||
        !EK_ALLOC(work, markov->places, turns->rows.count))
        return false;
    uint32_t kept = mark_states(work, turns, &components, markov->places);
    markov->can_be_endless = kept < components.count;
    number_states(work, &components, kept, markov->places);
    if (!copy_states(work, turns, &components, markov)) return false;
    markov->cycles = components.cycles;
    markov->may_hide_an_ending = markov->truncated != NULL && truncates_where_no_game_ends(turns, markov);
    ek_work_free(work, components.order);
    ek_rows_free(work, &turns->rows);
    ek_work_free(work, turns->rewards);
    ek_work_free(work, turns->decisions);
    return markov->rewards == NULL || merge_rewards(work, markov);
}

bool ek_fail_truncated(ek_work *work) {
    work->met_fixed_limit = true;
    return ek_fail(
        work->error, EK_BEYOND_LIMIT, NULL,
        "Dice can roll again without end, and play lasts so long that even their rarest runs could change the "
        "answer by more than 1e-9, the limit on the error of an exact solve.");
}
