/* `best`, `best:N` and `worst`: the optimal policy on the state graph, unless the game needs another method. */
#include <stdlib.h>

#include "engine/players/equilibrium/equilibrium.h"
#include "engine/players/registry.h"
#include "engine/players/secrets.h"

typedef struct {
    ek_policy_request request;
    ek_chain *built; /* unless the request brought a graph */
} graph_policy;

static void *open_policy(const ek_policy_request *request, unsigned sides, const void *neighbour,
                         const ek_budget *budget, ek_error *error) {
    (void)sides, (void)neighbour, (void)budget;
    graph_policy *policy = malloc(sizeof *policy);
    if (policy == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *policy = (graph_policy){.request = *request};
    return policy;
}

static void close_policy(void *policy) {
    ek_chain_free(((graph_policy *)policy)->built);
    free(policy);
}

static const ek_chain *chain_of(const void *opened) {
    const graph_policy *policy = opened;
    return policy->built != NULL ? policy->built : policy->request.chain;
}

/* The solver's advice to simulate is no use here, since simulating `best` needs the very same graph. */
static bool fail_too_large(const ek_game *game, ek_error *error) {
    const ek_player *sampler = ek_strongest_player(game, EK_PLAY_SAMPLED);
    unsigned larger_limits = error->remedies & EK_TRY_JOB;
    ek_withdraw_remedies(error);
    ek_fail(error, EK_BEYOND_LIMIT, "strategy",
            "best and worst need the whole game explored, even to simulate. %s Use %s%s instead.", error->detail,
            sampler != NULL ? sampler->name : "another strategy", sampler != NULL ? " for skilled play" : "");
    return ek_offer_remedies(&(ek_budget){0}, larger_limits, error);
}

static bool explore(void *opened, bool *ready, const ek_budget *budget, ek_error *error) {
    graph_policy *policy = opened;
    const ek_policy_request *request = &policy->request;
    if (chain_of(policy) == NULL) {
        ek_chain_options options = {.uses = request->chain_uses | EK_CHAIN_PICK, .may_truncate = true};
        policy->built = ek_chain_build(request->setup, request->lineup, &options, budget, error);
    }
    *ready = chain_of(policy) != NULL;
    return *ready || (error->code == EK_BEYOND_LIMIT && fail_too_large(request->setup->game, error));
}

static bool choose(void *policy, const ek_choice *choice, size_t *pick, ek_error *error) {
    return ek_chain_pick(chain_of(policy), choice->instance, &choice->moment, pick, error);
}

static bool parse_percentage(const char *text, const char *field, ek_strategy *strategy, ek_error *error) {
    unsigned percentage;
    if (!ek_parse_setting(text, 0, 100, &percentage))
        return ek_fail(error, EK_BAD_REQUEST, field,
                       "In best:N, N is the percentage of best choices: a whole number from 0 to 100, not \"%.40s\".",
                       text);
    strategy->slips = 100 - percentage;
    if (percentage == 0) *strategy = (ek_strategy){0};
    return true;
}

static bool percentage_of(const ek_strategy *strategy, unsigned *percentage) {
    *percentage = 100 - strategy->slips;
    return strategy->slips > 0;
}

static bool best_refuses(const ek_game *game, const char *field, ek_error *why) {
    return !game->traits.has_views && ek_refuses_secrets("best", game, field, why);
}

static bool worst_refuses(const ek_game *game, const char *field, ek_error *why) {
    return !game->traits.has_views && ek_refuses_secrets("worst", game, field, why);
}

static const ek_policy_type graph_policy_type = {
    .open = open_policy, .close = close_policy, .end_stage = explore, .chain = chain_of};

static const ek_agent_type graph_agent_type = {.choose = choose, .needs_moment = true};

static const ek_player graph_player = {
    .name = "best",
    .play = EK_PLAY_OPTIMAL,
    .sees_whole_state = true,
    .needs_graph = true,
    .policy = &graph_policy_type,
    .agent = &graph_agent_type,
};

static const ek_player *method_for(const ek_setup *setup, const ek_lineup *lineup) {
    const ek_game *game = setup->game;
    if (game->traits.has_views) return ek_secrets_player(setup, lineup);
    const ek_player *own = game->best_player != NULL ? game->best_player(setup, lineup) : NULL;
    return own != NULL ? own : &graph_player;
}

const ek_player ek_best_player = {
    .name = "best",
    .parse = parse_percentage,
    .number = percentage_of,
    .refuses = best_refuses,
    .play = EK_PLAY_OPTIMAL,
    .ambition = 1,
    .skill = 100,
    .ladders = EK_LADDER_EXACT,
    .delegate = method_for,
};

const ek_player ek_worst_player = {
    .name = "worst",
    .refuses = worst_refuses,
    .play = EK_PLAY_OPTIMAL,
    .ambition = -1,
    .skill = -100,
    .ladders = EK_LADDER_EXACT,
    .delegate = method_for,
};
