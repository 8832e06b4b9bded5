#include "engine/graph/policy/policy_iteration.h"

#include <string.h>

enum { PREFETCH_DISTANCE = 8 };

/* Outside cycles, options count as equal within this share of their value, and the first of them is taken: otherwise
 * rounding would choose among them. It shrinks in a large graph, so that all such choices together lose under 1e-10. */
static double tie_margin(const ek_policy_iteration *iteration) {
    return fmin(1e-13, 1e-10 / iteration->components.count);
}

static double reward_at(const ek_policy_goal *goal, uint32_t node) {
    return goal->rewards != NULL ? goal->rewards[node] : 0;
}

static bool is_barred(const ek_policy_goal *goal, uint32_t edge) { return goal->barred != NULL && goal->barred[edge]; }

static void settle_choice(ek_policy_iteration *iteration, const ek_policy_goal *goal, uint32_t node, double margin) {
    const ek_rows *nodes = &iteration->graph->nodes;
    ek_wide *values = iteration->values;
    double aim = goal->aims[iteration->graph->owners[node]];
    uint32_t pick = iteration->picks[node];
    EK_EACH_EDGE (edge, nodes, node) {
        double held = values[nodes->targets[pick]].high, gain = aim * (values[nodes->targets[edge]].high - held);
        if (gain > margin * fabs(held) && !is_barred(goal, edge)) pick = edge;
    }
    iteration->picks[node] = pick;
    values[node] = values[nodes->targets[pick]];
    if (goal->rewards != NULL) values[node] = ek_wide_add(values[node], (ek_wide){goal->rewards[node], 0});
}

static void settle_draw(ek_policy_iteration *iteration, const ek_policy_goal *goal, uint32_t node) {
    const ek_rows *nodes = &iteration->graph->nodes;
    double sum = reward_at(goal, node), elsewhere = 0;
    EK_EACH_EDGE (edge, nodes, node) {
        if (nodes->targets[edge] == node) continue;
        sum += nodes->chances[edge] * iteration->values[nodes->targets[edge]].high;
        elsewhere += nodes->chances[edge];
    }
    if (elsewhere == 0) iteration->stalls = true;
    iteration->values[node] = (ek_wide){elsewhere > 0 ? sum / elsewhere : 0, 0};
}

static bool can_wait(const ek_graph *graph, uint32_t node) {
    if (graph->owners[node] == EK_NO_OWNER) return false;
    EK_EACH_EDGE (edge, &graph->nodes, node) {
        if (graph->nodes.targets[edge] == node) return true;
    }
    return false;
}

static bool is_wanted(const ek_policy_goal *goal, uint32_t node) { return goal->wanted == NULL || goal->wanted[node]; }

static bool make_room(ek_policy_iteration *iteration, ek_span span) {
    const ek_rows *nodes = &iteration->graph->nodes;
    const uint32_t *order = iteration->components.order;
    size_t edges = 0, exits = 0;
    for (uint32_t place = span.first; place < span.end; place++) {
        edges += ek_row_length(nodes, order[place]);
        __builtin_prefetch(&nodes->targets[nodes->starts[order[place]]]);
        __builtin_prefetch(&nodes->chances[nodes->starts[order[place]]]);
        __builtin_prefetch(&iteration->graph->owners[order[place]]);
        __builtin_prefetch(&iteration->picks[order[place]]);
        __builtin_prefetch(&iteration->values[order[place]]);
        ek_work_tick(iteration->work, 4);
    }
    for (uint32_t place = span.first; place < span.end; place++) {
        EK_EACH_EDGE (edge, nodes, order[place]) {
            exits += !ek_span_holds(span, iteration->places[nodes->targets[edge]]);
            __builtin_prefetch(&iteration->values[nodes->targets[edge]]);
        }
        ek_work_tick(iteration->work, ek_row_length(nodes, order[place]));
    }
    return ek_subgame_start(iteration->work, &iteration->subgame, span.end - span.first, edges, exits);
}

static bool load_subgame(ek_policy_iteration *iteration, const ek_policy_goal *goal, ek_span span) {
    const ek_graph *graph = iteration->graph;
    const ek_rows *nodes = &graph->nodes;
    ek_subgame *game = &iteration->subgame;
    if (!make_room(iteration, span)) return false;
    uint32_t count = span.end - span.first, next_exit = count;
    for (uint32_t member = 0; member < count; member++) {
        uint32_t node = iteration->components.order[span.first + member], owner = graph->owners[node];
        game->values[member] = iteration->values[node];
        game->rewards[member] = reward_at(goal, node);
        game->aims[member] = (int8_t)(is_wanted(goal, node) ? goal->aims[owner] : 0);
        game->picks[member] =
            owner == EK_NO_OWNER ? EK_NO_PICK : iteration->picks[node] - nodes->starts[node] + game->edges.edge_count;
        EK_EACH_EDGE (edge, nodes, node) {
            uint32_t target = iteration->places[nodes->targets[edge]] - span.first;
            if (target >= count) game->values[target = next_exit++] = iteration->values[nodes->targets[edge]];
            game->barred[game->edges.edge_count] = is_barred(goal, edge);
            ek_rows_put(&game->edges, target, nodes->chances[edge]);
        }
        ek_rows_close(&game->edges);
        ek_work_tick(iteration->work, ek_row_length(nodes, node));
    }
    return ek_subgame_index(game);
}

static bool settle_cycle(ek_policy_iteration *iteration, const ek_policy_goal *goal, ek_span span) {
    ek_subgame *game = &iteration->subgame;
    ek_improvement *improvement = &iteration->improvement;
    if (!load_subgame(iteration, goal, span) ||
        !(goal->is_mean ? ek_improve_mean(improvement, game) : ek_improve_chances(improvement, game, goal->keep_picks)))
        return false;
    for (uint32_t member = 0; member < ek_member_count(game); member++) {
        uint32_t node = iteration->components.order[span.first + member];
        iteration->values[node] = game->values[member];
        if (game->picks[member] != EK_NO_PICK)
            iteration->picks[node] =
                game->picks[member] - game->edges.starts[member] + iteration->graph->nodes.starts[node];
        ek_work_tick(iteration->work, 4);
    }
    iteration->stalls |= improvement->stalls;
    iteration->gains_for_ever = improvement->gains_for_ever;
    return true;
}

static bool has_wanted_member(const ek_policy_iteration *iteration, const ek_policy_goal *goal, ek_span span) {
    for (uint32_t place = span.first; place < span.end; place++)
        if (is_wanted(goal, iteration->components.order[place])) return true;
    return false;
}

/* The nodes come in no order in memory. */
static void prefetch_before(const ek_policy_iteration *iteration, uint32_t place) {
    if (place < 2 * PREFETCH_DISTANCE) return;
    const ek_rows *nodes = &iteration->graph->nodes;
    const uint32_t *order = iteration->components.order;
    __builtin_prefetch(&nodes->starts[order[place - 2 * PREFETCH_DISTANCE]]);
    __builtin_prefetch(&nodes->targets[nodes->starts[order[place - PREFETCH_DISTANCE]]]);
    __builtin_prefetch(&nodes->chances[nodes->starts[order[place - PREFETCH_DISTANCE]]]);
}

bool ek_policy_iteration_run(ek_policy_iteration *iteration, const ek_policy_goal *goal) {
    const ek_graph *graph = iteration->graph;
    double margin = tie_margin(iteration);
    iteration->stalls = iteration->gains_for_ever = false;
    uint32_t passed = 0;
    for (ek_span span = {iteration->components.count, 0}; span.first > 0 && !iteration->gains_for_ever;) {
        span = ek_component_before(&iteration->components.cycles, &passed, span.first);
        uint32_t node = iteration->components.order[span.first];
        if (!has_wanted_member(iteration, goal, span)) {
            ek_work_tick(iteration->work, span.end - span.first);
            continue;
        }
        prefetch_before(iteration, span.first);
        if (span.end - span.first > 1 || can_wait(graph, node)) {
            if (!settle_cycle(iteration, goal, span)) return false;
        } else if (graph->owners[node] == EK_NO_OWNER) {
            settle_draw(iteration, goal, node);
        } else {
            settle_choice(iteration, goal, node, margin);
        }
        if (!ek_work_spend(iteration->work, ek_row_length(&graph->nodes, node))) return false;
    }
    return true;
}

static size_t target_count(const ek_graph *graph) {
    return (size_t)graph->nodes.count + ek_endings_count(&graph->endings);
}

bool ek_policy_iteration_open(ek_work *work, const ek_graph *graph, ek_policy_iteration *iteration) {
    *iteration = (ek_policy_iteration){.work = work, .graph = graph};
    uint32_t node_count = graph->nodes.count;
    if (!ek_components_find(work, &graph->nodes, graph->state_nodes[EK_BEGINNING], &iteration->components) ||
        !EK_ALLOC(work, iteration->places, target_count(graph)) || !EK_ALLOC(work, iteration->picks, node_count) ||
        !EK_ALLOC(work, iteration->values, target_count(graph)))
        return false;
    for (uint32_t place = 0; place < node_count; place++) {
        iteration->places[iteration->components.order[place]] = place;
        iteration->picks[place] = graph->nodes.starts[place];
        ek_work_tick(work, 2);
    }
    for (uint32_t ending = node_count; ending < target_count(graph); ending++) iteration->places[ending] = ending;
    return true;
}

void ek_policy_iteration_close(ek_policy_iteration *iteration) {
    ek_work *work = iteration->work;
    ek_work_free(work, iteration->picks);
    ek_work_free(work, iteration->values);
    ek_work_free(work, iteration->places);
    ek_components_free(work, &iteration->components);
    ek_subgame_free(work, &iteration->subgame);
    ek_improvement_free(work, &iteration->improvement);
}

static void copy_solution(const ek_graph *graph, ek_policy_snapshot to, ek_policy_snapshot from) {
    memcpy(to.picks, from.picks, graph->nodes.count * sizeof *to.picks);
    memcpy(to.values, from.values, target_count(graph) * sizeof *to.values);
}

bool ek_snapshot_take(const ek_policy_iteration *iteration, ek_policy_snapshot *snapshot) {
    *snapshot = (ek_policy_snapshot){0};
    if (!EK_ALLOC(iteration->work, snapshot->picks, iteration->graph->nodes.count) ||
        !EK_ALLOC(iteration->work, snapshot->values, target_count(iteration->graph)))
        return false;
    copy_solution(iteration->graph, *snapshot, (ek_policy_snapshot){iteration->picks, iteration->values});
    return true;
}

void ek_snapshot_restore(ek_policy_iteration *iteration, const ek_policy_snapshot *snapshot) {
    copy_solution(iteration->graph, (ek_policy_snapshot){iteration->picks, iteration->values}, *snapshot);
}

void ek_snapshot_free(ek_work *work, ek_policy_snapshot *snapshot) {
    ek_work_free(work, snapshot->picks);
    ek_work_free(work, snapshot->values);
}
