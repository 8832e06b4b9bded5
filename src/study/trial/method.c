#include "study/trial/method.h"

#include <math.h>

#include "engine/graph/explore/size.h"
#include "engine/statistics.h"
#include "study/trial/audit.h"

enum {
    TRANSITIONS_PER_GAME = 3,         /* exploring pays while it costs less than about one game played directly */
    CHEAP_TRANSITIONS = 2000000,      /* a fraction of a second for a built-in game */
    CHEAP_SLOW_TRANSITIONS = 300000,  /* the same for a script */
    REPLAY_WORK_PER_TRANSITION = 400, /* a larger state, or a longer turn, leaves room for fewer */
    LEAST_REPLAY_WORK = 45000000, /* however few games are asked for; every bundled game with an exact answer fits */
    CHEAP_STEPS = 500000000,      /* the same for the solver */
    MANY_TURNS = 300000000,       /* over a minute of Lua */
    LIVE_BLOCK_GAMES = 64         /* a few milliseconds of a typical script */
};

bool ek_trial_needs_policy(const ek_trial *trial) {
    return !trial->setup->choiceless && ek_lineup_has_policy(&trial->lineup);
}

ek_budget ek_with_direct_limits(const ek_budget *budget) {
    ek_budget direct = *budget;
    direct.limits = ek_direct_limits;
    return direct;
}

bool ek_trial_explore(ek_trial *trial, const ek_chain_options *options, const ek_budget *budget, ek_error *error) {
    ek_chain_free(trial->chain);
    trial->chain = ek_chain_build(trial->setup, &trial->lineup, options, budget, error);
    return trial->chain != NULL || ek_find_fault_seed(ek_trial_diagnosis(trial), budget, error);
}

static uint64_t expected_games(const ek_trial *trial) {
    double games = (double)(trial->spec.seconds > 0 ? trial->spec.paying_games : trial->spec.games),
           precision = trial->spec.precision;
    if (precision > 0) {
        double z = ek_normal_z(trial->request->confidence);
        games = fmin(games, ceil(z * z / (4 * precision * precision)));
    }
    return (uint64_t)fmax(games, 1);
}

static uint64_t transitions_that_pay(const ek_trial *trial) { return TRANSITIONS_PER_GAME * expected_games(trial); }

bool ek_trial_explore_if_small(ek_trial *trial, const ek_chain_options *options, const ek_budget *budget,
                               ek_error *error) {
    uint64_t states =
        options->max_transitions < budget->limits.states ? options->max_transitions : budget->limits.states;
    bool can_sample = states > 0 && trial->setup->game->traits.has_slow_turns && !ek_lineup_has_policy(&trial->lineup);
    if (can_sample && ek_has_more_states(trial->setup, &trial->lineup, states, expected_games(trial), budget))
        return ek_fail(error, EK_BEYOND_LIMIT, NULL, "This game has too many states to explore.");
    return ek_trial_explore(trial, options, budget, error);
}

ek_chain_options ek_cheap_options(const ek_game *game, unsigned uses, uint64_t times) {
    uint64_t transitions = game->traits.has_slow_turns ? CHEAP_SLOW_TRANSITIONS : CHEAP_TRANSITIONS;
    return (ek_chain_options){.uses = uses,
                              .max_transitions = times * transitions,
                              .max_steps = times * CHEAP_STEPS,
                              .max_replay_work = times * transitions * REPLAY_WORK_PER_TRANSITION};
}

ek_chain_options ek_trial_cheap_options(const ek_trial *trial, unsigned uses) {
    ek_chain_options options = ek_cheap_options(trial->setup->game, uses, 1);
    if (!trial->setup->game->traits.has_slow_turns) return options;
    uint64_t paying = transitions_that_pay(trial);
    if (paying > options.max_transitions) options.max_transitions = paying;
    options.max_replay_work = paying * REPLAY_WORK_PER_TRANSITION;
    if (options.max_replay_work < LEAST_REPLAY_WORK) options.max_replay_work = LEAST_REPLAY_WORK;
    return options;
}

static uint64_t kernel_block_games(const ek_trial *trial) {
    const ek_kernel *kernel = trial->setup->game->kernel;
    return kernel == NULL || trial->by != NULL ? 0
                                               : kernel->block_games(trial->setup, &trial->lineup, trial->max_turns);
}

static bool explore_if_it_pays(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_budget direct = ek_with_direct_limits(budget);
    ek_chain_options options = {.uses = EK_CHAIN_PLAY, .max_transitions = transitions_that_pay(trial)};
    if (ek_trial_explore_if_small(trial, &options, &direct, error) || error->code == EK_BEYOND_LIMIT) return true;
    /* A fault that no game met may lie past the request's cap on turns. Otherwise live play can still meet it. */
    return error->code == EK_BAD_SCRIPT && !error->has_seed && trial->request->max_turns > 0;
}

static bool choose_blocks(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    trial->plays_live = ek_trial_chain(trial) == NULL || ek_lineup_sampler(&trial->lineup) != NULL;
    trial->facts.kernel = trial->plays_live ? EK_LIVE_KERNEL : EK_GRAPH_KERNEL;
    if (!trial->plays_live) {
        trial->block_games = ek_chain_block_games(ek_trial_chain(trial), trial->max_turns);
        return true;
    }
    bool is_slow = ek_lineup_slow_player(&trial->lineup) != NULL;
    trial->block_games = is_slow ? 1 : LIVE_BLOCK_GAMES;
    /* A short simulation of endless games is worth its report. A long one would only meet the time limit. */
    bool could_take_long =
        trial->setup->game->traits.has_slow_turns && trial->spec.games > MANY_TURNS / trial->max_turns;
    return is_slow || !could_take_long || ek_check_that_games_end(ek_trial_diagnosis(trial), budget, error);
}

bool ek_trial_start_playing(ek_trial *trial, bool may_explore, const ek_budget *budget, ek_error *error) {
    const ek_game *game = trial->setup->game;
    ek_chain_free(trial->chain);
    trial->chain = NULL;
    trial->block_games = kernel_block_games(trial);
    if (trial->block_games > 0) {
        trial->facts.kernel = game->kernel->name(trial->setup, &trial->lineup, trial->simd);
        return true;
    }
    bool samples = ek_lineup_sampler(&trial->lineup) != NULL;
    bool tries_graph = may_explore && game->traits.has_slow_turns && !samples && !ek_trial_needs_policy(trial);
    if (tries_graph && !explore_if_it_pays(trial, budget, error)) return false;
    /* A request for the games that a timed simulation ends with must choose as it did. */
    if (tries_graph && trial->spec.seconds > 0) {
        if (trial->chain != NULL) trial->least_games = trial->spec.paying_games;
        if (trial->chain == NULL) trial->spec.games = trial->spec.paying_games;
    }
    return ek_trial_prepare_players(trial, samples ? EK_CHAIN_PICK : EK_CHAIN_PLAY | ek_audit_chain_uses(trial),
                                    choose_blocks, budget, error);
}

bool ek_trial_play(const ek_trial *trial, const ek_block *block, ek_tally *tallies, const ek_budget *budget,
                   ek_error *error) {
    ek_players players = ek_trial_players(trial);
    for (size_t i = 0; trial->by != NULL && i < ek_lineup_replicas(&trial->lineup); i++)
        if (!ek_tally_is_grouped(&tallies[i])) ek_tally_group_by(&tallies[i], trial->by);
    if (trial->plays_live) return ek_match_play_block(&players, block, tallies, budget, error);
    if (ek_trial_chain(trial) != NULL) return ek_chain_play(ek_trial_chain(trial), block, tallies, budget, error);
    return trial->setup->game->kernel->play(trial->setup, &trial->lineup, block, tallies, budget, error);
}
