#include "study/chances/odds.h"

#include "study/trial/method.h"

/* Exact chances are worth more than an exact row of a sweep, and are needed only a few times. */
enum { TIMES_CHEAP = 4, PLAYOUTS_BETWEEN_CHECKS = 16 };

ek_budget ek_odds_budget(const ek_trial *trial, const ek_budget *budget) {
    return trial->spec.method == EK_METHOD_AUTO ? ek_with_direct_limits(budget) : *budget;
}

bool ek_odds_explore(ek_trial *trial, unsigned uses, bool *fits, const ek_budget *budget, ek_error *error) {
    ek_method method = trial->spec.method;
    const ek_player *sampler = ek_lineup_sampler(&trial->lineup);
    *fits = false;
    if (method == EK_METHOD_EXACT && sampler != NULL)
        return ek_fail(error, EK_BAD_REQUEST, "strategy",
                       "%s %s, so it has no exact chances. Use the method auto, or best.", sampler->name,
                       sampler->why_inexact);
    if (method == EK_METHOD_SIMULATION || sampler != NULL) return true;
    ek_budget allowed = ek_odds_budget(trial, budget);
    ek_chain_options options = {.uses = uses};
    if (method == EK_METHOD_AUTO && !ek_lineup_needs_graph(trial->setup, &trial->lineup))
        options = ek_cheap_options(trial->setup->game, uses, TIMES_CHEAP);
    *fits = ek_trial_explore(trial, &options, &allowed, error);
    return *fits || (method == EK_METHOD_AUTO && error->code == EK_BEYOND_LIMIT);
}

/* The graph's `best` would break ties otherwise, or see what is secret, so its chances would be another game's. */
static bool has_policy_off_the_graph(const ek_trial *trial) {
    return ek_trial_needs_policy(trial) && !ek_lineup_needs_graph(trial->setup, &trial->lineup);
}

bool ek_odds_prepare(ek_trial *trial, unsigned uses, ek_trial_step *next, const ek_budget *budget, ek_error *error) {
    bool fits;
    return (has_policy_off_the_graph(trial) || ek_odds_explore(trial, uses | EK_CHAIN_CHANCES, &fits, budget, error)) &&
           ek_trial_prepare_players(trial, 0, next, budget, error);
}

ek_odds_source ek_odds_source_of(const ek_trial *trial) {
    if (trial->chain != NULL) return EK_ODDS_FROM_GRAPH;
    return has_policy_off_the_graph(trial) && ek_is_provable(trial->setup, &trial->lineup) ? EK_ODDS_CERTAIN
                                                                                           : EK_ODDS_FROM_PLAYOUTS;
}

bool ek_playouts_open(ek_playouts *playouts, const ek_trial *trial, uint64_t max_turns, bool searches,
                      const ek_budget *budget, ek_error *error) {
    *playouts = (ek_playouts){.trial = trial,
                              .budget = budget,
                              .lineup = searches ? trial->lineup : ek_lineup_with_stand_ins(&trial->lineup),
                              .max_turns = max_turns};
    ek_players players = ek_trial_players(trial);
    players.lineup = &playouts->lineup;
    playouts->match = ek_match_new(&players, playouts->max_turns, budget, error);
    return playouts->match != NULL;
}

void ek_playouts_close(ek_playouts *playouts) {
    ek_match_free(playouts->match);
    ek_bytes_free(&playouts->state);
}

bool ek_playouts_start(ek_playouts *playouts, ek_match *live, uint64_t game_seed, ek_error *error) {
    playouts->turns = ek_match_turns(live);
    playouts->seed = ek_derived_seed(game_seed, EK_STREAM_PLAYOUT, playouts->turns);
    playouts->games = playouts->state.size = 0;
    for (size_t side = 0; side < EK_MAX_SIDES; side++) playouts->wins[side] = 0;
    return playouts->trial->setup->game->save(ek_match_instance(live), &playouts->state, error) &&
           (!playouts->state.failed || ek_fail_memory(error));
}

static ek_step play_out(ek_playouts *playouts, ek_ending *ending, ek_error *error) {
    const ek_game *game = playouts->trial->setup->game;
    uint64_t seed = ek_game_seed(playouts->seed, playouts->games), turns;
    if (!ek_match_resume(playouts->match, seed, &playouts->state, playouts->turns, error)) return EK_STEP_FAILED;
    if (game->playout == NULL || !ek_lineup_is_random(&playouts->lineup)) {
        ek_step step = ek_match_finish(playouts->match, ending, error);
        if (step == EK_STEP_FAILED) error->has_seed = false; /* no replay starts in mid-game */
        return step;
    }
    ek_random random = ek_random_stream(seed, EK_STREAM_PLAYOUT, 0);
    ending->outcome = game->playout(ek_match_instance(playouts->match), &random, &turns);
    return playouts->turns + turns <= playouts->max_turns ? EK_STEP_ENDED : EK_STEP_PLAYING;
}

bool ek_playouts_extend(ek_playouts *playouts, uint64_t games, ek_error *error) {
    for (; playouts->games < games; playouts->games++) {
        if (playouts->games % PLAYOUTS_BETWEEN_CHECKS == 0 && !ek_budget_check(playouts->budget, error)) return false;
        ek_ending ending;
        ek_step step = play_out(playouts, &ending, error);
        if (step == EK_STEP_FAILED) return false;
        if (step == EK_STEP_ENDED && ending.outcome < playouts->trial->setup->side_count)
            playouts->wins[ending.outcome]++;
    }
    return true;
}
