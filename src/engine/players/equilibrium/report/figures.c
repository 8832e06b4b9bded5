/* With its policies fixed, the game is a Markov chain over its subgames. That is handed to the state graph's solver as
 * a game of its own, which has an expander and nothing else. A result that takes several turns waits them out in states
 * of its own, so that the turns are counted right. */
#include "engine/players/equilibrium/report/figures.h"

#include <string.h>

#include "engine/graph/expander.h"
#include "engine/graph/explore/endings.h"
#include "engine/players/equilibrium/report/reach.h"

typedef struct {
    ek_setup base;
    eq_plans plans;
} settled_game;

/* A subgame's start where no turns are left; otherwise a result on its way. */
typedef struct {
    uint32_t number, turns_left;
} state_key;

static void list_counts(const eq_scores *scores, uint32_t number, ek_graph_builder *builder) {
    size_t count;
    const eq_count *counts = eq_scores_counts(scores, number, &count);
    for (size_t i = 0; i < count; i++) {
        ek_symbol name = ek_names_symbol(&scores->counters.names, (size_t)counts[i].name);
        ek_builder_count(builder, &name, counts[i].amount);
    }
}

static void list_result(const eq_subgames *game, state_key result, ek_graph_builder *builder) {
    const eq_result *reached = eq_result_at(game, result.number);
    if (result.turns_left > 0) {
        ek_builder_add_state(builder, 1, &result, sizeof result);
        return;
    }
    list_counts(&game->graph.scores, reached->counts, builder);
    if (reached->next != EQ_NONE) {
        ek_builder_add_state(builder, 1, &(state_key){reached->next, 0}, sizeof(state_key));
    } else {
        ek_ending ending;
        eq_scores_ending(&game->graph.scores, reached->ending, &ending);
        ek_builder_add_ending(builder, 1, &ending);
    }
}

static void list_subgame(const eq_plans *plans, uint32_t subgame, uint64_t weight, ek_graph_builder *builder) {
    uint64_t branches = 0;
    for (eq_leaves leaf = eq_leaves_of(plans->game, subgame); leaf.at < leaf.end; leaf.at++) {
        branches += eq_leaf_reach(plans, subgame, leaf.at) > 0;
    }
    ek_builder_add_real_draw(builder, weight, branches, plans->game->subgames[subgame].roundings);
    for (eq_leaves leaf = eq_leaves_of(plans->game, subgame); leaf.at < leaf.end; leaf.at++) {
        double chance = eq_leaf_reach(plans, subgame, leaf.at);
        if (chance == 0) continue;
        ek_builder_set_share(builder, chance);
        uint32_t turns_left = eq_result_at(plans->game, leaf.at->result)->turns - (subgame != 0);
        list_result(plans->game, (state_key){leaf.at->result, turns_left}, builder);
    }
}

static const eq_plans *plans_of(const ek_setup *setup) { return &((const settled_game *)setup)->plans; }

static void list_beginning(const ek_setup *setup, const ek_lineup *lineup, ek_graph_builder *builder) {
    (void)lineup;
    if (plans_of(setup)->game->graph.has_loops) {
        /* A token for what the loops left out, so that an extreme at their cut is not taken for the game's own. */
        ek_builder_add_draw(builder, 1, INT64_MAX);
        ek_builder_add_ending(builder, 1, &(ek_ending){.outcome = EK_TRUNCATED});
    }
    list_subgame(plans_of(setup), 0, plans_of(setup)->game->graph.has_loops ? INT64_MAX - 1 : 1, builder);
}

static void list_turn(const ek_setup *setup, const ek_lineup *lineup, const void *key, size_t size,
                      ek_graph_builder *builder) {
    (void)lineup, (void)size;
    const state_key *state = key;
    if (state->turns_left == 0) {
        list_subgame(plans_of(setup), state->number, 1, builder);
    } else {
        list_result(plans_of(setup)->game, (state_key){state->number, state->turns_left - 1}, builder);
    }
}

static double least_states(const ek_setup *setup, const ek_lineup *lineup) {
    (void)setup, (void)lineup;
    return 0;
}

static const ek_expander expander = {.least_states = least_states, .begin = list_beginning, .turn = list_turn};

static bool solve_chain(ek_work *work, const eq_solution *solution, const char *by, ek_solve_depth depth,
                        ek_arena *arena, ek_figures *figures) {
    const eq_seats *seats = &solution->game.graph.seats;
    ek_game game = {.name = seats->setup->game->name, .traits = seats->setup->game->traits, .expander = &expander};
    settled_game settled = {.base = *seats->setup};
    settled.base.game = &game;
    if (!eq_find_plans(work, &solution->game, &settled.plans)) return false;
    ek_lineup lineup = {.objective = seats->lineup->objective};
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE, .by = by};
    ek_chain *chain = ek_chain_build(&settled.base, &lineup, &options, work->budget, work->error);
    bool solved = chain != NULL && ek_chain_solve(chain, depth, arena, figures, work->budget, work->error);
    ek_chain_free(chain);
    return solved;
}

bool eq_find_figures(const eq_solution *solution, const char *by, ek_solve_depth depth, ek_arena *arena,
                     ek_figures *figures, const ek_budget *budget, ek_error *error) {
    ek_work work = eq_work_open(budget, error);
    bool found = solve_chain(&work, solution, by, depth, arena, figures);
    ek_pool_free(&work.pool);
    if (!found) return false;
    figures->states = solution->game.nodes;
    if (solution->game.graph.seats.lineup->objective.measure != NULL) {
        figures->objective_bound += solution->values.high - solution->values.low;
    }
    return true;
}
