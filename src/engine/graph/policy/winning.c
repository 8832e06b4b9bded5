#include "engine/graph/policy/winning.h"

#include <string.h>

typedef struct {
    ek_policy_iteration *iteration;
    const ek_setup *setup;
    const ek_lineup *lineup;
    const ek_graph *graph;
    unsigned sides;

    /* While it looks for equal options that end the game. */
    ek_policy_snapshot optimum;
    uint32_t *proposal; /* other picks, which should be as good */
    bool *barred;
} solver;

static double payoff_of(const solver *solving, size_t outcome) {
    if (solving->setup->side_count == 2) return outcome == 0 ? 1 : outcome == 1 ? -1 : 0;
    return outcome == (size_t)__builtin_ctz(solving->graph->open_sides);
}

static int aim_of(const solver *solving, size_t side) {
    int ambition = ek_lineup_ambition(solving->setup, solving->lineup, side);
    return payoff_of(solving, side) < 0 ? -ambition : ambition;
}

/* The game's own payoff, for `sides` to push. */
static bool push_payoff(const solver *solving, unsigned sides) {
    const ek_endings *endings = &solving->graph->endings;
    for (uint32_t ending = 0; ending < ek_endings_count(endings); ending++)
        ek_ending_values(solving->iteration)[ending] =
            (ek_wide){payoff_of(solving, ek_endings_outcome(endings, ending)), 0};
    ek_policy_goal goal = {0};
    for (size_t side = 0; side < solving->setup->side_count; side++)
        goal.aims[side] = sides >> side & 1 ? aim_of(solving, side) : 0;
    return ek_policy_iteration_run(solving->iteration, &goal);
}

/* All sides together raise the chance that the game ends, by the options that are not barred. */
static bool push_to_end(const solver *solving) {
    for (uint32_t ending = 0; ending < ek_endings_count(&solving->graph->endings); ending++)
        ek_ending_values(solving->iteration)[ending] = (ek_wide){1, 0};
    ek_policy_goal goal = {.barred = solving->barred, .keep_picks = true};
    for (size_t side = 0; side < solving->setup->side_count; side++) goal.aims[side] = 1;
    return ek_policy_iteration_run(solving->iteration, &goal);
}

static void bar_unequal_options(const solver *solving, double margin) {
    const ek_rows *nodes = &solving->graph->nodes;
    const ek_wide *optimal = solving->optimum.values;
    for (uint32_t node = 0; node < nodes->count; node++) {
        EK_EACH_EDGE (edge, nodes, node) {
            solving->barred[edge] = fabs(ek_wide_gap(optimal[nodes->targets[edge]], optimal[node])) > margin;
        }
        ek_work_tick(solving->iteration->work, ek_row_length(nodes, node));
    }
}

static void copy_picks(const solver *solving, uint32_t *to, const uint32_t *from) {
    memcpy(to, from, solving->graph->nodes.count * sizeof *to);
}

/* Clears `holds` unless the proposal is worth the optimum everywhere, even once `replying` has made the most of it. */
static bool check_proposal(const solver *solving, unsigned replying, bool *holds) {
    if (!push_payoff(solving, replying)) return false;
    for (uint32_t node = 0; node < solving->graph->nodes.count; node++)
        if (fabs(ek_wide_gap(solving->iteration->values[node], solving->optimum.values[node])) > 1e-10) *holds = false;
    copy_picks(solving, solving->iteration->picks, solving->proposal);
    return true;
}

/* Leaves the proposal as the picks if it holds, and else the optimum's. */
static bool propose_ending(const solver *solving, double margin, bool *holds) {
    uint32_t *picks = solving->iteration->picks;
    bar_unequal_options(solving, margin);
    if (!push_to_end(solving)) return false;
    *holds = true;
    if (memcmp(solving->optimum.picks, picks, solving->graph->nodes.count * sizeof *picks) == 0) return true;
    copy_picks(solving, solving->proposal, picks);
    bool opposed = solving->sides == 3 && aim_of(solving, 0) != aim_of(solving, 1);
    if (!check_proposal(solving, opposed ? 1 : 0, holds)) return false;
    if (opposed && !check_proposal(solving, 2, holds)) return false;
    if (!*holds) copy_picks(solving, picks, solving->optimum.picks);
    return true;
}

/* A change for a strict gain closes no new circle, so equal options keep the payoff. But options that only look equal
 * can lose much in a long game, so the result is checked, and sought again with a finer margin if need be. It leaves
 * the optimum's values. */
static bool prefer_ending(solver *solving) {
    static const double margins[] = {1e-13, 1e-22, 0};
    ek_work *work = solving->iteration->work;
    const ek_rows *nodes = &solving->graph->nodes;
    if (!ek_snapshot_take(solving->iteration, &solving->optimum) || !EK_ALLOC(work, solving->proposal, nodes->count) ||
        !EK_ALLOC(work, solving->barred, nodes->edge_count))
        return false;
    bool holds = false;
    for (size_t i = 0; i < EK_COUNT(margins) && !holds; i++)
        if (!propose_ending(solving, margins[i], &holds)) return false;
    copy_picks(solving, solving->optimum.picks, solving->iteration->picks);
    ek_snapshot_restore(solving->iteration, &solving->optimum);
    ek_snapshot_free(work, &solving->optimum);
    ek_work_free(work, solving->proposal);
    ek_work_free(work, solving->barred);
    return true;
}

bool ek_play_to_win(ek_policy_iteration *iteration, const ek_setup *setup, const ek_lineup *lineup, unsigned sides) {
    solver solving = {
        .iteration = iteration, .setup = setup, .lineup = lineup, .graph = iteration->graph, .sides = sides};
    return push_payoff(&solving, sides) && (!iteration->stalls || prefer_ending(&solving));
}
