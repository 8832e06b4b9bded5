#include "engine/graph/policy/policy.h"

#include "engine/graph/policy/winning.h"

/* Each chance is a ratio of whole numbers, so it has one rounding. */
static void turn_into_draws(const ek_policy_iteration *iteration, const ek_lineup *lineup, unsigned sides,
                            ek_graph *graph) {
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if ((sides >> graph->owners[node] & 1) == 0) continue;
        double slips = lineup->sides[graph->owners[node]].slips, options = ek_row_length(&graph->nodes, node);
        EK_EACH_EDGE (edge, &graph->nodes, node) {
            double on_purpose = edge == iteration->picks[node] ? (100 - slips) * options : 0;
            graph->nodes.chances[edge] = (slips + on_purpose) / (100 * options);
        }
        graph->owners[node] = EK_NO_OWNER;
        ek_work_tick(iteration->work, ek_row_length(&graph->nodes, node));
    }
    if (graph->roundings == 0) graph->roundings = 1;
}

static bool optimise(ek_policy_iteration *iteration, const ek_setup *setup, const ek_lineup *lineup, unsigned sides,
                     ek_policy *policy) {
    if (lineup->objective.measure != NULL) return ek_play_for_mean(iteration, setup, lineup, sides, &policy->optimum);
    return sides == 0 || ek_play_to_win(iteration, setup, lineup, sides);
}

static void keep_options(const ek_policy_iteration *iteration, ek_graph *graph, ek_policy *policy) {
    policy->options = graph->choice_nodes;
    graph->choice_nodes = NULL;
    for (uint32_t key = 0; key < graph->choice_keys.count; key++) {
        uint32_t node = policy->options[key];
        policy->options[key] = iteration->picks[node] - graph->nodes.starts[node];
        ek_work_tick(iteration->work, 1);
    }
}

/* A side that slips means to play as `best` would against a perfect opponent. One that does not slip then makes the
 * most of those slips. */
bool ek_policy_find(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, bool checks_ties, ek_graph *graph,
                    ek_policy *policy) {
    unsigned slipping = 0;
    for (size_t side = 0; side < setup->side_count; side++)
        if (lineup->sides[side].slips > 0) slipping |= graph->open_sides & 1U << side;
    unsigned sure = graph->open_sides & ~slipping;

    ek_policy_iteration iteration;
    if (!ek_policy_iteration_open(work, graph, &iteration) ||
        !optimise(&iteration, setup, lineup, graph->open_sides, policy))
        return false;
    if (checks_ties && lineup->objective.measure == NULL &&
        !ek_find_tie_break(&iteration, setup, lineup, &policy->tie_break))
        return false;
    if (slipping != 0) {
        turn_into_draws(&iteration, lineup, slipping, graph);
        if (!optimise(&iteration, setup, lineup, sure, policy)) return false;
    }
    turn_into_draws(&iteration, lineup, sure, graph);
    keep_options(&iteration, graph, policy);
    ek_policy_iteration_close(&iteration);
    return true;
}
