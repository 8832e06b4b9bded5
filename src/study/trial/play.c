/* How a trial's games are played: by the game's kernel, by walking the state graph, or turn by turn. The choice follows
 * from the request and counted work alone, so a seed repeats on any machine. */
#include <math.h>

#include "engine/statistics.h"
#include "study/trial/trial.h"

enum {
    TRANSITIONS_PER_GAME = 3,           /* exploring pays while it costs less than about one game played directly */
    CHEAP_TRANSITIONS = 2000000,        /* a fraction of a second for a built-in game */
    CHEAP_SLOW_TRANSITIONS = 300000,    /* the same for a script */
    CHEAP_STEPS = 500000000,            /* the same for the solver */
    DIRECT_BLOCK_GAMES = 64,            /* a few milliseconds of a typical script */
    TURNS_TO_SEARCH_FOR_FAULT = 1000000 /* a second or two */
};

bool ek_trial_needs_policy(const ek_trial *trial) {
    return !trial->setup->choiceless && ek_lineup_has_policy(&trial->lineup);
}

ek_players ek_trial_players(const ek_trial *trial) {
    return (ek_players){trial->setup, &trial->lineup, trial->chain, trial->expert};
}

ek_budget ek_with_direct_limits(const ek_budget *budget) {
    ek_budget direct = *budget;
    direct.limits = ek_direct_limits;
    return direct;
}

/* Exploring tries every branch, so it meets faults without a seed. Playing games until one meets a fault gives a seed
 * that the designer can replay. Policies cannot be found for a faulty script, so those sides play at random. */
static void find_faulty_seed(const ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_lineup lineup = trial->lineup;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (lineup.sides[side].kind != EK_OWN) lineup.sides[side] = (ek_strategy){.kind = EK_RANDOM};
    ek_error met = {0};
    ek_match *match = ek_match_new(&(ek_players){trial->setup, &lineup, NULL, NULL}, trial->max_turns, budget, &met);
    ek_step step = match == NULL ? EK_STEP_FAILED : EK_STEP_ENDED;
    for (uint64_t game = 0, turns = 0; step != EK_STEP_FAILED && turns < TURNS_TO_SEARCH_FOR_FAULT; game++) {
        ek_ending ending;
        step = ek_match_play(match, ek_game_seed(trial->spec.seed, game), &ending, &met);
        turns += ek_match_turns(match) + 1;
    }
    ek_match_free(match);
    if (met.code == EK_POSTPONED || met.code == EK_CANCELLED || met.code == EK_BAD_SCRIPT) *error = met;
    if (met.code == EK_BAD_SCRIPT && ek_trial_needs_policy(trial))
        ek_error_append(error, " (The seed replays it under the strategy random.)");
    if (met.code == EK_OK) ek_error_append(error, " (This is too rare in play to find a seed for it.)");
}

bool ek_trial_explore(ek_trial *trial, const ek_chain_options *options, const ek_budget *budget, ek_error *error) {
    ek_chain_free(trial->chain);
    trial->chain = ek_chain_build(trial->setup, &trial->lineup, options, budget, error);
    if (trial->chain == NULL && error->code == EK_BAD_SCRIPT && !error->has_seed && error->line > 0)
        find_faulty_seed(trial, budget, error);
    return trial->chain != NULL;
}

static bool has_expert(const ek_trial *trial) {
    const ek_prover *prover = trial->setup->game->prover;
    return prover != NULL && prover->has_expert(trial->setup, &trial->lineup);
}

bool ek_trial_needs_graph(const ek_trial *trial) { return ek_trial_needs_policy(trial) && !has_expert(trial); }

/* The solver's advice to simulate is no use here, since simulating `best` needs the very same graph. */
static bool explore_for_policy(ek_trial *trial, unsigned uses, const ek_budget *budget, ek_error *error) {
    if (ek_trial_explore(trial, &(ek_chain_options){.uses = uses}, budget, error)) return true;
    if (error->code != EK_BEYOND_LIMIT) return false;
    unsigned larger_limits = error->remedies & EK_TRY_JOB;
    ek_withdraw_remedies(error);
    ek_fail(error, EK_BEYOND_LIMIT, "strategy",
            "best and worst need the whole game explored, even to simulate. %s Use %s instead.", error->detail,
            trial->setup->game->traits.suits_search ? "mcts for skilled play" : "another strategy");
    return ek_offer_remedies(&(ek_budget){0}, larger_limits, error);
}

bool ek_trial_find_policy(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (!ek_trial_needs_policy(trial)) return true;
    if (!has_expert(trial)) return explore_for_policy(trial, EK_CHAIN_PICK, budget, error);
    trial->expert = trial->setup->game->prover->open_expert(trial->setup, &trial->lineup, budget, error);
    return trial->expert != NULL;
}

static uint64_t transitions_that_pay(const ek_trial *trial) {
    double games = (double)trial->spec.games, precision = trial->spec.precision;
    if (precision > 0) {
        double z = ek_normal_z(trial->request->confidence);
        games = fmin(games, ceil(z * z / (4 * precision * precision)));
    }
    return TRANSITIONS_PER_GAME * (uint64_t)fmax(games, 1);
}

ek_chain_options ek_cheap_options(const ek_game *game, unsigned uses) {
    return (ek_chain_options){uses, game->traits.has_slow_turns ? CHEAP_SLOW_TRANSITIONS : CHEAP_TRANSITIONS,
                              CHEAP_STEPS};
}

ek_chain_options ek_trial_cheap_options(const ek_trial *trial, unsigned uses) {
    ek_chain_options options = ek_cheap_options(trial->setup->game, uses);
    if (trial->setup->game->traits.has_slow_turns && transitions_that_pay(trial) > options.max_transitions)
        options.max_transitions = transitions_that_pay(trial);
    return options;
}

static uint64_t kernel_block_games(const ek_trial *trial) {
    const ek_kernel *kernel = trial->setup->game->kernel;
    return kernel == NULL ? 0 : kernel->block_games(trial->setup, &trial->lineup, trial->max_turns);
}

static bool walks_graph(const ek_trial *trial) {
    return trial->chain != NULL && !ek_lineup_has(&trial->lineup, EK_MCTS);
}

static bool explore_if_it_pays(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_budget direct = ek_with_direct_limits(budget);
    ek_chain_options options = {.uses = EK_CHAIN_PLAY, .max_transitions = transitions_that_pay(trial)};
    if (ek_trial_explore(trial, &options, &direct, error) || error->code == EK_BEYOND_LIMIT) return true;
    /* A fault that no game met may lie past the request's cap on turns. If it does not, direct play can still meet it.
     */
    return error->code == EK_BAD_SCRIPT && !error->has_seed && trial->request->max_turns > 0;
}

bool ek_trial_choose_engine(ek_trial *trial, bool may_explore, const ek_budget *budget, ek_error *error) {
    const ek_game *game = trial->setup->game;
    ek_chain_free(trial->chain);
    trial->chain = NULL;
    trial->block_games = kernel_block_games(trial);
    if (trial->block_games > 0) {
        trial->kernel = game->kernel->name(trial->setup, &trial->lineup, trial->simd);
        return true;
    }
    bool searches = ek_lineup_has(&trial->lineup, EK_MCTS), ready = true;
    if (ek_trial_needs_policy(trial)) {
        ready = searches || has_expert(trial) ? ek_trial_find_policy(trial, budget, error)
                                              : explore_for_policy(trial, EK_CHAIN_PLAY, budget, error);
    } else if (game->traits.has_slow_turns && may_explore && !searches) {
        ready = explore_if_it_pays(trial, budget, error);
    }
    if (!ready) return false;
    trial->is_slow = !walks_graph(trial);
    trial->kernel = walks_graph(trial) ? "graph" : "direct";
    trial->block_games = walks_graph(trial) ? ek_chain_block_games(trial->chain, trial->max_turns)
                         : searches         ? 1
                                            : DIRECT_BLOCK_GAMES;
    return true;
}

bool ek_trial_play(const ek_trial *trial, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                   ek_error *error) {
    if (kernel_block_games(trial) > 0)
        return trial->setup->game->kernel->play(trial->setup, &trial->lineup, block, tally, budget, error);
    if (walks_graph(trial)) return ek_chain_play(trial->chain, block, tally, budget, error);
    ek_players players = ek_trial_players(trial);
    return ek_match_play_block(&players, block, tally, budget, error);
}
