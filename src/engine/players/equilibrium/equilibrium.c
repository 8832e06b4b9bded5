#include "engine/players/equilibrium/equilibrium.h"

#include <stdlib.h>

#include "engine/players/equilibrium/agent.h"
#include "engine/players/equilibrium/report/explain.h"
#include "engine/players/equilibrium/report/figures.h"
#include "engine/players/equilibrium/report/ties.h"
#include "engine/players/equilibrium/report/value.h"

enum { CHEAP_NODES = 1000000 }; /* a second or two */

typedef struct {
    ek_policy_request request;
    unsigned sides;
    eq_solution *solution;
} secrets_policy;

static void *open_policy(const ek_policy_request *request, unsigned sides, const void *neighbour,
                         const ek_budget *budget, ek_error *error) {
    (void)neighbour, (void)budget;
    secrets_policy *policy = calloc(1, sizeof *policy);
    if (policy != NULL) *policy = (secrets_policy){.request = *request, .sides = sides};
    if (policy == NULL) ek_fail_memory(error);
    return policy;
}

static const eq_solution *solution_of(const void *policy) { return ((const secrets_policy *)policy)->solution; }

static void close_policy(void *policy) {
    eq_solution_free(((secrets_policy *)policy)->solution);
    free(policy);
}

static bool find_solution(void *opened, bool *ready, const ek_budget *budget, ek_error *error) {
    secrets_policy *policy = opened;
    const ek_policy_request *request = &policy->request;
    ek_budget allowed = *budget;
    if (request->must_be_cheap && allowed.limits.states > CHEAP_NODES) allowed.limits.states = CHEAP_NODES;
    policy->solution = eq_solution_find(request->setup, request->lineup, request->precision, &allowed, error);
    return *ready = policy->solution != NULL;
}

static bool solve(const void *policy, ek_solve_depth depth, ek_arena *arena, ek_figures *figures,
                  const ek_budget *budget, ek_error *error) {
    return eq_find_figures(solution_of(policy), ((const secrets_policy *)policy)->request.by, depth, arena, figures,
                           budget, error);
}

static bool report(const void *policy, bool explain, ek_arena *arena, ek_value *members, ek_warnings *warnings,
                   const ek_budget *budget, ek_error *error) {
    const eq_solution *solution = solution_of(policy);
    ek_warn_of_notices(warnings, solution->game.graph.notices);
    if (solution->game.graph.seats.count == EQ_SEATS) eq_put_value(solution, arena, members);
    bool shows_measures = ((const secrets_policy *)policy)->request.chain_uses & EK_CHAIN_TIES;
    return (!shows_measures || eq_warn_of_ties(solution, warnings, budget, error)) &&
           (!explain || eq_put_policy(solution, arena, members, budget, error));
}

static void describe(const void *policy, ek_bytes *words) {
    eq_describe_value(solution_of(policy), ((const secrets_policy *)policy)->sides, words);
}

static void *open_agent(void *policy, const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                        ek_error *error) {
    (void)setup, (void)lineup, (void)budget;
    return eq_agent_open(&solution_of(policy)->game, ((const secrets_policy *)policy)->sides, error);
}

static const ek_policy_type policy_type = {
    .open = open_policy,
    .close = close_policy,
    .end_stage = find_solution,
    .solve = solve,
    .report = report,
    .describe = describe,
};

static const ek_agent_type agent_type = {
    .open = open_agent,
    .close = eq_agent_close,
    .choose = eq_agent_choose,
    .start_game = eq_agent_start_game,
    .see_turn = eq_agent_see_turn,
    .see_choice = eq_agent_see_choice,
};

const ek_player *ek_secrets_player(const ek_setup *setup, const ek_lineup *lineup) {
    static const ek_player by_seats[EQ_SEATS] = {
        {.name = "best", .play = EK_PLAY_OPTIMAL, .method = "exact", .policy = &policy_type, .agent = &agent_type},
        {.name = "best",
         .play = EK_PLAY_OPTIMAL,
         .method = "equilibrium",
         .policy = &policy_type,
         .agent = &agent_type},
    };
    return &by_seats[eq_seats_of(setup, lineup).count - 1];
}
