#include "engine/graph/contest.h"

#include <string.h>

/* Outside cycles, options count as equal within this share of their value, and the first of them is taken: otherwise
 * rounding would choose among them. It shrinks in a large graph, so that all such choices together lose under 1e-10. */
static double tie_margin(const ek_contest *contest) { return fmin(1e-13, 1e-10 / contest->components.count); }

static void settle_choice(ek_contest *contest, uint32_t node, double margin) {
    const ek_rows *nodes = &contest->graph->nodes;
    double aim = ek_aim_at(contest, node);
    uint32_t pick = contest->picks[node];
    EK_EACH_EDGE(edge, nodes, node) {
        double held = ek_value_at(contest, pick).high, gain = aim * (ek_value_at(contest, edge).high - held);
        if (gain > margin * fabs(held) && ek_is_allowed(contest, edge)) pick = edge;
    }
    contest->picks[node] = pick;
    contest->values[node] = ek_value_at(contest, pick);
}

static void settle_draw(ek_contest *contest, uint32_t node) {
    const ek_rows *nodes = &contest->graph->nodes;
    double sum = 0, elsewhere = 0;
    EK_EACH_EDGE(edge, nodes, node) {
        if (nodes->targets[edge] == node) continue;
        sum += nodes->chances[edge] * ek_value_at(contest, edge).high;
        elsewhere += nodes->chances[edge];
    }
    if (elsewhere == 0) contest->stalls = true;
    contest->values[node] = (ek_wide){elsewhere > 0 ? sum / elsewhere : 0, 0};
}

static bool can_wait(const ek_graph *graph, uint32_t node) {
    if (graph->owners[node] == EK_NO_OWNER) return false;
    EK_EACH_EDGE(edge, &graph->nodes, node) {
        if (graph->nodes.targets[edge] == node) return true;
    }
    return false;
}

static bool index_inward_edges(ek_contest *contest) {
    const ek_rows *nodes = &contest->graph->nodes;
    uint32_t count = ek_member_count(contest);
    if (!EK_RESERVE(contest->work, contest->inward_starts, count + 2)) return false;
    /* Counted two places on, so that filling moves each start to where it belongs. */
    uint32_t *starts = memset(contest->inward_starts, 0, (count + 2) * sizeof *starts);
    contest->edge_count = 0;
    for (uint32_t member = 0; member < count; member++) EK_EACH_EDGE(edge, nodes, ek_member_node(contest, member)) {
            contest->edge_count++;
            if (ek_member_at(contest, edge) < count) starts[ek_member_at(contest, edge) + 2]++;
        }
    for (uint32_t i = 2; i < count + 2; i++) starts[i] += starts[i - 1];
    if (!EK_RESERVE(contest->work, contest->inward, starts[count + 1])) return false;
    for (uint32_t member = 0; member < count; member++) EK_EACH_EDGE(edge, nodes, ek_member_node(contest, member)) {
            uint32_t target = ek_member_at(contest, edge);
            if (target < count) contest->inward[starts[target + 1]++] = (ek_inward_edge){member, edge};
        }
    return true;
}

static bool settle_cycle(ek_contest *contest) {
    ek_work *work = contest->work;
    uint32_t count = ek_member_count(contest);
    if (!index_inward_edges(contest) || !EK_RESERVE(work, contest->marked, count) ||
        !EK_RESERVE(work, contest->queue, count) || !EK_RESERVE(work, contest->counts, count) ||
        !EK_RESERVE(work, contest->vector, count) || !EK_RESERVE(work, contest->earlier, count) ||
        !ek_contest_improve(contest))
        return false;
    if (contest->has_endless_member) contest->stalls = true;
    return true;
}

bool ek_contest_run(ek_contest *contest) {
    const ek_graph *graph = contest->graph;
    double margin = tie_margin(contest);
    contest->stalls = false;
    uint32_t passed = 0;
    for (uint32_t end = contest->components.count; end > 0; end = contest->span.first) {
        contest->span = ek_component_before(&contest->components.cycles, &passed, end);
        uint32_t node = ek_member_node(contest, 0);
        if (ek_member_count(contest) > 1 || can_wait(graph, node)) {
            if (!settle_cycle(contest)) return false;
        } else if (graph->owners[node] == EK_NO_OWNER) {
            settle_draw(contest, node);
        } else {
            settle_choice(contest, node, margin);
        }
        if (!ek_work_spend(contest->work, ek_row_length(&graph->nodes, node))) return false;
    }
    return true;
}

bool ek_contest_open(ek_work *work, const ek_graph *graph, ek_contest *contest) {
    *contest = (ek_contest){.work = work, .graph = graph};
    uint32_t node_count = graph->nodes.count, target_count = node_count + ek_endings_count(&graph->endings);
    if (!ek_components_find(work, &graph->nodes, graph->state_nodes[EK_BEGINNING], &contest->components) ||
        !EK_ALLOC(work, contest->places, target_count) || !EK_ALLOC(work, contest->picks, node_count) ||
        !EK_ALLOC(work, contest->values, target_count))
        return false;
    for (uint32_t place = 0; place < node_count; place++) contest->places[contest->components.order[place]] = place;
    for (uint32_t ending = node_count; ending < target_count; ending++) contest->places[ending] = ending;
    memcpy(contest->picks, graph->nodes.starts, node_count * sizeof *contest->picks);
    return true;
}

void ek_contest_close(ek_contest *contest) {
    void *blocks[] = {contest->places, contest->values, contest->inward_starts, contest->inward, contest->marked,
                      contest->queue,  contest->counts, contest->vector,        contest->earlier};
    for (size_t i = 0; i < EK_COUNT(blocks); i++) ek_work_free(contest->work, blocks[i]);
    ek_components_free(contest->work, &contest->components);
    ek_system_free(contest->work, &contest->system);
}
