/* With its policies fixed, the game is a Markov chain over its subgames. That is handed to the state graph's solver as
 * a game of its own, which has an expander and nothing else. A result that takes several turns waits them out in states
 * of its own, so that the turns are counted right. */
#include "engine/players/equilibrium/report/figures.h"

#include <string.h>

#include "engine/expander.h"
#include "engine/players/equilibrium/report/reach.h"

typedef struct {
    ek_setup base;
    eq_plans plans;
} settled_game;

/* A subgame's start where no turns are left; otherwise a result on its way. */
typedef struct {
    uint32_t number, turns_left;
} state_key;

static void list_result(const eq_subgames *game, state_key result, uint64_t weight, ek_moves *moves) {
    const eq_result *reached = eq_result_at(game, result.number);
    if (result.turns_left > 0) {
        ek_moves_state(moves, weight, &result, sizeof result);
    } else if (reached->next != EQ_NONE) {
        ek_moves_state(moves, weight, &(state_key){reached->next, 0}, sizeof(state_key));
    } else {
        ek_ending ending;
        eq_scores_ending(&game->graph.scores, reached->ending, &ending);
        ek_moves_ending(moves, weight, &ending);
    }
}

static uint64_t weight_of(double chance) { return chance > 0x1p-62 ? (uint64_t)(chance * 0x1p62) : chance > 0; }

static void list_subgame(const eq_plans *plans, uint32_t subgame, ek_moves *moves) {
    uint64_t total = 0;
    for (eq_leaves leaf = eq_leaves_of(plans->game, subgame); leaf.at < leaf.end; leaf.at++)
        total += weight_of(eq_leaf_reach(plans, subgame, leaf.at));
    ek_moves_draw(moves, 1, total);
    for (eq_leaves leaf = eq_leaves_of(plans->game, subgame); leaf.at < leaf.end; leaf.at++) {
        uint64_t weight = weight_of(eq_leaf_reach(plans, subgame, leaf.at));
        uint32_t turns_left = eq_result_at(plans->game, leaf.at->result)->turns - (subgame != 0);
        if (weight > 0) list_result(plans->game, (state_key){leaf.at->result, turns_left}, weight, moves);
    }
}

static const eq_plans *plans_of(const ek_setup *setup) { return &((const settled_game *)setup)->plans; }

static void list_beginning(const ek_setup *setup, const ek_lineup *lineup, ek_moves *moves) {
    (void)lineup;
    list_subgame(plans_of(setup), 0, moves);
}

static void list_turn(const ek_setup *setup, const ek_lineup *lineup, const void *key, size_t size, ek_moves *moves) {
    (void)lineup, (void)size;
    const state_key *state = key;
    if (state->turns_left == 0) {
        list_subgame(plans_of(setup), state->number, moves);
    } else {
        list_result(plans_of(setup)->game, (state_key){state->number, state->turns_left - 1}, 1, moves);
    }
}

static double least_states(const ek_setup *setup, const ek_lineup *lineup) {
    (void)setup, (void)lineup;
    return 0;
}

static const ek_expander expander = {.least_states = least_states, .begin = list_beginning, .turn = list_turn};

/* What the rounding of the leaves' chances can add to an outcome's error, at most twice its share at each visit. */
static bool add_rounding(ek_work *work, const eq_solution *solution, const eq_plans *plans, ek_figures *figures) {
    const double *visits = eq_find_visits(work, plans, &solution->order);
    for (uint32_t subgame = 0; visits != NULL && subgame < solution->game.count; subgame++) {
        const eq_subgame *start = &solution->game.subgames[subgame];
        figures->error_bound +=
            visits[subgame] * (start->roundings * 0x1p-52 + (start[1].first_leaf - start->first_leaf) * 0x1p-61);
    }
    return visits != NULL;
}

static bool solve_chain(ek_work *work, const eq_solution *solution, const char *by, ek_solve_depth depth,
                        ek_arena *arena, ek_figures *figures) {
    const eq_seats *seats = &solution->game.graph.seats;
    ek_game game = {.name = seats->setup->game->name, .traits = seats->setup->game->traits, .expander = &expander};
    settled_game settled = {.base = *seats->setup};
    settled.base.game = &game;
    if (!eq_find_plans(work, &solution->game, &settled.plans)) return false;
    ek_lineup lineup = {.objective = seats->lineup->objective};
    (void)by;
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE};
    ek_chain *chain = ek_chain_build(&settled.base, &lineup, &options, work->budget, work->error);
    bool solved = chain != NULL && ek_chain_solve(chain, depth, arena, figures, work->budget, work->error);
    ek_chain_free(chain);
    return solved && add_rounding(work, solution, &settled.plans, figures);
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
