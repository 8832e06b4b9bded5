/* Why the bound holds. Let V be the values found, and e the most by which they break the optimality equations at any
 * node, the rounding of the chances included. Call an option tight if it loses less than a margin, and let T be the
 * most visits to nodes that play by tight options can be expected to take. If the margin is at least e times the
 * largest T, then no option of the raising side, and no draw, can be expected to raise V + eT. So against the other
 * side's picks, no strategy that ends the game gets more than that. Likewise for the lowering side and V - eT. Where T
 * is infinite, play can go on for ever at no loss, and the game is refused. */
#include "engine/graph/policy/objective.h"

#include <string.h>

#include "engine/tally/figures.h"

#define FIRST_MARGIN 1e-9

/* T is computed too, so it is taken this much larger. */
#define VISITS_SAFETY 1.01

enum { MOST_MARGINS = 3 };

typedef struct {
    ek_policy_iteration *iteration;
    const ek_graph *graph;
    const ek_objective *objective;
    ek_policy_goal goal;
    double *rewards;
    ek_policy_snapshot found;
} solver;

bool ek_pay_for_measure(ek_policy_iteration *iteration, const ek_setup *setup, ek_measure_source measure,
                        double *rewards) {
    const ek_graph *graph = iteration->graph;
    for (uint32_t ending = 0; ending < ek_endings_count(&graph->endings); ending++) {
        int64_t value = measure.kind == EK_FROM_TURNS ? (int64_t)setup->turns_before : 0;
        if (measure.kind == EK_FROM_ENDINGS) ek_endings_measure(&graph->endings, ending, measure.index, &value);
        ek_ending_values(iteration)[ending] = (ek_wide){(double)value, 0};
    }
    memset(rewards, 0, graph->nodes.count * sizeof *rewards);
    for (uint32_t state = EK_BEGINNING + 1; measure.kind == EK_FROM_TURNS && state < graph->state_count; state++)
        rewards[graph->state_nodes[state]] = 1;
    if (measure.kind != EK_FROM_COUNTER) return true;
    int64_t *amounts = ek_rewards_amounts(iteration->work, &graph->rewards, measure.index);
    if (amounts == NULL) return false;
    for (uint32_t node = graph->first_reward_node; node < graph->nodes.count; node++)
        rewards[node] = (double)amounts[graph->node_rewards[node - graph->first_reward_node]];
    ek_work_free(iteration->work, amounts);
    return true;
}

static bool refuse(const solver *solving, const char *before, const char *after) {
    return ek_fail(solving->iteration->work->error, EK_NOT_APPLICABLE, ek_objective_field(solving->objective),
                   "%s \"%s\"%s Give the game a limit, such as a number of rounds, or play for the win.", before,
                   solving->objective->measure, after);
}

static bool refuse_endless_play(const solver *solving, const char *because) {
    return refuse(solving, "Play may never end, so there is no best mean of", because);
}

/* What taking this edge gains over the node's own value. */
static double gain_by(const solver *solving, uint32_t node, uint32_t edge) {
    const ek_wide *values = solving->found.values;
    ek_wide gap = ek_wide_subtract(values[solving->graph->nodes.targets[edge]], values[node]);
    return ek_wide_add(gap, (ek_wide){solving->rewards[node], 0}).high;
}

static double violation_at_draw(const solver *solving, uint32_t node) {
    const ek_rows *nodes = &solving->graph->nodes;
    ek_wide sum = {0, 0};
    double spread = 0;
    EK_EACH_EDGE (edge, nodes, node) {
        double term = nodes->chances[edge] * gain_by(solving, node, edge);
        ek_wide_accumulate(&sum, term);
        spread += fabs(term);
    }
    return fabs(sum.high + sum.low) + (solving->graph->roundings + 4) * EK_ROUNDING * spread;
}

static double violation_at_choice(const solver *solving, uint32_t node) {
    double most = fabs(gain_by(solving, node, solving->found.picks[node]));
    int aim = solving->goal.aims[solving->graph->owners[node]];
    EK_EACH_EDGE (edge, &solving->graph->nodes, node) most = fmax(most, aim * gain_by(solving, node, edge));
    return most;
}

/* The e of the proof. `scale` gets the size of the values. */
static double largest_violation(const solver *solving, double *scale) {
    const ek_graph *graph = solving->graph;
    double largest = 0;
    *scale = 1;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        bool is_draw = graph->owners[node] == EK_NO_OWNER;
        largest = fmax(largest, is_draw ? violation_at_draw(solving, node) : violation_at_choice(solving, node));
        *scale = fmax(*scale, fabs(solving->found.values[node].high));
        ek_work_tick(solving->iteration->work, 2 * (uint64_t)ek_row_length(&graph->nodes, node));
    }
    return largest + *scale * 8 * EK_ROUNDING * EK_ROUNDING;
}

static void bar_loose_options(const solver *solving, double margin, bool *barred) {
    const ek_graph *graph = solving->graph;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (graph->owners[node] == EK_NO_OWNER) continue;
        EK_EACH_EDGE (edge, &graph->nodes, node) {
            barred[edge] = edge != solving->found.picks[node] && fabs(gain_by(solving, node, edge)) > margin;
        }
        ek_work_tick(solving->iteration->work, 2 * (uint64_t)ek_row_length(&graph->nodes, node));
    }
}

/* Leaves T in the iteration's values, and gives the largest. */
static bool find_most_visits(const solver *solving, const ek_policy_goal *goal, double *largest) {
    ek_policy_iteration *iteration = solving->iteration;
    ek_snapshot_restore(iteration, &solving->found);
    memset(ek_ending_values(iteration), 0, ek_endings_count(&solving->graph->endings) * sizeof(ek_wide));
    if (!ek_policy_iteration_run(iteration, goal)) return false;
    if (iteration->gains_for_ever)
        return refuse_endless_play(solving, ": a side can put off the end for ever at no loss.");
    *largest = 0;
    for (uint32_t node = 0; node < solving->graph->nodes.count; node++)
        *largest = fmax(*largest, iteration->values[node].high);
    return true;
}

static bool fail_unproven(const solver *solving) {
    return ek_fail(solving->iteration->work->error, EK_BEYOND_LIMIT, ek_objective_field(solving->objective),
                   "Play lasts so long that the best mean of \"%s\" cannot be proven to nine digits, the limit on the "
                   "error of an exact solve.",
                   solving->objective->measure);
}

static bool prove_bound(const solver *solving, double *bound) {
    ek_work *work = solving->iteration->work;
    const ek_rows *nodes = &solving->graph->nodes;
    bool *barred;
    double *ones, scale, violation = VISITS_SAFETY * largest_violation(solving, &scale);
    if (!EK_ALLOC(work, barred, nodes->edge_count) || !EK_ALLOC(work, ones, nodes->count)) return false;
    for (uint32_t node = 0; node < nodes->count; node++) ones[node] = 1;
    ek_policy_goal goal = {.barred = barred, .is_mean = true, .rewards = ones};
    for (size_t side = 0; side < EK_MAX_SIDES; side++) goal.aims[side] = solving->goal.aims[side] != 0;
    double margin = 0, most_visits = 0;
    for (int tried = 0; tried == 0 || violation * most_visits > margin; tried++) {
        margin = fmax(FIRST_MARGIN, 2 * violation * most_visits);
        if (tried == MOST_MARGINS || margin > 2 * EK_EXACT_BOUND * scale) return fail_unproven(solving);
        bar_loose_options(solving, margin, barred);
        if (!find_most_visits(solving, &goal, &most_visits)) return false;
    }
    *bound = violation * ek_start_value(solving->iteration) + scale * EK_ROUNDING;
    ek_work_free(work, barred);
    ek_work_free(work, ones);
    return true;
}

bool ek_play_for_mean(ek_policy_iteration *iteration, const ek_setup *setup, const ek_lineup *lineup, unsigned sides,
                      ek_optimum *optimum) {
    const ek_graph *graph = iteration->graph;
    solver solving = {.iteration = iteration, .graph = graph, .objective = &lineup->objective};
    if (!EK_ALLOC(iteration->work, solving.rewards, graph->nodes.count) ||
        !ek_pay_for_measure(iteration, setup, ek_graph_measure(graph, lineup->objective.measure), solving.rewards))
        return false;
    solving.goal = (ek_policy_goal){.is_mean = true, .rewards = solving.rewards};
    for (size_t side = 0; side < setup->side_count; side++)
        if (sides >> side & 1)
            solving.goal.aims[side] =
                ek_lineup_ambition(setup, lineup, side) * ek_objective_sign(solving.objective, side);
    if (!ek_policy_iteration_run(iteration, &solving.goal)) return false;
    if (iteration->gains_for_ever)
        return refuse(&solving, "The mean of",
                      " can grow without end, up or down, so it has no best: a side can keep the game going for as "
                      "long as it likes, and gains by it.");
    if (iteration->stalls) return refuse_endless_play(&solving, ": there are positions from which no game ends.");
    optimum->value = ek_start_value(iteration);
    if (!ek_snapshot_take(iteration, &solving.found) || !prove_bound(&solving, &optimum->bound)) return false;
    ek_snapshot_restore(iteration, &solving.found);
    ek_snapshot_free(iteration->work, &solving.found);
    ek_work_free(iteration->work, solving.rewards);
    return true;
}
