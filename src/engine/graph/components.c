/* Tarjan's algorithm, with its own stack, since a game's longest path may have millions of states. A node is set aside
 * when it is finished rather than when it is found, so that a component comes out in the order of finishing too. */
#include "engine/graph/components.h"

#define UNSEEN 0
#define PLACED UINT32_MAX

typedef struct {
    uint32_t node, next_edge, number;
} visit;

typedef struct {
    ek_work *work;
    const ek_rows *rows;
    ek_components *components;
    uint32_t *lowest; /* by node: the lowest number that it is known to reach */
    visit *visits;
    uint32_t depth, numbered;
    uint32_t *finished; /* nodes whose component is not complete yet */
    uint32_t finished_count;
} search;

static bool enter(search *searching, uint32_t node) {
    if (!EK_RESERVE(searching->work, searching->visits, searching->depth + 1)) return false;
    searching->lowest[node] = ++searching->numbered;
    searching->visits[searching->depth++] = (visit){node, searching->rows->starts[node], searching->numbered};
    return ek_work_spend(searching->work, ek_row_length(searching->rows, node));
}

/* Components are complete last one first, so their places count from the end until `turn_round`. */
static bool place_component(search *searching, uint32_t root_number) {
    ek_components *components = searching->components;
    uint32_t first = searching->finished_count;
    while (first > 0 && searching->lowest[searching->finished[first - 1]] >= root_number) first--;
    ek_span span = {components->count, components->count + searching->finished_count - first};
    for (uint32_t i = first; i < searching->finished_count; i++) {
        ek_work_tick(searching->work, 1);
        searching->lowest[searching->finished[i]] = PLACED;
        components->order[components->count++] = searching->finished[i];
    }
    searching->finished_count = first;
    if (span.end - span.first == 1) return true;
    if (!EK_RESERVE(searching->work, components->cycles.spans, components->cycles.count + 1)) return false;
    components->cycles.spans[components->cycles.count++] = span;
    return true;
}

static bool step(search *searching) {
    const ek_rows *rows = searching->rows;
    visit *current = &searching->visits[searching->depth - 1];
    uint32_t *lowest = searching->lowest, node = current->node;
    for (uint32_t edge = current->next_edge; edge < rows->starts[node + 1]; edge++) {
        uint32_t target = rows->targets[edge];
        if (target >= rows->count) continue;
        if (lowest[target] == UNSEEN) {
            current->next_edge = edge;
            return enter(searching, target);
        }
        if (lowest[target] < lowest[node]) lowest[node] = lowest[target];
    }
    searching->depth--;
    ek_work_tick(searching->work, 4);
    if (!EK_RESERVE(searching->work, searching->finished, searching->finished_count + 1)) return false;
    searching->finished[searching->finished_count++] = node;
    return lowest[node] < current->number || place_component(searching, current->number);
}

static void turn_round(ek_components *components) {
    uint32_t count = components->count, *order = components->order;
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t node = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = node;
    }
    ek_cycles *cycles = &components->cycles;
    for (uint32_t i = 0; 2 * i < cycles->count; i++) {
        ek_span early = cycles->spans[i], late = cycles->spans[cycles->count - 1 - i];
        cycles->spans[i] = (ek_span){count - late.end, count - late.first};
        cycles->spans[cycles->count - 1 - i] = (ek_span){count - early.end, count - early.first};
    }
}

bool ek_components_find(ek_work *work, const ek_rows *rows, uint32_t root, ek_components *components) {
    *components = (ek_components){0};
    search searching = {.work = work, .rows = rows, .components = components};
    if (!EK_ALLOC(work, components->order, rows->count) || !EK_ALLOC(work, searching.lowest, rows->count) ||
        !enter(&searching, root))
        return false;
    while (searching.depth > 0)
        if (!step(&searching)) return false;
    turn_round(components);
    ek_work_free(work, searching.lowest);
    ek_work_free(work, searching.visits);
    ek_work_free(work, searching.finished);
    return true;
}

void ek_components_free(ek_work *work, ek_components *components) {
    ek_work_free(work, components->order);
    ek_work_free(work, components->cycles.spans);
    *components = (ek_components){0};
}
