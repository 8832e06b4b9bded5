#include "engine/graph/policy.h"

#include <string.h>

#include "engine/graph/contest.h"

typedef struct {
    const ek_setup *setup;
    const ek_lineup *lineup;
    ek_graph *graph;
    ek_contest contest;
} policy;

static double payoff_of(const policy *finding, size_t outcome) {
    if (finding->setup->side_count == 2) return outcome == 0 ? 1 : outcome == 1 ? -1 : 0;
    return outcome == (size_t)__builtin_ctz(finding->graph->open_sides);
}

static int aim_of(const policy *finding, size_t side) {
    int ambition = ek_ambition(finding->setup, finding->lineup, side);
    return payoff_of(finding, side) < 0 ? -ambition : ambition;
}

/* The game's own payoff, for `sides` to push. */
static bool contest_payoff(policy *finding, unsigned sides) {
    ek_contest *contest = &finding->contest;
    const ek_graph *graph = finding->graph;
    for (uint32_t ending = 0; ending < ek_endings_count(&graph->endings); ending++)
        contest->values[graph->nodes.count + ending] =
            (ek_wide){payoff_of(finding, ek_endings_outcome(&graph->endings, ending)), 0};
    for (size_t side = 0; side < finding->setup->side_count; side++)
        contest->aims[side] = sides >> side & 1 ? aim_of(finding, side) : 0;
    contest->barred = NULL;
    contest->keep_picks = false;
    return ek_contest_run(contest);
}

/* All sides together raise the chance that the game ends, by the options that are not barred. */
static bool contest_ending(policy *finding, const bool *barred) {
    ek_contest *contest = &finding->contest;
    const ek_graph *graph = finding->graph;
    for (uint32_t ending = 0; ending < ek_endings_count(&graph->endings); ending++)
        contest->values[graph->nodes.count + ending] = (ek_wide){1, 0};
    for (size_t side = 0; side < finding->setup->side_count; side++) contest->aims[side] = 1;
    contest->barred = barred;
    contest->keep_picks = true;
    return ek_contest_run(contest);
}

static void bar_unequal_options(const ek_rows *nodes, const ek_wide *optimal, double margin, bool *barred) {
    for (uint32_t node = 0; node < nodes->count; node++) EK_EACH_EDGE(edge, nodes, node) {
            barred[edge] = fabs(ek_wide_gap(optimal[nodes->targets[edge]], optimal[node])) > margin;
        }
}

typedef struct {
    ek_wide *values;
    uint32_t *picks;
    uint32_t *proposal; /* other picks, which should be as good */
    bool *barred;
} optimum;

static void copy_picks(const policy *finding, uint32_t *to, const uint32_t *from) {
    memcpy(to, from, finding->graph->nodes.count * sizeof *to);
}

/* Clears `holds` unless the proposal is worth the optimum everywhere, even once `replying` has made the most of it. */
static bool check_proposal(policy *finding, const optimum *known, unsigned replying, bool *holds) {
    ek_contest *contest = &finding->contest;
    if (!contest_payoff(finding, replying)) return false;
    for (uint32_t node = 0; node < finding->graph->nodes.count; node++)
        if (fabs(ek_wide_gap(contest->values[node], known->values[node])) > 1e-10) *holds = false;
    copy_picks(finding, contest->picks, known->proposal);
    return true;
}

/* Leaves the proposal as the picks if it holds, and else the optimum's. */
static bool propose_ending(policy *finding, unsigned sides, const optimum *known, double margin, bool *holds) {
    ek_contest *contest = &finding->contest;
    bar_unequal_options(&finding->graph->nodes, known->values, margin, known->barred);
    if (!contest_ending(finding, known->barred)) return false;
    *holds = true;
    if (memcmp(known->picks, contest->picks, finding->graph->nodes.count * sizeof *known->picks) == 0) return true;
    copy_picks(finding, known->proposal, contest->picks);
    bool opposed = sides == 3 && aim_of(finding, 0) != aim_of(finding, 1);
    if (!check_proposal(finding, known, opposed ? 1 : 0, holds)) return false;
    if (opposed && !check_proposal(finding, known, 2, holds)) return false;
    if (!*holds) copy_picks(finding, contest->picks, known->picks);
    return true;
}

/* Among equal options, takes those that make the game likeliest to end. A change for a strict gain closes no new
 * circle, so equal options keep the payoff. But options that only look equal can lose much in a long game, so the
 * result is checked, and sought again with a finer margin if need be. */
static bool prefer_ending(policy *finding, unsigned sides) {
    static const double margins[] = {1e-13, 1e-22, 0};
    ek_work *work = finding->contest.work;
    const ek_rows *nodes = &finding->graph->nodes;
    size_t target_count = (size_t)nodes->count + ek_endings_count(&finding->graph->endings);
    optimum known;
    if (!EK_ALLOC(work, known.values, target_count) || !EK_ALLOC(work, known.picks, nodes->count) ||
        !EK_ALLOC(work, known.proposal, nodes->count) || !EK_ALLOC(work, known.barred, nodes->edge_count))
        return false;
    memcpy(known.values, finding->contest.values, target_count * sizeof *known.values);
    copy_picks(finding, known.picks, finding->contest.picks);
    bool holds = false;
    for (size_t i = 0; i < EK_COUNT(margins) && !holds; i++)
        if (!propose_ending(finding, sides, &known, margins[i], &holds)) return false;
    ek_work_free(work, known.values);
    ek_work_free(work, known.picks);
    ek_work_free(work, known.proposal);
    ek_work_free(work, known.barred);
    return true;
}

static bool optimise(policy *finding, unsigned sides) {
    return contest_payoff(finding, sides) && (!finding->contest.stalls || prefer_ending(finding, sides));
}

/* Each chance is a ratio of whole numbers, so it has one rounding. */
static void turn_into_draws(policy *finding, unsigned sides) {
    ek_graph *graph = finding->graph;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if ((sides >> graph->owners[node] & 1) == 0) continue;
        double slips = finding->lineup->sides[graph->owners[node]].slips, options = ek_row_length(&graph->nodes, node);
        EK_EACH_EDGE(edge, &graph->nodes, node) {
            double on_purpose = edge == finding->contest.picks[node] ? (100 - slips) * options : 0;
            graph->nodes.chances[edge] = (slips + on_purpose) / (100 * options);
        }
        graph->owners[node] = EK_NO_OWNER;
    }
    if (graph->roundings == 0) graph->roundings = 1;
}

bool ek_policy_find(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, ek_graph *graph,
                    uint32_t **options) {
    policy finding = {.setup = setup, .lineup = lineup, .graph = graph};
    unsigned slipping = 0;
    for (size_t side = 0; side < setup->side_count; side++)
        if (lineup->sides[side].slips > 0) slipping |= graph->open_sides & 1U << side;
    unsigned sure = graph->open_sides & ~slipping;

    /* A side that slips means to play as `best` would against a perfect opponent. One that does not slip then makes the
     * most of those slips. */
    if (!ek_contest_open(work, graph, &finding.contest) || !optimise(&finding, graph->open_sides)) return false;
    if (slipping != 0) turn_into_draws(&finding, slipping);
    if (slipping != 0 && sure != 0 && !optimise(&finding, sure)) return false;
    turn_into_draws(&finding, sure);
    ek_contest_close(&finding.contest);

    *options = graph->choice_nodes;
    graph->choice_nodes = NULL;
    for (uint32_t key = 0; key < graph->choice_keys.count; key++) {
        uint32_t node = (*options)[key];
        (*options)[key] = finding.contest.picks[node] - graph->nodes.starts[node];
    }
    ek_work_free(work, finding.contest.picks);
    return true;
}
