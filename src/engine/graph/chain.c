/* Building a chain: explore the graph, settle its open choices, order what is left as a Markov chain, and make from
 * that what the chain's uses need. Each stage frees what the next no longer needs, to keep the peak low. */
#include "engine/graph/chain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/graph/explore/explore.h"
#include "engine/graph/measure/solution.h"
#include "engine/graph/policy/lookup.h"
#include "engine/graph/policy/policy.h"
#include "engine/graph/sample/counting_walk.h"
#include "engine/graph/solve/chances.h"
#include "engine/graph/solve/flow.h"

enum { READS_ROWS = EK_CHAIN_SOLVE | EK_CHAIN_CHANCES | EK_CHAIN_DECISIONS };

struct ek_chain {
    const ek_setup *setup;
    unsigned uses;
    uint64_t max_steps;
    ek_measure_name by, objective; /* "" for none */
    ek_pool pool;                  /* owns every array below */

    ek_graph graph; /* without its nodes; it keeps its keys only for EK_CHAIN_PICK and EK_CHAIN_CHANCES */
    ek_policy policy;
    ek_markov markov; /* it keeps its rows only for READS_ROWS */
    ek_walk_tables tables;
};

static void free_unused(ek_work *work, ek_chain *chain) {
    ek_markov *markov = &chain->markov;
    if (!(chain->uses & EK_CHAIN_CHANCES)) {
        ek_work_free(work, markov->places);
        ek_work_free(work, chain->tables.dice.of_state);
        markov->places = NULL;
        chain->tables.dice.of_state = NULL;
    }
    if (chain->uses & READS_ROWS) return;
    ek_rows_free(work, &markov->states);
    ek_rows_free(work, &markov->counted);
    ek_work_free(work, markov->rewards);
    markov->rewards = NULL;
}

static bool make_markov_chain(ek_work *work, ek_chain *chain) {
    ek_markov *markov = &chain->markov;
    ek_turn_graph turns;
    if (!ek_graph_flatten(work, &chain->graph, &turns) || !ek_markov_make(work, &turns, markov)) return false;
    if (markov->may_hide_an_ending && chain->graph.frontier_bound == 0) return ek_fail_truncated(work);
    chain->tables = (ek_walk_tables){.setup = chain->setup,
                                     .endings = &chain->graph.endings,
                                     .rewards = &chain->graph.rewards,
                                     .state_count = markov->states.count};
    if (chain->uses & EK_CHAIN_CHANCES) {
        chain->tables.chances = ek_chances_find(work, markov, &chain->graph.endings, chain->setup->side_count);
        if (chain->tables.chances == NULL) return false;
    }
    if ((chain->uses & EK_CHAIN_PLAY) && !ek_walk_prepare(work, markov, &chain->tables)) return false;
    free_unused(work, chain);
    return true;
}

static bool check_objective(const ek_setup *setup, const ek_objective *objective, ek_error *error) {
    if (objective->measure == NULL || setup->side_count <= 2) return true;
    return ek_fail(error, EK_BAD_REQUEST, ek_objective_field(objective),
                   "%s is for one side, or for two that pull against each other, and this game has %zu.",
                   ek_objective_field(objective), setup->side_count);
}

static bool keep_name(const ek_chain *chain, const char *name, const char *field, ek_measure_name *kept,
                      ek_error *error) {
    if (name == NULL) return true;
    snprintf(kept->text, sizeof kept->text, "%s", name);
    return (kept == &chain->by && strcmp(name, EK_BY_OUTCOME) == 0) ||
           ek_graph_check_measure(&chain->graph, chain->setup, name, field, error);
}

/* A score in the state is the usual reason why a game that is played for points does not fit. */
static bool explore(ek_work *work, ek_chain *chain, const ek_lineup *lineup, const ek_chain_options *options) {
    if (ek_graph_explore(work, chain->setup, lineup, options, &chain->graph)) return true;
    if (lineup->objective.measure == NULL || work->error->code != EK_BEYOND_LIMIT || work->met_fixed_limit)
        return false;
    return ek_error_append(work->error,
                           " If the state keeps a score, add it up with count instead, which takes no states. If "
                           "that score can grow without end, it has no best mean.");
}

static bool build(ek_work *work, ek_chain *chain, const ek_lineup *lineup, const ek_chain_options *options) {
    const ek_objective *objective = &lineup->objective;
    ek_graph *graph = &chain->graph;
    if (!check_objective(chain->setup, objective, work->error) || !explore(work, chain, lineup, options) ||
        !keep_name(chain, objective->measure, ek_objective_field(objective), &chain->objective, work->error) ||
        !keep_name(chain, options->by, "by", &chain->by, work->error))
        return false;
    if (!(chain->uses & (EK_CHAIN_PICK | EK_CHAIN_CHANCES))) ek_keys_free(work, &graph->state_keys);
    if (graph->open_sides != 0 &&
        !ek_policy_find(work, chain->setup, lineup, chain->uses & EK_CHAIN_TIES, graph, &chain->policy))
        return false;
    if (chain->uses & (READS_ROWS | EK_CHAIN_PLAY)) return make_markov_chain(work, chain);
    ek_graph_free_nodes(work, graph);
    return true;
}

ek_chain *ek_chain_build(const ek_setup *setup, const ek_lineup *lineup, const ek_chain_options *options,
                         const ek_budget *budget, ek_error *error) {
    ek_chain *chain = malloc(sizeof *chain);
    if (chain == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *chain = (ek_chain){.setup = setup, .uses = options->uses, .max_steps = options->max_steps};
    ek_work work = ek_work_open(budget, 0, options->max_steps, error);
    if (build(&work, chain, lineup, options)) {
        chain->pool = work.pool;
        return chain;
    }
    ek_work_close(&work, false);
    free(chain);
    return NULL;
}

void ek_chain_free(ek_chain *chain) {
    if (chain == NULL) return;
    ek_pool_free(&chain->pool);
    free(chain);
}

unsigned ek_chain_choosers(const ek_chain *chain) { return chain->graph.choosers; }

unsigned ek_chain_notices(const ek_chain *chain) { return chain->graph.notices; }

void ek_chain_warn(const ek_chain *chain, ek_warnings *warnings) {
    ek_warn_of_tie_break(&chain->policy.tie_break, chain->setup, warnings);
}

static bool serves(const ek_chain *chain, unsigned use, ek_error *error) {
    return (chain->uses & use) != 0 || ek_fail(error, EK_INTERNAL, NULL, "The state graph was not built for this use.");
}

/* The policy's bound is on its own value, which the flow has worked out again in another way. */
static void bound_objective(const ek_chain *chain, ek_figures *figures) {
    const ek_optimum *optimum = &chain->policy.optimum;
    const ek_measure_figures *measure = ek_find_measure(figures, chain->objective.text);
    if (measure != NULL && optimum->bound > 0)
        figures->objective_bound = optimum->bound + fabs(measure->mean - optimum->value);
}

bool ek_chain_solve(const ek_chain *chain, ek_solve_depth depth, ek_arena *arena, ek_figures *figures,
                    const ek_budget *budget, ek_error *error) {
    if (!serves(chain, EK_CHAIN_SOLVE, error)) return false;
    ek_solution_request request = {
        .setup = chain->setup,
        .graph = &chain->graph,
        .markov = &chain->markov,
        .objective = ek_graph_measure(&chain->graph, chain->objective.text),
        .by = chain->by.text[0] != '\0' ? chain->by.text : NULL,
        .depth = depth,
    };
    ek_work work = ek_work_open(budget, chain->pool.account.held, chain->max_steps, error);
    if (!ek_work_close(&work, ek_solution_find(&work, &request, arena, figures))) return false;
    bound_objective(chain, figures);
    return true;
}

bool ek_chain_decisions(const ek_chain *chain, double *mean, const ek_budget *budget, ek_error *error) {
    if (!serves(chain, EK_CHAIN_DECISIONS, error)) return false;
    ek_work work = ek_work_open(budget, chain->pool.account.held, chain->max_steps, error);
    ek_flow flow = {0};
    bool found = chain->graph.choosers == 0 || ek_flow_find(&work, &chain->markov, false, &flow);
    *mean = flow.decisions;
    return ek_work_close(&work, found);
}

static bool has_counters(const ek_chain *chain) { return chain->tables.dice.rewards != NULL; }

uint64_t ek_chain_block_games(const ek_chain *chain, uint64_t max_turns) {
    return (has_counters(chain) ? ek_counting_walk_block_games : ek_walk_block_games)(&chain->tables, max_turns);
}

bool ek_chain_play(const ek_chain *chain, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                   ek_error *error) {
    tally->notices |= chain->graph.notices;
    return serves(chain, EK_CHAIN_PLAY, error) &&
           (has_counters(chain) ? ek_counting_walk_play : ek_walk_play)(&chain->tables, block, tally, budget, error);
}

const ek_walk_tables *ek_chain_walk_tables(const ek_chain *chain) { return &chain->tables; }

bool ek_chain_pick(const ek_chain *chain, ek_instance *instance, const ek_moment *moment, size_t *pick,
                   ek_error *error) {
    uint32_t choice;
    if (!serves(chain, EK_CHAIN_PICK, error) ||
        !ek_look_up_choice(&chain->graph, chain->setup->game, instance, moment, &choice, error))
        return false;
    *pick = chain->policy.options[choice];
    return true;
}

bool ek_chain_chances(const ek_chain *chain, ek_instance *instance, double chances[EK_MAX_SIDES], ek_error *error) {
    uint32_t state = EK_BEGINNING;
    if (!serves(chain, EK_CHAIN_CHANCES, error) ||
        (instance != NULL && !ek_look_up_state(&chain->graph, chain->setup->game, instance, &state, error)))
        return false;
    uint32_t place = chain->markov.places[state];
    if (place == EK_NOT_REACHED) return ek_fail_not_in_graph(error);
    size_t side_count = chain->setup->side_count;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        chances[side] = side < side_count ? chain->tables.chances[place * side_count + side] : 0;
    return true;
}
